"""A gallery beside a stage. A camera tracks along it, and its walls keep crates in shot."""

import bpy
from bpy.types import Object

from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import Mood
from ..kit.model import Model, Point
from ..kit.paints import BOARDS, COLUMN, STONE, TILES, linear

_BAY, _BAYS, _HEIGHT = 6, 4, 8
LENGTH = _BAY * _BAYS
_BACK, EDGE = -7.5, 1.6  # the x of the back wall, and of the gallery's rails
_WALL = STONE.tinted(0x78B8C0)
_CURTAIN = COLUMN.tinted(0xD83C58)
_MOOD = Mood(0x9088C0, 0x886890, 0x987868, (0.8, -0.2, 0.5))
_FRONT = 8  # the x at which the end walls stop, behind the camera
STAGE = -3.8
"""The x of the line along which the camera's walls keep things."""


def build(origin: Point, player: Object) -> tuple[Object, Object]:
    """Return the ways in and out."""
    model = Model("Theatre", origin)
    parts.carpeted_floor(model, (-EDGE, EDGE), (0, LENGTH), TILES)
    model.floor((_BACK, -EDGE), (0, LENGTH), BOARDS)
    model.floor((EDGE, 5), (0, LENGTH), TILES, cell=4)
    parts.railing(model, (-EDGE, 0), (-EDGE, LENGTH))
    for index in range(_BAYS):
        with model.at(_BACK - 0.6, (index + 0.5) * _BAY, turn=90):
            _bay(model)
    doors = []
    for name, y, turn, x in (
        ("Theatre Door", 0, 180, (-_FRONT, -_BACK)),
        ("Stage Door", LENGTH, 0, (_BACK, _FRONT)),
    ):
        with model.at(0, y, turn=turn):
            model.wall(x, (0, _HEIGHT), _WALL, cell=4.2)
            parts.doorway(model)
            model.lamp((0, -2, 2.5), 2.5)
            doors.append(stage.portal(name, model.here))
    model.finish(_MOOD)

    fence = Model("Gallery Fence", origin)
    fence.box((-EDGE, EDGE), (0, LENGTH), (0, 3), STONE, omit="front back top bottom", cell=30)
    obj = fence.finish()
    obj.hide_render, obj.display_type, obj.liminal64.physics.collision = True, "WIRE", "ALWAYS"
    _camera(player)
    return doors[0], doors[1]


def _bay(model: Model) -> None:
    parts.archway(model, (4, 6.4), (_BAY, _HEIGHT), 0.6, _WALL, steps=8)
    model.floor((-2, 2), (-0.6, 0), BOARDS, cell=9)
    model.lamp((0, -3.5, 1.5), 2.6)
    for side in (-1, 1):
        drape = [(2, 0), (2, 6.4), (0, 6.4), (1.5, 2.4), (1.3, 0)]
        for shape in ([0, 1, 3], [1, 2, 3], [0, 3, 4]):
            points = [(side * drape[i][0], -0.1, drape[i][1]) for i in shape[::side]]
            uvs = [(0 if i < 2 else 5, 0) for i in shape[::side]]
            model.face(points, _CURTAIN, uvs)
    with model.at(_BAY / 2 - 0.01, -0.9, 4):
        parts.lantern(model, 1.8)


def _camera(player: Object) -> None:
    """It rides a dolly that copies the player's position, and so tracks along the gallery."""
    dolly = stage.add("Dolly")
    stage.follow(dolly, "COPY_OBJECT", player)
    camera = stage.camera("Stage Camera", (7.5, 0, 2.7), (0, 0, 2.5), lens=35)
    camera.parent = dolly
    light = stage.add("Footlight", bpy.data.lights.new("Footlight", "POINT"), parent=dolly)
    light.location, light.data.color, light.data.energy = (1, 0, 2.5), linear(0xFFD0A0), 250
    walls = bpy.context.scene.liminal64.walls
    walls.use_near, walls.near, walls.use_far, walls.far = True, 9.8, True, 12.6
    walls.restitution = 0.5
