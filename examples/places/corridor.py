"""A corridor whose far end leads back to its second bay. The way out is to turn round."""

from bpy.types import Object

from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import Mood
from ..kit.model import Model, Point, placement
from ..kit.paints import BOARDS, COFFERS, PANELS, PAPER, TRIM

_HALF, _HEIGHT, _BAY, _BAYS = 1.7, 3.6, 5, 4
_LENGTH = _BAY * _BAYS
_DOOR = PANELS.tinted(0xC05868)
_MOOD = Mood(0x686090, 0x685070)


def build(origin: Point) -> tuple[Object, Object]:
    """Return the place where one arrives, and the way out behind it."""
    model = Model("Corridor", origin)
    with model.at(turn=180):  # so that the carpet points the way
        parts.carpeted_floor(model, (-_HALF, _HALF), (-_LENGTH, 0), BOARDS, cell=2.5)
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

    end, second_bay = (model.here @ placement(0, y) for y in (_LENGTH, _BAY))
    back = placement(turn=180)
    again = stage.portal("Corridor Again", second_bay @ back)
    stage.link(stage.portal("Corridor End", end), again, direction="ENTRY")
    arrival = stage.portal("Corridor Arrival", second_bay @ back)
    return arrival, stage.portal("Corridor Exit", model.here @ back)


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
