"""Draws the volume that the walls enclose in the 3D viewport."""

from contextlib import ExitStack

import bpy
import gpu
from bpy.types import Scene, SpaceView3D
from gpu_extras.batch import batch_for_shader

from .. import frustum
from . import objects, query

_COLOR = (0.2, 0.75, 1.0)
_RING = [(corner, (corner + 1) % 4) for corner in range(4)]
_EDGES = [edge for a, b in _RING for edge in ((a, b), (a + 4, b + 4), (a, a + 4))]
_SIDES = [triangle for a, b in _RING for triangle in ((a, b, b + 4), (a, b + 4, a + 4))]

_drawing = ExitStack()


def volume(scene: Scene) -> list[frustum.Vec3]:
    """Return the corners of what the wall objects enclose, or none if they enclose nothing."""
    found = objects.find(scene)
    try:
        return frustum.corners([objects.plane(found[face]) for face in frustum.FACES])
    except (KeyError, ZeroDivisionError):  # damaged, while a problem keeps them from being mended
        return []


def _draw() -> None:
    context = bpy.context
    scene = context.scene
    wanted = scene.liminal64.walls.show_volume and context.space_data.overlay.show_overlays
    if not (wanted and query.has_walls(scene) and (corners := volume(scene))):
        return
    gpu.state.blend_set("ALPHA")
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(False)

    # The tint shows where the sides cut the scenery.
    fill = gpu.shader.from_builtin("UNIFORM_COLOR")
    fill.uniform_float("color", (*_COLOR, 0.05))
    batch_for_shader(fill, "TRIS", {"pos": corners}, indices=_SIDES).draw(fill)

    line = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    line.uniform_float("color", (*_COLOR, 0.9))
    line.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    line.uniform_float("lineWidth", 1.5 * context.preferences.system.pixel_size)
    batch_for_shader(line, "LINES", {"pos": corners}, indices=_EDGES).draw(line)

    gpu.state.depth_test_set("NONE")
    gpu.state.blend_set("NONE")


def register() -> None:
    handle = SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")
    _drawing.callback(SpaceView3D.draw_handler_remove, handle, "WINDOW")


def unregister() -> None:
    _drawing.close()
