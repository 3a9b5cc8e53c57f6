"""A broken bridge, two white walls and a portal gun."""

import bpy
from bpy.types import Scene

from ...addon.pieces.builder import do, ring
from ..kit import stage
from ..kit.light import DUSK
from ..kit.model import Model, Point
from ..kit.paints import GOLD, Paint
from ..places import bridge
from . import story, wick

_TAG = "white"
_SHOOT = stage.task("Z: far wall\\nR: near wall")
_WHITE = Paint(0xF4F0FF, glows=True)


def _white_wall(name: str, place: Point) -> None:
    model = Model(name, place)
    model.wall((-1.5, 1.5), (0, 3), _WHITE)
    model.finish().liminal64.tags = _TAG
    frame = Model(f"{name} Frame", place)
    for x in ((-1.7, -1.5), (1.5, 1.7)):
        frame.box(x, (-0.1, 0.3), (0, 3), GOLD, omit="top bottom")
    frame.box((-1.8, 1.8), (-0.15, 0.3), (3, 3.25), GOLD)
    frame.box((-1.5, 1.5), (0, 0.3), (0, 3), GOLD, omit="front left right top bottom")
    frame.finish(DUSK)


def build(following: Scene) -> None:
    scene = bpy.context.scene
    story.begin((0, 2, 0))
    stage.sky("Sky", whole=False)
    scene.liminal64.portals.depth = scene.liminal64.portals.views = 1
    model = Model("Ruins")
    bridge.terrace(model)
    bridge.bridge(model, whole=False)
    with model.at(0, bridge.TEMPLE):
        bridge.temple(model, whole=False)
    model.finish(DUSK)
    _white_wall("Near Wall", (-3.4, 13, 0))
    _white_wall("Far Wall", (0, bridge.TEMPLE + 2.8, 0))
    wick.add((1.9, 8.5, 0), turn=-20)

    gun = stage.piece("PORTAL_GUN", (0, 7, 0))
    for action in (action for rule in gun.liminal64.rules for action in rule.actions):
        if action.type == "SHOOT_PORTAL":
            action.tag = _TAG
        elif action.type == "SAY":
            action.text, action.seconds = "Shoot both white walls.", 2
    stage.rule(
        scene,
        "START",
        stage.task("Take the portal gun"),
        stage.say("The bridge to the temple is down. You will need this."),
    )
    stage.rule(gun, "ENTER", _SHOOT, once=True)
    near = stage.trigger("At the Wall", (-3.4, 12, 1), (3, 1.2, 2))
    stage.rule(near, "ENTER", stage.task(""))
    stage.rule(
        stage.trigger("Terrace", (-1, 9, 1), (12, 4, 2)), "ENTER", _SHOOT, only_if={"gun": 1}
    )
    fade = do("FADE", color=(0.1, 0.05, 0.2), seconds=0.3)
    clouds = stage.trigger("Clouds", (0, bridge.FAR / 2, -12), (80, 80, 10))
    stage.rule(clouds, "ENTER", fade, do("RESPAWN"), fade | {"backward": True})
    stage.rule(
        stage.trigger("Altar", (0, bridge.TEMPLE, 1), (2.5, 2.5, 2)),
        "ENTER",
        do("FREEZE"),
        stage.task(""),
        do("MUSIC", seconds=1.5),
        ring("Fanfare"),
        do("FADE", color=(1, 0.95, 0.8), seconds=1.5),
        do("GO_TO_LEVEL", level=following),
        once=True,
    )
