"""Inside the shed: a great hall, whose stair ends on its own ceiling."""

from bpy.types import Object

from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import Mood
from ..kit.model import Model, Point
from ..kit.paints import COFFERS, FLAME, GOLD, IRON, RAILING, RUNNER, STONE, TILES, TRIM, Paint

_HALF, _LENGTH, HEIGHT = 6, 21, 12
_BAYS = 3
_STEPS, _RISE, _TREAD, _LANDING = 10, 0.25, 0.5, 2.5
_STAIR_FOOT = _LENGTH - _LANDING - _STEPS * _TREAD
_WALL = STONE.tinted(0xF8C0B0)
_MOOD = Mood(0xA89CD0, 0xA888B0, 0xC88860, (-0.8, -0.3, 0.3))


def build(origin: Point) -> tuple[Object, Object]:
    """Return the way in, on the floor, and the way out, on the ceiling."""
    model = Model("Hall", origin)
    _walls(model)
    way_in, stair_top = _level(model, "Floor", TILES, onward=True)
    with model.at(z=HEIGHT, roll=180):
        way_out, stair_end = _level(model, "Ceiling", COFFERS, onward=False)
        for x in (-3.2, 3.2):
            with model.at(x, 7):
                _chandelier(model)
    for x in (-2.6, 2.6):
        with model.at(x, _STAIR_FOOT):
            parts.lamp_post(model)
    model.finish(_MOOD)
    stage.link(stair_top, stair_end, carry_gravity=True)
    return way_in, way_out


def _walls(model: Model) -> None:
    bay = _LENGTH / _BAYS
    for side in (-1, 1):
        with model.at(side * (_HALF + 0.7), _LENGTH / 2, turn=-90 * side):
            for index in range(_BAYS):
                with model.at((index - 1) * bay):
                    parts.archway(model, (4.4, 9.5), (bay, HEIGHT), 0.7, _WALL)
                    model.floor((-2.2, 2.2), (-0.7, 0), TRIM, cell=9)
                    parts.railing(model, (-2.2, -0.3), (2.2, -0.3))
            for x in (-bay / 2, bay / 2):
                with model.at(x, -1.2):
                    parts.column(model, 0.55, HEIGHT, sides=4)
    landing = _STEPS * _RISE
    stair_doors = [(0.0, landing), (0.0, HEIGHT - landing - parts.DOOR_HEIGHT)]
    for y, turn, sills in ((0, 180, [(0.0, 0.0)]), (_LENGTH, 0, stair_doors)):
        with model.at(0, y, turn=turn):
            parts.wall_with_doors(model, (-_HALF, _HALF), HEIGHT, _WALL, *sills, cell=5)


def _level(model: Model, name: str, paint: Paint, onward: bool) -> tuple[Object, Object]:
    """Add a floor with a door at one end, and a stair up to a door at the other."""
    with model.at(0, _STAIR_FOOT / 2, turn=0 if onward else 180):
        parts.carpeted_floor(model, (-_HALF, _HALF), (-_STAIR_FOOT / 2, _STAIR_FOOT / 2), paint, 5)
    for x in ((-_HALF, -2), (2, _HALF)):
        model.floor(x, (_STAIR_FOOT, _LENGTH), paint, cell=4)
    with model.at(turn=180):
        parts.doorway(model)
        model.lamp((0, -2, 2), 2.5)
        low_door = stage.portal(f"{name} Door", model.here)
    with model.at(0, _STAIR_FOOT):
        _stair(model)
    with model.at(0, _LENGTH, _STEPS * _RISE):
        parts.doorway(model)
        model.lamp((0, -2, 2), 2.5)
        return low_door, stage.portal(f"{name} Stair Door", model.here)


def _stair(model: Model) -> None:
    run, top = _STEPS * _TREAD, _STEPS * _RISE
    for step in range(_STEPS):
        y, z = step * _TREAD, step * _RISE
        model.wall((-2, 2), (z, z + _RISE), TRIM.tinted(0xB8405C), y, cell=9)
        model.floor((-2, 2), (y, y + _TREAD), TRIM, z + _RISE, cell=9)
    model.floor((-2, 2), (run, run + _LANDING), RUNNER, top, cell=9)
    for side in (-1, 1):
        x, end = 2 * side, run + _LANDING
        outline = [(x, 0, 0), (x, end, 0), (x, end, top), (x, run, top), (x, 0, _RISE)]
        model.face(outline[::side], _WALL)
        model.sheet((x, 0, 0.1), (0, run, top - 0.1), (0, 0, 1), RAILING, cell=9)
        with model.at(z=top):
            parts.railing(model, (x, run), (x, end))


def _chandelier(model: Model) -> None:
    """It hangs from the ceiling, and so stands like a tree before those who walk there."""
    model.lathe([(0.05, 0), (0.05, 2.4)], IRON, sides=3)
    model.lathe([(0, 1.9), (0.7, 2.6)], GOLD)
    model.lathe([(0.7, 2.6), (0, 3.3)], FLAME, colors=(FLAME.color, 0xFF9850))
    model.lamp((0, 0, 2.6), 2.6)
