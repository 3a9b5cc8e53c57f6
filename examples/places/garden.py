"""The start: an avenue in the sky, and a house no bigger than a shed."""

from bpy.types import Object

from ..kit import architecture as parts
from ..kit import stage
from ..kit.light import DUSK
from ..kit.model import Model, Point
from ..kit.paints import FLAME, GOLD, ROOF, STONE, TILES, TRIM

START = (0, -13, 0)
_LAWN = TRIM.tinted(0x58A890)


def build(origin: Point) -> Object:
    """Return the front door."""
    model = Model("Garden", origin)
    parts.carpeted_floor(model, (-3, 3), (-15, -5), TILES, cell=2.5)
    parts.carpeted_floor(model, (-6, 6), (-5, 0), TILES, cell=2.5)
    for across, along in (((-6, -1.8), (0, 6)), ((1.8, 6), (0, 6)), ((-1.8, 1.8), (3.2, 6))):
        model.floor(across, along, _LAWN, cell=4.5)
    edge = [(3, -15), (3, -5), (6, -5), (6, 6)]
    parts.railing(model, *edge, *[(-x, y) for x, y in reversed(edge)], edge[0])
    for side in (-1, 1):
        for x, y in ((2.6, -8.5), (2.6, -2.5)):
            with model.at(side * x, y):
                parts.lamp_post(model)
        for x, y, height in ((4.2, 1.2, 6.5), (4.8, 4.6, 5)):
            with model.at(side * x, y):
                parts.cypress(model, height + side * 0.5)
    for x, y, z, size in ((-17, 14, 3, 3), (22, 22, -1, 4), (-26, -12, -2, 3.5)):
        with model.at(x, y, z):
            _islet(model, size)
    _house(model)
    model.finish(DUSK)
    return stage.portal("Front Door", model.here)


def _islet(model: Model, size: float) -> None:
    parts.crag(model, size)
    model.lathe([(size, 0), (0, 0.3)], _LAWN)
    with model.at(-size / 3):
        parts.cypress(model, 1.8 * size)


def _house(model: Model) -> None:
    half, deep, eaves, ridge = 1.8, 3.2, 3.6, 5.6
    model.box((-half, half), (0, deep), (0, eaves), STONE, omit="top bottom front", cell=1.8)
    parts.wall_with_doors(model, (-half, half), eaves, STONE, (0, 0))
    parts.doorway(model)
    model.lamp((0, -1, 2), 1.6)
    for turn, y in ((0, 0), (180, deep)):
        with model.at(0, y, turn=turn):
            model.face([(-half, 0, eaves), (half, 0, eaves), (0, 0, ridge)], STONE)
            slope, length = (half + 0.45, 0, eaves - 0.5 - ridge), deep + 0.8
            foot = (slope[0], -0.4, eaves - 0.3)
            model.sheet(foot, (0, length, 0), [-part for part in slope], ROOF)
            model.sheet(foot, [-part for part in slope], (0, length, 0), ROOF)
            for side in (-1, 1):
                model.sheet(*_barge_board(side, slope, ridge), ROOF.tinted(0x58C0C0))
    with model.at(0, -0.06, 4.35, turn=90, roll=-90):
        model.lathe([(0.46, 0), (0.34, 0.05)], GOLD, sides=8)
        model.lathe([(0.34, 0.05), (0, 0.05)], FLAME, sides=8, colors=(0xFFA050, FLAME.color))
    model.box((0.8, 1.35), (1.2, 1.8), (4.2, 6), STONE, omit="bottom")


def _barge_board(side: int, slope: Point, ridge: float) -> tuple[Point, Point, Point]:
    down, thickness = (side * slope[0], 0, slope[2]), (0, 0, 0.35)
    across, up = (down, thickness)[::side]
    return (0, -0.4, ridge - 0.1), across, up
