"""Three courts in a row. The first has a door that one's earlier self must hold open."""

import bpy

from ..kit import architecture as parts
from ..kit import stage
from ..kit.model import Model
from ..kit.paints import ROOF, STONE, TILES, TRIM

START = (0, -5, 0)
SECONDS_BACK = 10
HALF, HEIGHT = 6, 4.5
SOUTH, GATE, INNER, NORTH = -7, 6, 15, 21  # the y of each cross wall
_CLOCK = 3.8  # the x of the door under it
ORANGE = TRIM.tinted(0xF8A860)


def walls(model: Model) -> None:
    for span in ((SOUTH, GATE), (GATE, INNER), (INNER, NORTH)):
        parts.carpeted_floor(model, (-HALF, HALF), span, TILES, cell=6.5)
    for side in (-1, 1):
        with model.at(side * HALF, turn=-90 * side):
            length = sorted((-side * SOUTH, -side * INNER))
            model.wall((length[0], length[1]), (0, HEIGHT), STONE, cell=4.5)
    with model.at(0, SOUTH, turn=180):
        model.wall((-HALF, HALF), (0, HEIGHT), STONE, cell=4.5)
    for y in (GATE, INNER):
        for turn in (0, 180):
            with model.at(0, y, turn=turn):
                for left, right, low in ((-HALF, -1, 0), (-1, 1, 2.6), (1, HALF, 0)):
                    if (y, turn, left) == (GATE, 0, 1):
                        parts.wall_with_doors(model, (1, HALF), HEIGHT, STONE, (_CLOCK, 0), y=-0.15)
                        continue
                    corners = ((left, low), (right, low), (right, HEIGHT), (left, HEIGHT))
                    model.face([(x, -0.15, z) for x, z in corners], STONE)
        model.box((-HALF, HALF), (y - 0.4, y + 0.4), (HEIGHT, HEIGHT + 0.4), ROOF, "left right", 12)
    parts.railing(model, (-HALF, INNER), (-HALF, NORTH), (HALF, NORTH), (HALF, INNER))
    for x in (-3.5, 3.5):
        with model.at(x, 19):
            parts.cypress(model, 8)


def time_court(model: Model, *welcome: stage.Action) -> None:
    with model.at(_CLOCK, GATE - 0.17):
        parts.doorway(model, ORANGE)
        parts.clock(model)
        late = stage.portal("Clock Door", model.here)
    with model.at(2, SOUTH + 0.02, turn=180):
        parts.doorway(model, ORANGE)
        early = stage.portal("Earlier Door", model.here)
    stage.link(late, early, time_offset=-SECONDS_BACK, direction="ENTRY")

    plate = stage.piece("PLATE_AND_DOOR", (0, GATE, 0))
    plate.location = (-1.8, -0.5, 0)
    bpy.data.objects.remove(next(obj for obj in bpy.context.selected_objects if obj.rigid_body))
    stage.rule(
        bpy.context.scene,
        "START",
        {"type": "SET", "variable": "court", "value": 0},
        stage.task("Stand on the green plate"),
        *welcome,
    )
    stage.rule(
        plate,
        "ENTER",
        stage.say("The door is open only while somebody stands here. Stay a moment.", 4),
        {"type": "WAIT", "seconds": 3},
        stage.task("Try the clock"),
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


def beyond_the_door(*actions: stage.Action) -> None:
    """Add what happens when the player has got through."""
    stage.rule(
        stage.trigger("Second Court", (0, GATE + 1.5, 1), (2 * HALF, 1, 2)),
        "ENTER",
        {"type": "SET", "variable": "court", "value": 1},
        {"type": "CHECKPOINT"},
        *actions,
        once=True,
    )
