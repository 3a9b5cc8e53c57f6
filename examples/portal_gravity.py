"""Relative gravity: the door ahead leads out onto the wall, and the next one onto the ceiling.

Every traveller has its own gravity, so a crate that you carry through stays where you leave it.
"""

import bpy

from .kit import architecture as parts
from .kit import stage
from .kit.light import INDOORS
from .kit.model import Model
from .kit.paints import BOARDS, COFFERS, PAPER, STONE, TILES

HALF = 5.0  # of the room, which is a cube


def build() -> None:
    stage.begin("Gravity", start=(0, -3.5, 0))
    bpy.context.scene.liminal64.portals.views = 4
    model, doors = Model("Room"), {}
    sides = {"Floor": TILES, "Wall": BOARDS, "Ceiling": COFFERS, "Other Wall": PAPER}
    for index, (name, paint) in enumerate(sides.items()):
        with model.at(z=HALF, roll=90 * index), model.at(z=-HALF):
            parts.carpeted_floor(model, (-HALF, HALF), (-HALF, HALF), paint, cell=2.5)
            with model.at(2.6, 2.5):
                parts.lamp_post(model)
            for end, y, turn in (("Ahead", HALF, 0), ("Behind", -HALF, 180)):
                with model.at(0, y, turn=turn):
                    parts.doorway(model)
                    doors[index, end] = stage.portal(f"{name} {end}", model.here)
    for y, turn in ((HALF, 0), (-HALF, 180)):
        with model.at(0, y, turn=turn):
            model.wall((-HALF, HALF), (0, 2 * HALF), STONE, cell=2.5)
    model.lamp((0, 0, HALF), 4)
    model.finish(INDOORS)
    stage.crate((-1.6, 1, 0), 0.7)

    for index in range(4):
        stage.link(doors[index, "Ahead"], doors[(index + 1) % 4, "Behind"], carry_gravity=True)
