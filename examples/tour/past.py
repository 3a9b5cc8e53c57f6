"""A bridge that stands only in the past, the gate that leads there, and the star beyond."""

import bpy
from bpy.types import Object

from ..kit import stage
from ..kit.light import DUSK, MORNING
from ..kit.model import Model, Point, placement
from ..kit.paints import GOLD
from ..places import bridge
from . import timing

_GATE, _GATE_X, _GATE_RADIUS, _GATE_RISE = 12, -3.4, 1.7, 1.3


def build(origin: Point) -> Object:
    """Return the way in."""
    for name, whole, mood, era in (
        ("Ruins", False, DUSK, timing.in_present),
        ("Bridge", True, MORNING, timing.in_past),
    ):
        model = Model(name, origin)
        bridge.terrace(model)
        _gate(model)
        bridge.bridge(model, whole)
        with model.at(0, bridge.TEMPLE):
            bridge.temple(model, whole)
        era(model.finish(mood))

    # Back to back, the two ends lead to the same place, and change only the time.
    sill = model.here @ placement(_GATE_X, _GATE)
    gate = stage.portal("Moon Gate", sill, _GATE_RISE)
    back = stage.portal("Sun Gate", sill @ placement(turn=180), _GATE_RISE)
    size, offset = 2 * _GATE_RADIUS, -timing.ERA / bpy.context.scene.render.fps
    stage.link(gate, back, shape="ELLIPSE", width=size, height=size, time_offset=offset)

    x, y, z = origin
    stage.trigger("Clouds", (x, y + bridge.FAR / 2, z - 12), (80, 80, 10))
    stage.add("Terrace", location=(x, y + 2, z))
    _goal((x, y + bridge.TEMPLE, z))
    return stage.portal("Terrace Door", model.here @ placement(turn=180))


def _gate(model: Model) -> None:
    inner, outer = _GATE_RADIUS - 0.06, _GATE_RADIUS + 0.3
    with model.at(_GATE_X, _GATE, _GATE_RISE, turn=90, roll=90):
        ring = [(inner, 0), (outer - 0.1, -0.25), (outer, 0), (outer - 0.1, 0.25), (inner, 0)]
        model.lathe(ring, GOLD, sides=16)
    model.lamp((_GATE_X, _GATE - 2, 1.5), 2)


def _goal(floor: Point) -> None:
    """Add the star, and what main.c shows when it is reached: more stars, and a camera."""
    x, y, z = floor
    star = stage.star("Star", (x, y, z + 1.7), 0.8)
    stage.spin(star)
    timing.in_past(star)
    stage.trigger("Goal", (x, y, z + 1.5), (3, 3, 3))
    spark = stage.star("Spark", (x, y, z + 3), 0.3)
    spark.hide_render = True
    boom = stage.add("Boom", location=floor)
    stage.drive(boom, "rotation_euler", 2, f"1.25 + 0.25 * sin({stage.PHASE})")
    stage.camera("Last Camera", (0, 11, 2.2), (0, 0, 3.4)).parent = boom
