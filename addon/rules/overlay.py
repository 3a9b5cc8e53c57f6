"""Draws arrows in the 3D viewport, from the active object to what its rules act on."""

from contextlib import ExitStack
from typing import NamedTuple

import bpy
import gpu
from bpy.types import Object, SpaceView3D
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from .editing import acted_on
from .variables import rules_of

COLORS = {"target": (1.0, 0.25, 0.75), "place": (0.3, 1.0, 0.5)}
_HEAD = 0.025  # an arrowhead's length, as a share of its distance from the eye

_drawing = ExitStack()


class Arrow(NamedTuple):
    start: Vector
    end: Vector
    field: str
    is_active: bool
    """Whether it belongs to the rule that the editor shows."""


def _middle(obj: Object) -> Vector:
    return obj.matrix_world @ ((Vector(obj.bound_box[0]) + Vector(obj.bound_box[6])) / 2)


def arrows(owner: Object) -> list[Arrow]:
    """Return one arrow to each other object in the scene that the owner's rules name."""
    ends: dict[tuple[Object, str], bool] = {}
    for index, rule in enumerate(rules_of(owner)):
        for end in () if rule.mute else acted_on(rule):
            ends[end] = ends.get(end, False) or index == owner.liminal64.active_rule
    objects = bpy.context.view_layer.objects
    return [
        Arrow(_middle(owner), _middle(obj), field, is_active)
        for (obj, field), is_active in ends.items()
        if obj != owner and (obj.visible_get() or objects.get(obj.name) == obj)
    ]


def _segments(arrow: Arrow, view: bpy.types.RegionView3D) -> list[Vector]:
    """Return the shaft, and a head that faces the eye and has one size on the screen."""
    eye = view.view_matrix.inverted()
    distance = (arrow.end - eye.translation).length if view.is_perspective else view.view_distance
    shaft = arrow.start - arrow.end
    back = shaft.normalized() * min(_HEAD * distance, shaft.length / 2)
    side = back.cross(eye.col[2].xyz).normalized() * back.length * 0.4
    tails = (arrow.start, arrow.end + back + side, arrow.end + back - side)
    return [point for tail in tails for point in (tail, arrow.end)]


def _draw() -> None:
    context = bpy.context
    overlay = context.space_data.overlay
    if not (context.object and overlay.show_overlays and overlay.show_relationship_lines):
        return
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    gpu.state.blend_set("ALPHA")
    for arrow in arrows(context.object):
        width, alpha = (2.5, 1.0) if arrow.is_active else (1.5, 0.5)
        shader.uniform_float("color", (*COLORS[arrow.field], alpha))
        shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
        shader.uniform_float("lineWidth", width * context.preferences.system.pixel_size)
        points = _segments(arrow, context.region_data)
        batch_for_shader(shader, "LINES", {"pos": points}).draw(shader)
    gpu.state.blend_set("NONE")


def register() -> None:
    handle = SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")
    _drawing.callback(SpaceView3D.draw_handler_remove, handle, "WINDOW")


def unregister() -> None:
    _drawing.close()
