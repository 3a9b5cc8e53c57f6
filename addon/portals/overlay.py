"""The lines that show each portal's aperture, its front and its link."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import bpy
import gpu
import numpy as np
from bpy.types import Context, Object
from gpu.types import GPUBatch
from gpu_extras.batch import batch_for_shader

from . import geometry
from .geometry import Array
from .query import can_enter, is_portal, partner_of

# One to a pair. None is near the orange of a selection or the red of a fault.
_PAIR_COLORS = ((0.2, 0.8, 1.0), (0.95, 0.45, 1.0), (0.45, 1.0, 0.45), (0.55, 0.55, 1.0))
_FAULT_COLOR = (1.0, 0.2, 0.2)
_SHADER = "POLYLINE_UNIFORM_COLOR"
_DASHES = 24
_NEARER = 0.003  # the part of its distance by which a line is brought out of the wall that it is on
# Along -Y, with a head that shows from the side and from above.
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
    """How strongly it shows through whatever stands in front."""


def strokes(context: Context) -> list[Stroke]:
    overlay = context.space_data.overlay
    if not overlay.show_overlays or not overlay.show_extras:
        return []
    portals = sorted(filter(is_portal, context.visible_objects), key=lambda obj: obj.session_uid)
    shader = gpu.shader.from_builtin(_SHADER)
    colors: dict[Object, tuple[float, ...]] = {}
    result = []
    for obj in portals:
        partner = partner_of(obj)
        is_first = partner is not None and partner not in colors
        if is_first:
            colors[obj] = _PAIR_COLORS[len(colors) % len(_PAIR_COLORS)]
        sound = partner and not geometry.scale_fault(obj.matrix_world)
        color = colors[obj if is_first else partner] if sound else _FAULT_COLOR
        for points, *style in _lines(context, obj, color, partner if is_first else None):
            lines = batch_for_shader(shader, "LINES", {"pos": _nearer(context, points)})
            result.append(Stroke(lines, *style))
    return result


def _lines(
    context: Context, obj: Object, color: tuple[float, ...], link: Object | None
) -> Iterator[tuple]:
    """Yield the ends of line segments, each time with the rest of a `Stroke`."""
    settings, matrix = obj.liminal64.portal, np.array(obj.matrix_world)
    corners = geometry.outline(settings.shape == "ELLIPSE")[:, :3]
    rim = np.roll(corners.repeat(2, axis=0), -1, axis=0) * (
        settings.width / 2,
        0,
        settings.height / 2,
    )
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
    rise = np.linalg.norm(b - a) / 4
    t = np.linspace(0, 1, 2 * _DASHES)[:, None]
    return a + (b - a) * t * t * (3 - 2 * t) + 3 * rise * t * (1 - t) * ((1 - t) * up_a + t * up_b)


def _nearer(context: Context, points: Array) -> np.ndarray:
    view = context.region_data
    camera = np.array(view.view_matrix.inverted())
    toward = camera[:3, 3] - points if view.is_perspective else camera[:3, 2] * view.view_distance
    return np.ascontiguousarray(points + _NEARER * toward, dtype=np.float32)


def draw(all_strokes: Iterable[Stroke]) -> None:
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
