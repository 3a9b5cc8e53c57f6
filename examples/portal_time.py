"""Time travel: the door ahead leads out of the other one, three seconds earlier.

The clock through it is a quarter of a turn behind. Walk through, and watch yourself do so.
"""

import math

import bpy
from bpy.types import Object

from .kit import architecture as parts
from .kit import stage
from .kit.light import DUSK
from .kit.model import Model
from .kit.paints import FLAME, GOLD, IRON, STONE, TRIM

SECONDS_BACK, SECONDS_ROUND = 3, 12


def build() -> None:
    scene = bpy.context.scene
    stage.begin("Time", start=(0, -4, 0))
    stage.sky("Sky")
    scene.frame_end = SECONDS_ROUND * scene.render.fps
    model = Model("Terrace")
    parts.terrace(model, 9)
    with model.at(0, 2):
        parts.door_case(model, TRIM.tinted(0xF8A860))
        late = stage.portal("Late Door", model.here)
    with model.at(1.6, -8.5, turn=180):
        parts.door_case(model, TRIM.tinted(0x68C8E0))
        early = stage.portal("Early Door", model.here)
    with model.at(3.2, 3):
        model.box((-1.2, 1.2), (0, 1), (0, 4.2), STONE, omit="bottom", cell=1.5)
        with model.at(0, -0.02, 2.9, turn=90, roll=-90):
            model.lathe([(1.1, 0), (0.95, 0.05)], GOLD, sides=12)
            model.lathe([(0.95, 0.05), (0, 0.05)], FLAME, sides=12)
    model.finish(DUSK)
    stage.drive(
        _hand((3.2, 2.85, 2.9)), "rotation_euler", 1, f"(frame - 1) * {math.tau / scene.frame_end}"
    )

    stage.link(late, early, time_offset=-SECONDS_BACK)


def _hand(pivot: tuple[float, float, float]) -> Object:
    model = Model("Hand", pivot)
    model.face([(0, 0, -0.25), (0.13, 0, 0), (0, 0, 0.9), (-0.13, 0, 0)], IRON)
    return model.finish(solid=False)
