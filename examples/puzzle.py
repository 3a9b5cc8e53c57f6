"""A puzzle with no code: hold a plate down for yourself, and shrink to fetch a key.

It is made of pieces and rules. Select the plate, a portal or the key to read theirs.
"""

import bpy

from .kit import architecture as parts
from .kit import stage
from .kit.light import MORNING
from .kit.model import Model
from .kit.paints import RAILING, ROOF, TRIM
from .places import courts

SMALL = 0.25
CAGE = (-3, 12)
BLUE, BARS = TRIM.tinted(0x5878F0), RAILING.tinted(0x8898E0)


def build() -> None:
    stage.begin("After Yourself", courts.START)
    stage.sky("Sky", stage.MORNING_SKY, stars=0)
    bpy.context.scene.liminal64.portals.depth = 1  # the clock door's view has the clock door in it
    model = Model("Courts")
    courts.walls(model)
    courts.time_court(model, stage.say("A star waits behind two doors."))
    _size_court(model)
    model.finish(MORNING)
    stage.piece("GOAL", (0, 18.5, 0))


def _cage(model: Model) -> None:
    """Add bars round the key, with a gap in front that only a small player fits."""
    half, top, gap = 1.0, 1.3, 0.35
    for turn in (90, 180, 270):
        with model.at(turn=turn):
            model.wall((-half, half), (0, top), BARS, y=-half)
    for x in ((-half, -gap), (gap, half)):
        model.wall(x, (0, top), BARS, y=-half)
    model.box((-gap, gap), (-half - 0.02, -half + 0.02), (0.65, top), BLUE)
    with model.at(z=top):
        model.lathe([(0, 0), (1.6, 0), (0, 1)], ROOF, sides=4)


def _size_court(model: Model) -> None:
    with model.at(3.4, courts.INNER - 0.17):
        parts.doorway(model, BLUE)
        big = stage.portal("Big Door", model.here)
    with model.at(*CAGE):
        _cage(model)
        with model.at(0, -2.2, turn=180, scale=SMALL):
            parts.door_case(model, BLUE)
            small = stage.portal("Small Door", model.here)
    stage.link(big, small)

    lock = stage.piece("KEY_AND_DOOR", (0, courts.INNER, 0))
    key = bpy.data.objects["Key"]
    key.location, key.scale = (*CAGE, 0.45), (0.9,) * 3
    for rule in lock.liminal64.rules:
        rule.min_size = 0.5
    too_small = stage.say("You cannot reach the keyhole. Go back through the tiny door.")
    stage.rule(lock, "ENTER", too_small, max_size=0.5)
    courts.beyond_the_door(
        stage.say("The key is in the cage, and you are too big to get in."),
        stage.task("Try the blue door"),
    )
    stage.rule(big, "CROSS", stage.task("Fetch the key"), only_if={"key": 0})
    stage.rule(
        small, "BECOMES_TRUE", stage.task("Go back through the tiny door"), only_if={"key": 1}
    )
    stage.rule(small, "CROSS", stage.task("Open the wooden door"), only_if={"key": 1})
    stage.rule(lock, "ENTER", stage.task(""), only_if={"key": 1}, min_size=0.5)
