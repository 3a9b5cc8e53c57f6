"""The star is whole, and so by daylight is the temple."""

import bpy
from bpy.types import Scene

from ...addon.pieces.builder import do
from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import MORNING
from ..kit.model import Model
from ..places import bridge
from . import music, story, title, wick


def build(following: Scene) -> None:
    scene, y = bpy.context.scene, bridge.TEMPLE
    camera = story.begin_with_no_player((0, -7.6, 2), (0, 0, 3))
    camera.parent = stage.add("Boom", location=(0, y, 0))
    stage.drive(camera.parent, "rotation_euler", 2, f"0.12 * sin({stage.PHASE})")
    scene.liminal64.music = music.morning()
    stage.sky("Sky", stage.MORNING_SKY, stars=0)
    model = Model("Temple")
    bridge.bridge(model, whole=True)
    with model.at(0, y):
        bridge.temple(model, whole=True)
        parts.column(model, 0.35, 1.3)
    model.finish(MORNING)
    stage.spin(stage.star("Morning Star", (0, y, 3.7), 0.75))
    wick.add((0, y, 1.3), action="Cheer")
    title.lettering("Good morning!", camera, 0.7, 0xF04858)
    stage.rule(
        scene,
        "START",
        do("SET", variable="won"),
        stage.say("The star is whole, and the sun is up.", 0),
        do("WAIT", seconds=6),
        stage.say("The End", 0),
        do("CHOOSE", text="Back to the Title", variable="last menu"),
        do("GO_TO_LEVEL", level=following),
    )
