"""A room with no way on but a mouse hole, and a door that makes one small enough for it."""

from bpy.types import Object

from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import INDOORS
from ..kit.model import Model, Point, Span
from ..kit.paints import BOARDS, BOOKS, CRATE, FLAME, GOLD, PANELS, PAPER, RUNNER, TRIM

_SMALL = 1 / 6
_LEFT, _RIGHT, _LENGTH, _HEIGHT = -2, 4.5, 7, 4
_HOLE = 2.6  # its x, and that of the small door
_DADO = 1.0
_PAPER = PAPER.tinted(0xF0A0A0)
_WOOD = TRIM.tinted(0xA86850)
_DOOR = TRIM.tinted(0x60C8C0)


def build(origin: Point) -> tuple[Object, Object]:
    """Return the way in, and the portal at the end of the mouse hole."""
    model = Model("Parlour", origin)
    parts.carpeted_floor(model, (_LEFT, _RIGHT), (0, _LENGTH), BOARDS, cell=1.75)
    with model.at(z=_HEIGHT, roll=180):
        model.floor((-_RIGHT, -_LEFT), (0, _LENGTH), TRIM, cell=3.5)
    with model.at(turn=180):
        _wall(model, (-_RIGHT, -_LEFT))
        parts.doorway(model)
        way_in = stage.portal("Parlour Door", model.here)
    with model.at(_LEFT, turn=90):
        _wall(model, (0, _LENGTH))
    with model.at(_RIGHT, _LENGTH, turn=-90):
        _wall(model, (0, _LENGTH))
        model.box((0.6, 3.4), (-0.35, 0), (0, 3), _WOOD, omit="front back bottom")
        model.wall((0.6, 3.4), (0, 3), BOOKS, y=-0.35)
    with model.at(0, _LENGTH):
        _wall(model, (_LEFT, _HOLE - 0.5))
        _wall(model, (_HOLE + 0.5, _RIGHT))
        model.wall((_HOLE - 0.5, _HOLE + 0.5), (_DADO, _HEIGHT), _PAPER, cell=1.75)
        parts.doorway(model, _DOOR)
        big_door = stage.portal("Big Door", model.here)
    with model.at(_HOLE, _LENGTH / 2, turn=180, scale=_SMALL):
        parts.door_case(model, _DOOR)
        stage.link(big_door, stage.portal("Small Door", model.here))
    with model.at(_HOLE, _LENGTH + 0.3):
        mouse_hole = _mouse_hole(model)
    with model.at(_HOLE, 5.4):
        _table(model)
        _toys(model)
    with model.at(1, 4, _HEIGHT - 0.4):
        parts.lantern(model, 2.6)
    model.finish(INDOORS)
    return way_in, mouse_hole


def _wall(model: Model, x: Span) -> None:
    model.wall(x, (0, _DADO), PANELS, cell=3.5)
    model.wall(x, (_DADO, _HEIGHT), _PAPER, cell=1.75)


def _mouse_hole(model: Model) -> Object:
    with model.at(scale=_SMALL):
        parts.archway(model, (1.96, 2.98), (6, _DADO / _SMALL), 1.8, TRIM.tinted(0xD8C8B8))
        model.floor((-1, 1), (-1.8, 0), RUNNER)
        model.lamp((0, -3, 1.5), 0.6)
        return stage.portal("Mouse Hole", model.here)


def _table(model: Model) -> None:
    model.box((-0.75, 0.75), (-0.6, 0.6), (0.85, 0.93), _WOOD)
    for x in (-0.6, 0.6):
        for y in (-0.45, 0.45):
            with model.at(x, y):
                model.lathe([(0.03, 0), (0.075, 0.6), (0.04, 0.68), (0.07, 0.85)], _WOOD, sides=4)
    with model.at(0.2, 0, 0.93):
        model.lathe([(0.14, 0), (0.03, 0.1), (0.03, 0.4)], GOLD, sides=4)
        model.lathe([(0.28, 0.36), (0.14, 0.7)], FLAME, colors=(FLAME.color, 0xFFA860))
        model.lamp((0, 0, 0.5), 1.3)
    model.lamp((0, -0.6, 0.5), 0.7)


def _toys(model: Model) -> None:
    for x, y, z, turn, color in (
        (-0.42, 0.85, 0, 20, 0xF06878),
        (-0.4, 0.86, 0.2, -15, 0x68C8D0),
        (0.36, -0.1, 0, 35, 0x9888E8),
    ):
        with model.at(x, y, z, turn=turn):
            model.box((-0.1, 0.1), (-0.1, 0.1), (0, 0.2), CRATE.tinted(color), omit="bottom")
    with model.at(0.42, 1.05, turn=50):  # a wedge of cheese
        model.lathe([(0.16, 0), (0.16, 0.13), (0, 0.13)], GOLD, sides=3)
