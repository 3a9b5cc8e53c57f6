"""An endless corridor, a door that shrinks, and a stage on which the picture's edges are walls."""

import math

import bpy
from bpy.types import Object, Scene

from ...addon.pieces.builder import do, ring
from ...addon.pieces.sounds import fill_foley
from ..kit import stage
from ..kit.model import Model
from ..kit.paints import Paint
from ..places import corridor, parlour, theatre
from . import story, wick

_Y = -story.APART  # of the theatre
_LIGHT = Paint(0x80FFD0, glows=True)


def build(following: Scene) -> None:
    player = story.begin((0, 6.5, 0))
    arrival, corridor_exit = corridor.build((0, 0, 0))
    parlour_door, mouse_hole = parlour.build((0, story.APART, 0))
    theatre_door, stage_door = theatre.build((0, _Y, 0), player)
    bpy.data.batch_remove([arrival, stage_door])
    stage.link(corridor_exit, parlour_door)
    stage.link(mouse_hole, theatre_door)
    wick.add((-1.1, story.APART + 5.4, 0), turn=25, action="Wave")

    objects = bpy.data.objects
    stage.rule(bpy.context.scene, "START", stage.task("Find the end of the corridor"))
    stage.rule(
        objects["Corridor End"],
        "CROSS",
        stage.say("These doors again? Perhaps the way on is behind you."),
        *story.next_task("Turn round"),
    )
    stage.rule(
        corridor_exit,
        "CROSS",
        stage.say("A mouse ran off with it, and you are too big for the mouse hole."),
        *story.next_task("Try the green door"),
    )
    shrunk = ring("Portal", use_visitor=True), stage.task("Go into the mouse hole")
    stage.rule(objects["Big Door"], "CROSS", *shrunk, stage.say("What a tall table!", 3))
    _stage_show(theatre_door, following)


def _spotlight(name: str, y: float) -> Object:
    """Add a pool of light on the stage, which notices a crate."""
    model = Model(name, (theatre.STAGE, _Y + y, 0))
    model.lathe([(1.3, 0), (1.15, 0.05), (0, 0.05)], _LIGHT, 10, (0x20A080, 0x80FFD0, 0xFFFFFF))
    with model.at(z=3):
        model.lathe([(0, -0.45), (0.4, 0.1), (0, 0.1)], _LIGHT, sides=4)  # an arrow, from above
    light = model.finish(solid=False)
    zone = stage.trigger(f"{name} Zone", (0, 0, 1), (6, 0.4, 2))
    zone.parent = light
    return zone


def _stage_show(door: Object, following: Scene) -> None:
    camera = bpy.data.objects["Stage Camera"]  # raised, to look over the railing
    camera.location.z, camera.rotation_euler.x = 5, math.radians(74)
    walls = bpy.context.scene.liminal64.walls
    walls.faces, walls.far, walls.restitution = {"LEFT", "RIGHT", "FAR"}, 13.2, 0
    crate = stage.crate((theatre.STAGE, _Y + 6.5, 0), 1.1)
    crate.rigid_body.friction = 0.3
    fill_foley(crate)
    far, near = _spotlight("Far Light", 15.5), _spotlight("Near Light", 9)
    piece = story.piece_of_star(2, (0, _Y + 7, 1.3), following, "Two! Bravo! Now, mind the time.")
    for obj in (near.parent, piece, *piece.children):
        obj.hide_render = True
    stage.rule(
        stage.trigger("Gallery", (0, _Y + 3, 2), (2 * theatre.EDGE, 1, 4)),
        "ENTER",
        do("CLOSE_PORTAL", target=door),
        do("CAMERA", target=camera),
        do("WALLS_UP"),
        stage.say("Nothing may leave the picture here. Its edges push the crate."),
        *story.next_task("Walk on, until the crate is in the light"),
        once=True,
    )
    stage.rule(
        far,
        "ENTER",
        do("SET", variable="lights", value=1),
        do("HIDE", target=far.parent),
        do("SHOW", target=near.parent),
        ring("Checkpoint", target=bpy.data.objects["Dolly"]),
        stage.task("Now walk back, to the other light"),
        visitor="BODY",
        once=True,
    )
    stage.rule(
        near,
        "ENTER",
        do("HIDE", target=near.parent),
        do("SHOW", target=piece),
        do("SET", variable="lights", value=2),
        ring("Checkpoint", target=bpy.data.objects["Dolly"]),
        stage.task("Take the star"),
        visitor="BODY",
        only_if={"lights": 1},
        once=True,
    )
    piece.liminal64.rules[0].conditions.add().variable = "lights"
    piece.liminal64.rules[0].conditions[0].value = 2
