"""A corridor whose two ends are one pair of portals. main.c lets the player out after some laps."""

from bpy.types import Object

from kit import architecture as parts
from kit import stage
from kit.light import Mood
from kit.model import Model, Point
from kit.paints import BOARDS, COFFERS, PANELS, PAPER, TRIM

_HALF, _HEIGHT, _BAY, _BAYS = 1.7, 3.6, 5, 3
_LENGTH = _BAY * _BAYS
_DOOR = PANELS.tinted(0xC05868)
_MOOD = Mood(0x686090, 0x685070)


def build(origin: Point) -> Object:
    """Return the place where one arrives, which is no way back."""
    model = Model("Corridor", origin)
    parts.carpeted_floor(model, (-_HALF, _HALF), (0, _LENGTH), BOARDS, cell=2.5)
    with model.at(z=_HEIGHT, roll=180):
        model.floor((-_HALF, _HALF), (0, _LENGTH), COFFERS, cell=5)
    for index in range(_BAYS):
        for turn in (0, 180):
            with model.at(0, (index + 0.5) * _BAY, turn=turn):
                _half_bay(model)
        with model.at(0, (index + 0.5) * _BAY, _HEIGHT - 0.42):
            parts.lantern(model, 1.9)
    for y in (-_BAY / 2, _LENGTH + _BAY / 2):  # the lanterns beyond each end
        model.lamp((0, y, _HEIGHT - 0.42), 1.9)
    model.finish(_MOOD)

    ends = []
    for name, y, turn in (("Corridor Start", 0, 180), ("Corridor End", _LENGTH, 0)):
        with model.at(0, y, turn=turn):
            ends.append(stage.portal(name, model.here))
            ends[-1].liminal64.tags = "lap"
    stage.link(*ends)
    with model.at(0, _BAY, turn=180):
        return stage.portal("Corridor Arrival", model.here)


def _half_bay(model: Model) -> None:
    """Add the arch ahead and the wall to the left."""
    with model.at(0, _BAY / 2):
        parts.archway(model, (1.96, 2.98), (2 * _HALF, _HEIGHT), 0.2, TRIM)
    with model.at(-_HALF, turn=90):
        for x in ((-_BAY / 2, -0.6), (0.6, _BAY / 2)):
            model.wall(x, (0, 1.1), PANELS)
            model.wall(x, (1.1, _HEIGHT), PAPER)
        model.wall((-0.6, 0.6), (2.4, _HEIGHT), PAPER)
        model.wall((-0.6, 0.6), (0, 2.4), _DOOR, cell=9)
