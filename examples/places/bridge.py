"""The last terrace, a bridge, and the temple beyond it, whole or in ruins."""

import math
from itertools import pairwise

from ..kit import architecture as parts
from ..kit.model import Model
from ..kit.paints import GOLD, RAILING, ROOF, RUNNER, STONE, TILES, TRIM

NEAR, FAR, TEMPLE = 16, 30, 34  # along Y
_SPANS = 7


def terrace(model: Model) -> None:
    parts.carpeted_floor(model, (-7, 5), (0, NEAR), TILES, cell=4)
    for side, edge in ((-1, -7), (1, 5)):
        parts.railing(model, (1.3 * side, 0), (edge, 0), (edge, NEAR), (1.5 * side, NEAR))
        with model.at(edge - side, NEAR - 1):
            parts.cypress(model, 5.5)
    with model.at(turn=180):
        parts.door_case(model)


def bridge(model: Model, whole: bool) -> None:
    parts_along = [i / _SPANS for i in range(_SPANS + 1)]
    deck = [(NEAR + (FAR - NEAR) * t, 1.1 * math.sin(math.pi * t)) for t in parts_along]
    for index, ((y0, z0), (y1, z1)) in enumerate(pairwise(deck)):
        if whole or index in (0, _SPANS - 1):
            along = (0, y1 - y0, z1 - z0)
            model.sheet((-1.5, y0, z0), (3, 0, 0), along, RUNNER)
            for x in (-1.5, 1.5):
                model.sheet((x, y0, z0), along, (0, 0, 1), RAILING)
            with model.at(0, y0, min(z0, z1)):
                model.box((-1.5, 1.5), (0, y1 - y0), (-1, 0), STONE, omit="top")
        else:
            side = (-1) ** index
            with model.at(side * 2.8, y0, side * 0.9 - 0.3, turn=40 * index, roll=25 * index):
                model.box((-0.6, 0.6), (-0.5, 0.5), (-0.3, 0.3), STONE)
    for y, z in (deck[2], deck[5]) if whole else ():
        for x in (-1.5, 1.5):
            with model.at(x, y, z):
                parts.lamp_post(model)


def temple(model: Model, whole: bool) -> None:
    radius = (TEMPLE - FAR) / math.cos(math.pi / 8)
    model.lathe([(radius, -0.6), (radius, 0)], STONE, sides=8)
    model.lathe([(radius, 0), (2, 0), (0, 0)], TRIM, 8, colors=(0xF2D9C4, 0xFFF3E0, 0xFFC850))
    with model.at(z=-0.6):
        parts.crag(model, radius)
    for index, height in enumerate((4.5,) * 4 if whole else (4.5, 2, 3.2, 1.3)):
        with model.at(turn=45 + 90 * index), model.at(3):
            parts.column(model, 0.3, height)
    if whole:
        model.lathe([(0, 5.2), (3.7, 4.5), (3.7, 5)], TRIM, sides=8)
        model.lathe([(3.7, 5), (3, 6.4), (1.4, 7.4), (0, 7.7)], ROOF, sides=8)
        model.lathe([(0.3, 7.5), (0, 9.4)], GOLD, sides=3)
