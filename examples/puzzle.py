"""A puzzle with no code: hold a plate down for yourself, and shrink to fetch a key.

It is made of pieces and rules. Select the plate, a portal or the key to read theirs.
"""

import bpy

from .kit import architecture as parts
from .kit import stage
from .kit.light import MORNING
from .kit.model import Model
from .kit.paints import RAILING, ROOF, STONE, TILES, TRIM

SECONDS_BACK = 10
SMALL = 0.25
HALF, HEIGHT = 6, 4.5  # of both courts
SOUTH, GATE, LOCKED, NORTH = -7, 6, 15, 21  # the y of each cross wall
CAGE = (-3, 12)
ORANGE, BLUE, BARS = TRIM.tinted(0xF8A860), TRIM.tinted(0x5878F0), RAILING.tinted(0x8898E0)


def build() -> None:
    stage.begin("After Yourself", start=(0, -5, 0))
    stage.sky("Sky", stage.MORNING_SKY, stars=0)
    bpy.context.scene.liminal64.portals.depth = 1  # the clock door's view has the clock door in it
    model = Model("Courts")
    _walls(model)
    _time_court(model)
    _size_court(model)
    model.finish(MORNING)
    stage.piece("GOAL", (0, 18.5, 0))


def _walls(model: Model) -> None:
    for span in ((SOUTH, GATE), (GATE, LOCKED), (LOCKED, NORTH)):
        parts.carpeted_floor(model, (-HALF, HALF), span, TILES, cell=4.5)
    for side in (-1, 1):
        with model.at(side * HALF, turn=-90 * side):
            length = sorted((-side * SOUTH, -side * LOCKED))
            model.wall((length[0], length[1]), (0, HEIGHT), STONE, cell=4.5)
    with model.at(0, SOUTH, turn=180):
        model.wall((-HALF, HALF), (0, HEIGHT), STONE, cell=4.5)
    for y in (GATE, LOCKED):
        for turn in (0, 180):
            with model.at(0, y, turn=turn):
                for left, right, low in ((-HALF, -1, 0), (-1, 1, 2.6), (1, HALF, 0)):
                    corners = ((left, low), (right, low), (right, HEIGHT), (left, HEIGHT))
                    model.face([(x, -0.15, z) for x, z in corners], STONE)
        model.box((-HALF, HALF), (y - 0.4, y + 0.4), (HEIGHT, HEIGHT + 0.4), ROOF, "left right", 12)
    parts.railing(model, (-HALF, LOCKED), (-HALF, NORTH), (HALF, NORTH), (HALF, LOCKED))
    for x in (-3.5, 3.5):
        with model.at(x, 19):
            parts.cypress(model, 8)


def _time_court(model: Model) -> None:
    with model.at(3.8, GATE - 0.17):
        parts.doorway(model, ORANGE)
        parts.clock(model)
        late = stage.portal("Clock Door", model.here)
    with model.at(2, SOUTH + 0.02, turn=180):
        parts.doorway(model, ORANGE)
        early = stage.portal("Earlier Door", model.here)
    stage.link(late, early, time_offset=-SECONDS_BACK, direction="ENTRY")

    plate = stage.piece("PLATE_AND_DOOR", (0, GATE, 0))
    plate.location = (-1.8, -0.5, 0)
    bpy.data.objects.remove(bpy.data.objects["Crate"])
    stage.rule(
        bpy.context.scene,
        "START",
        stage.task("Stand on the green plate"),
        stage.say("A star waits behind two doors."),
    )
    stage.rule(
        plate,
        "ENTER",
        stage.say("The door is open only while somebody stands here. Stay a moment."),
        {"type": "WAIT", "seconds": 3},
        stage.task("Go through the door under the clock"),
    )
    stage.rule(
        late,
        "CROSS",
        stage.say("It is ten seconds ago. Your earlier self will hold the plate for you."),
        stage.task("Wait at the green door"),
        {"type": "WAIT", "seconds": SECONDS_BACK},
        {"type": "ADD", "variable": "tries", "value": 1},
    )
    stage.rule(
        late,
        "BECOMES_TRUE",
        {"type": "SET", "variable": "tries", "value": 0},
        stage.task("Too late! Stand on the plate again"),
        only_if={"tries": 1, "court": 0},
    )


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
    with model.at(3.4, LOCKED - 0.17):
        parts.doorway(model, BLUE)
        big = stage.portal("Big Door", model.here)
    with model.at(*CAGE):
        _cage(model)
        with model.at(0, -2.2, turn=180, scale=SMALL):
            parts.door_case(model, BLUE)
            small = stage.portal("Small Door", model.here)
    stage.link(big, small)

    lock = stage.piece("KEY_AND_DOOR", (0, LOCKED, 0))
    key = bpy.data.objects["Key"]
    key.location, key.scale = (*CAGE, 0.45), (0.9,) * 3
    for rule in lock.liminal64.rules:
        rule.min_size = 0.5
    too_small = stage.say("You cannot reach the keyhole. Go back through the tiny door.")
    stage.rule(lock, "ENTER", too_small, max_size=0.5)
    stage.rule(
        stage.trigger("Second Court", (0, GATE + 1.5, 1), (2 * HALF, 1, 2)),
        "ENTER",
        {"type": "SET", "variable": "court", "value": 1},
        {"type": "CHECKPOINT"},
        stage.say("The key is in the cage, and you are too big to get in."),
        stage.task("Try the blue door"),
        once=True,
    )
    stage.rule(big, "CROSS", stage.task("Fetch the key"), only_if={"key": 0})
    stage.rule(
        small, "BECOMES_TRUE", stage.task("Go back through the tiny door"), only_if={"key": 1}
    )
    stage.rule(small, "CROSS", stage.task("Open the wooden door"), only_if={"key": 1})
    stage.rule(lock, "ENTER", stage.task(""), only_if={"key": 1}, min_size=0.5)
