"""The last terrace, a bridge that stands only in the past, and the star beyond it."""

import math
from itertools import pairwise

import bpy
from bpy.types import Object

from kit import architecture as parts
from kit import stage
from kit.light import DUSK, MORNING
from kit.model import Model, Point, placement
from kit.paints import GOLD, RAILING, ROOF, RUNNER, STONE, TILES, TRIM

from . import timing

_GATE, _NEAR, _FAR, _TEMPLE = 12, 16, 30, 34  # along Y
_GATE_X, _GATE_RADIUS, _GATE_RISE = -3.4, 1.7, 1.3
_SPANS = 7


def build(origin: Point) -> Object:
    """Return the way in."""
    for name, whole, mood, era in (
        ("Ruins", False, DUSK, timing.in_present),
        ("Bridge", True, MORNING, timing.in_past),
    ):
        model = Model(name, origin)
        _terrace(model)
        _bridge(model, whole)
        with model.at(0, _TEMPLE):
            _temple(model, whole)
        era(model.finish(mood))

    # Back to back, the two ends lead to the same place, and change only the time.
    sill = model.here @ placement(_GATE_X, _GATE)
    gate = stage.portal("Moon Gate", sill, _GATE_RISE)
    back = stage.portal("Sun Gate", sill @ placement(turn=180), _GATE_RISE)
    size, offset = 2 * _GATE_RADIUS, -timing.ERA / bpy.context.scene.render.fps
    stage.link(gate, back, shape="ELLIPSE", width=size, height=size, time_offset=offset)

    x, y, z = origin
    stage.trigger("Clouds", (x, y + _FAR / 2, z - 12), (80, 80, 10))
    stage.add("Terrace", location=(x, y + 2, z))
    _goal((x, y + _TEMPLE, z))
    return stage.portal("Terrace Door", model.here @ placement(turn=180))


def _terrace(model: Model) -> None:
    parts.carpeted_floor(model, (-7, 5), (0, _NEAR), TILES, cell=4)
    for side, edge in ((-1, -7), (1, 5)):
        parts.railing(model, (1.3 * side, 0), (edge, 0), (edge, _NEAR), (1.5 * side, _NEAR))
        with model.at(edge - side, _NEAR - 1):
            parts.cypress(model, 5.5)
    with model.at(turn=180):
        parts.door_case(model)
    inner, outer = _GATE_RADIUS - 0.06, _GATE_RADIUS + 0.3
    with model.at(_GATE_X, _GATE, _GATE_RISE, turn=90, roll=90):
        ring = [(inner, 0), (outer - 0.1, -0.25), (outer, 0), (outer - 0.1, 0.25), (inner, 0)]
        model.lathe(ring, GOLD, sides=16)
    model.lamp((_GATE_X, _GATE - 2, 1.5), 2)


def _bridge(model: Model, whole: bool) -> None:
    parts_along = [i / _SPANS for i in range(_SPANS + 1)]
    deck = [(_NEAR + (_FAR - _NEAR) * t, 1.1 * math.sin(math.pi * t)) for t in parts_along]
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


def _temple(model: Model, whole: bool) -> None:
    radius = (_TEMPLE - _FAR) / math.cos(math.pi / 8)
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


def _goal(floor: Point) -> None:
    """Add the star, and what main.c shows when it is reached: more stars, and a camera."""
    x, y, z = floor
    star = stage.star("Star", (x, y, z + 1.7), 0.8)
    timing.spin(star)
    timing.in_past(star)
    stage.trigger("Goal", (x, y, z + 1.5), (3, 3, 3))
    spark = stage.star("Spark", (x, y, z + 3), 0.3)
    spark.hide_render = True
    boom = stage.add("Boom", location=floor)
    stage.drive(boom, "rotation_euler", 2, f"1.25 + 0.25 * sin({timing.PHASE})")
    stage.camera("Last Camera", (0, 11, 2.2), (0, 0, 3.4)).parent = boom
