"""A house that is bigger inside, whose stair ends on its ceiling."""

import math

import bpy
from bpy.types import Scene

from ...addon.pieces.builder import do, ring
from ..kit import stage
from ..places import garden, hall
from . import story, wick

_X = story.APART  # of the hall


def build(following: Scene) -> None:
    scene = bpy.context.scene
    story.begin(garden.START)
    stage.sky("Sky", stars=0, whole=False)
    front_door = garden.build((0, 0, 0))
    hall_door, ceiling_door = hall.build((_X, 0, 0))
    stage.link(front_door, hall_door)
    bpy.data.objects.remove(ceiling_door)
    guide = wick.add((0.9, -9.5, 0), turn=-15, action="Wave")
    star = (_X, 8.5, hall.HEIGHT - 1.3)
    piece = story.piece_of_star(1, star, following, "One piece! The next lies deep in the house.")
    piece.rotation_euler.y = math.pi

    stage.rule(
        scene,
        "START",
        stage.task("Follow the carpet"),
        stage.say("The morning star has fallen, in three pieces. The sun cannot rise without it!"),
    )
    stage.rule(
        stage.trigger("Avenue", (0, -8, 1), (12, 1, 2)),
        "ENTER",
        *story.next_task("Go inside"),
        stage.say("One fell down my chimney!", 1.7),
        do("STOP_CLIP", target=guide),
        do("WALK_TO", target=guide, place=stage.add("Doorstep", location=(1.9, -1, 0)), pace=3),
        once=True,
    )
    looking_up = stage.camera("Looking Up", (_X + 1, 3.5, 8), star, lens=28)
    stage.rule(
        stage.trigger("Hall Floor", (_X, 5, 1), (12, 1, 2)),
        "ENTER",
        do("FREEZE"),
        do("CAMERA", target=looking_up),
        stage.say("There it is, on the ceiling!", 2.5),
        do("WAIT", seconds=2.5),
        do("CAMERA"),
        do("UNFREEZE"),
        *story.next_task("Climb the stair"),
        once=True,
    )
    stage.rule(
        stage.trigger("Landing", (_X, 18.5, 3.5), (4, 1, 2)), "ENTER", stage.task(""), once=True
    )
    stage.rule(
        bpy.data.objects["Floor Stair Door"],
        "CROSS",
        ring("Portal", use_visitor=True),
        stage.task("Fetch the star"),
        stage.say("The ceiling is your floor now.", 4),
    )
