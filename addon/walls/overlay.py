"""Draws the volume that the walls enclose in the 3D viewport."""

from contextlib import ExitStack
from itertools import pairwise

import bpy
import gpu
import numpy as np
from bpy.types import Scene, SpaceView3D
from gpu_extras.batch import batch_for_shader

from .. import frustum
from . import objects, query

_COLOR = (0.2, 0.75, 1.0)
# The corners of each face, as `frustum.corners` numbers them.
_QUADS = {
    "left": (0, 3, 7, 4),
    "right": (1, 2, 6, 5),
    "top": (2, 3, 7, 6),
    "bottom": (0, 1, 5, 4),
    "near": (0, 1, 2, 3),
    "far": (4, 5, 6, 7),
}

_drawing = ExitStack()


def volume(scene: Scene) -> list[frustum.Vec3]:
    """Return the corners of what the wall objects enclose, or none if they enclose nothing."""
    found = objects.find(scene)
    try:
        planes = [objects.plane(found[face]) for face in frustum.FACES]
        near, far = np.reshape(frustum.corners(planes), (2, 4, 3))
    except (KeyError, ZeroDivisionError):  # damaged, while a problem keeps them from being mended
        return []
    # A negative margin makes opposite sides meet beyond the near wall. The volume starts there.
    gaps = [(plane.distance(near[1]), plane.distance(far[1])) for plane in (planes[0], planes[2])]
    start = max((a / (a - b) for a, b in gaps if a < 0 < b), default=0)
    return [tuple(corner) for corner in (*(near + (far - near) * start), *far)]


def _draw() -> None:
    context = bpy.context
    scene = context.scene
    wanted = scene.liminal64.walls.show_volume and context.space_data.overlay.show_overlays
    if not (wanted and query.has_walls(scene) and (corners := volume(scene))):
        return
    quads = {face: _QUADS[face] for face in _QUADS if query.is_up(scene.liminal64.walls, face)}
    sides = [quads[face] for face in frustum.FACES[:4] if face in quads]
    triangles = [each for a, b, c, d in sides for each in ((a, b, c), (a, c, d))]
    edges = {tuple(sorted(edge)) for quad in quads.values() for edge in pairwise((*quad, quad[0]))}
    gpu.state.blend_set("ALPHA")
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(False)

    # The tint shows where the sides cut the scenery.
    fill = gpu.shader.from_builtin("UNIFORM_COLOR")
    fill.uniform_float("color", (*_COLOR, 0.05))
    if triangles:
        batch_for_shader(fill, "TRIS", {"pos": corners}, indices=triangles).draw(fill)

    line = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    line.uniform_float("color", (*_COLOR, 0.9))
    line.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    line.uniform_float("lineWidth", 1.5 * context.preferences.system.pixel_size)
    if edges:
        batch_for_shader(line, "LINES", {"pos": corners}, indices=list(edges)).draw(line)

    gpu.state.depth_test_set("NONE")
    gpu.state.blend_set("NONE")


def register() -> None:
    handle = SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")
    _drawing.callback(SpaceView3D.draw_handler_remove, handle, "WINDOW")


def unregister() -> None:
    _drawing.close()
