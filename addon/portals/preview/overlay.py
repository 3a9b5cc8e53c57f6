"""The lines that show each portal's aperture, its front and its link."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle

import bpy
import gpu
import numpy as np
from bpy.types import Context, Object
from gpu.types import GPUBatch
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from .. import geometry
from ..geometry import Array
from ..query import can_enter, is_portal, partner_of
from .plan import View
from .projection import is_perspective

# One colour to a pair. None is near the orange of a selection or the red of a fault.
_PAIR_COLORS = ((0.2, 0.8, 1.0), (0.95, 0.45, 1.0), (0.45, 1.0, 0.45), (0.55, 0.55, 1.0))
_FAULT_COLOR = (1.0, 0.2, 0.2)
_SHADER = "POLYLINE_UNIFORM_COLOR"
_DASH = 0.15
_MAX_DASHES = 300
_NEARER = 0.003  # the part of its distance by which a line is brought out of the wall that it is on
# The arrow out of a portal's front: along -Y, with a head that shows from the side and from above.
_ARROW = np.array(
    [(0, 0, 0), (0, -1, 0)]
    + [
        end
        for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))
        for end in ((0, -1, 0), (x / 9, -0.75, z / 9))
    ]
)


@dataclass(frozen=True)
class Stroke:
    lines: GPUBatch
    color: tuple[float, ...]
    width: float
    hidden_alpha: float
    """How strongly the stroke shows through whatever stands in front."""


def _colors(context: Context) -> dict[Object, tuple[float, ...]]:
    """Return the portals whose lines are shown, each with the colour of its pair."""
    overlay = context.space_data.overlay
    if not overlay.show_overlays or not overlay.show_extras:
        return {}
    palette = cycle(_PAIR_COLORS)
    colors: dict[Object, tuple[float, ...]] = {}
    for obj in sorted(filter(is_portal, context.visible_objects), key=lambda o: o.session_uid):
        partner = partner_of(obj)
        if not partner or any(geometry.scale_fault(end.matrix_world) for end in (obj, partner)):
            colors[obj] = _FAULT_COLOR
        else:
            colors[obj] = colors.get(partner) or next(palette)
    return colors


def strokes(context: Context) -> list[Stroke]:
    view = context.region_data
    camera = np.array(view.view_matrix.inverted())
    viewer = camera[:, 3] if view.is_perspective else camera[:, 2] * view.view_distance
    linked, result = set(), []
    for obj, color in _colors(context).items():
        link = None if obj in linked else partner_of(obj)
        linked.add(link)
        for points, *style in _lines(context, obj, color, link):
            result.append(Stroke(_batch(points, viewer), *style))
    return result


def rim_painter(context: Context) -> Callable[[View, Array], None]:
    """Return what outlines the portals that are seen through a portal."""
    colors = {obj.name_full: color for obj, color in _colors(context).items()}

    def paint(view: View, projection: Array) -> None:
        viewer = view.camera[:, 3 if is_perspective(view.projection) else 2]
        rims = []
        for portal in (opening.portal for opening in view.openings):
            if color := colors.get(portal.partner):
                corners = geometry.outline(portal.ellipse) @ portal.aperture.T
                rim = _loop(geometry.clip_polygon(corners, view.clip_plane[None]))
                rims.append(Stroke(_batch(rim, viewer), (*color, 1), 2, 0))
        draw(rims, Matrix(view.view_matrix.tolist()), Matrix(projection.tolist()))

    return paint


def _loop(corners: Array) -> Array:
    return np.roll(corners[:, :3].repeat(2, axis=0), -1, axis=0)


def _lines(
    context: Context, obj: Object, color: tuple[float, ...], link: Object | None
) -> Iterator[tuple]:
    """Yield the ends of line segments, each time with the rest of a `Stroke`."""
    settings, matrix = obj.liminal64.portal, np.array(obj.matrix_world)
    rim = _loop(geometry.outline(settings.shape == "ELLIPSE"))
    rim *= (settings.width / 2, 0, settings.height / 2)
    selected = obj.select_get()
    if selected:
        theme = context.preferences.themes[0].view_3d
        tint = theme.object_active if obj == context.active_object else theme.object_selected
        yield geometry.transform(matrix, rim), (*tint[:], 1), 3, 0.3
    else:
        yield geometry.transform(matrix, rim), (*color, 1), 2, 0

    # At the sill, out of the way of the view, and faint at an end that cannot be entered.
    arrow = _ARROW * min(settings.width, settings.height) / 2 - (0, 0, settings.height / 2)
    yield (
        geometry.transform(matrix, arrow),
        (*color, 1 if can_enter(obj) else 0.4),
        2,
        0.3 * selected,
    )

    if link and context.space_data.overlay.show_relationship_lines:
        selected |= link.select_get()
        yield _arc(obj, link), (*color, 0.9 if selected else 0.5), 1.5, 0.4 * selected


def _arc(one: Object, other: Object) -> Array:
    """Return dashes along a curve that rises from the top of each portal."""
    ends = [np.array(obj.matrix_world) for obj in (one, other)]
    a, b = (geometry.transform(m, (0, 0, one.liminal64.portal.height / 2)) for m in ends)
    up_a, up_b = (m[:3, 2] / max(np.linalg.norm(m[:3, 2]), 1e-9) for m in ends)
    length = float(np.linalg.norm(b - a))
    rise = length / 4
    t = np.linspace(0, 1, 2 * round(min(max(length / _DASH / 2, 12), _MAX_DASHES)))[:, None]
    return a + (b - a) * t * t * (3 - 2 * t) + 3 * rise * t * (1 - t) * ((1 - t) * up_a + t * up_b)


def _batch(points: Array, viewer: Array) -> GPUBatch:
    """`viewer` is a point, or with w = 0 the way back to an orthographic view."""
    points = points + _NEARER * (viewer[:3] - viewer[3] * points)
    positions = np.ascontiguousarray(points, dtype=np.float32)
    return batch_for_shader(gpu.shader.from_builtin(_SHADER), "LINES", {"pos": positions})


def draw(all_strokes: Iterable[Stroke], view_matrix: Matrix, projection: Matrix) -> None:
    with gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
        gpu.matrix.load_matrix(view_matrix)
        gpu.matrix.load_projection_matrix(projection)
        _draw(all_strokes)


def _draw(all_strokes: Iterable[Stroke]) -> None:
    shader = gpu.shader.from_builtin(_SHADER)
    shader.bind()
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    gpu.state.blend_set("ALPHA")
    for stroke in all_strokes:
        shader.uniform_float("lineWidth", stroke.width * bpy.context.preferences.system.ui_scale)
        for test, alpha in (("LESS_EQUAL", 1.0), ("GREATER", stroke.hidden_alpha)):
            if alpha:
                gpu.state.depth_test_set(test)
                shader.uniform_float("color", (*stroke.color[:3], stroke.color[3] * alpha))
                stroke.lines.draw(shader)
    gpu.state.depth_test_set("NONE")
    gpu.state.blend_set("NONE")
