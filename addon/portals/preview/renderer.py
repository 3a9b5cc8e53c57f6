"""Draws a planned tree of views into offscreen buffers, deepest first."""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext

import bpy
import gpu
import numpy as np
from bpy.types import Region, SpaceView3D
from gpu.types import GPUOffScreen
from mathutils import Matrix

from ..geometry import Array, scale_of, without_scale
from .clipping import cut_at
from .composite import Picture, Style, display_color, draw_copy, draw_openings
from .plan import Rect, View, crop
from .projection import oblique
from .world import SceneWorld

_MAX_IDLE = 30  # pictures for which an unused buffer is kept

Decorator = Callable[[View, Array], None]
"""Draws more into a view that has openings, given its projection."""


def shading_fault(shading: str) -> str | None:
    """Say why this Blender cannot draw portal views with a type of viewport shading."""
    if shading in {"MATERIAL", "RENDERED"} and (4, 3) <= bpy.app.version < (4, 5):
        return (
            "EEVEE in Blender 4.3 and 4.4 cannot draw the view through a portal. "
            "Use Solid shading, or Blender 4.2, 4.5 or later"
        )
    return None


def _is_eevee(space: SpaceView3D) -> bool:
    return space.shading.type != "SOLID"


def _new_buffer(width: int, height: int) -> GPUOffScreen:
    """Making a buffer unbinds the viewport's, which would lose its portals for one redraw.

    So that one goes on Blender's stack. Its own context manager refuses to take it off again once
    another is bound, but any offscreen buffer will.
    """
    gpu.state.active_framebuffer_get().bind().__enter__()
    spare = GPUOffScreen(1, 1)
    try:
        return GPUOffScreen(width, height)
    finally:
        spare.unbind(restore=True)
        spare.free()


class Pool:
    """Offscreen buffers by size, each kept while pictures keep asking for it."""

    def __init__(self) -> None:
        self._buffers: dict[tuple[int, int, int], tuple[GPUOffScreen, int]] = {}
        self._picture = 0

    def __len__(self) -> int:
        return len(self._buffers)

    def get(self, width: int, height: int, index: int = 0) -> GPUOffScreen:
        key = (width, height, index)
        buffer = self._buffers[key][0] if key in self._buffers else _new_buffer(width, height)
        self._buffers[key] = (buffer, self._picture)
        return buffer

    def trim(self, max_idle: int) -> None:
        """Start a new picture, and free what the last `max_idle` pictures did not use."""
        self._picture += 1
        for key, (buffer, used) in list(self._buffers.items()):
            if self._picture - used > max_idle:
                buffer.free()
                del self._buffers[key]


class Renderer:
    """The buffers of one viewport, and the pictures that it last drew into them.

    Blender keeps a whole render engine with each buffer that it has drawn a scene into. So views
    take turns on a few such canvases, and each result is copied to a plain buffer.
    """

    def __init__(self) -> None:
        self.pictures: dict[View, Picture] = {}
        self._canvases = Pool()
        self._results = Pool()
        self._taken: dict[tuple[int, int], int] = defaultdict(int)
        self._screen = Rect(0, 0, 0, 0)

    @property
    def buffer_count(self) -> int:
        return len(self._canvases) + len(self._results)

    def free(self) -> None:
        self._start(max_idle=0)

    def render(
        self,
        root: View,
        world: SceneWorld,
        space: SpaceView3D,
        region: Region,
        decorate: Decorator | None = None,
    ) -> None:
        """Draw every view under `root` into `pictures`."""
        self._start(_MAX_IDLE if root.rect == self._screen else 0)
        self._screen = root.rect
        for view in reversed(list(root.descendants())):
            canvas, rect = self.draw(view, world, space, region, decorate)
            self._taken[rect[2:]] += 1
            result = self._results.get(*rect[2:], self._taken[rect[2:]])
            with result.bind():
                draw_copy(canvas.texture_color)
            self.pictures[view] = Picture(result.texture_color, rect)

    def draw(
        self,
        view: View,
        world: SceneWorld,
        space: SpaceView3D,
        region: Region,
        decorate: Decorator | None = None,
    ) -> tuple[GPUOffScreen, Rect]:
        """Draw one view with the pictures of its openings. Return the canvas and what it covers."""
        eevee = _is_eevee(space)
        rect = _covering(view.rect, self._screen, eevee) if view.depth else view.rect
        canvas = self._canvases.get(rect.width, rect.height)
        projection, skew = crop(rect, self._screen) @ view.projection, np.eye(4)
        if eevee and view.depth:
            plane = view.clip_plane @ without_scale(view.camera)
            projection, skew = oblique(projection, plane, scale_of(view.camera))
        depsgraph = world.depsgraph(view.frame)
        region_view = region.data or space.region_3d  # a region has no data until it is shown
        cut = cut_at(region_view, view.clip_plane) if view.depth and not eevee else nullcontext()
        with world.posed(view.frame, view.camera), cut:
            canvas.draw_view3d(
                depsgraph.scene,
                depsgraph.view_layer,
                space,
                region,
                Matrix((skew @ view.view_matrix).tolist()),
                Matrix((projection @ np.linalg.inv(skew)).tolist()),
                do_color_management=True,
            )
        if view.openings:
            flat = display_color(world.scene.liminal64.portals.color)
            with canvas.bind():
                draw_openings(view, rect, projection, self.pictures, flat, Style())
                if decorate:
                    decorate(view, projection)
        return canvas, rect

    def _start(self, max_idle: int) -> None:
        self.pictures.clear()
        self._taken.clear()
        self._canvases.trim(max_idle)
        self._results.trim(max_idle)


def _covering(rect: Rect, screen: Rect, eevee: bool) -> Rect:
    """Return the smallest of a few sizes of buffer that covers `rect`, centred on it.

    The sizes are the screen's, halved up to three times. EEVEE's buffers are so dear that it gets
    only three, all of the screen's shape.
    """
    x_halvings = min(int(math.log2(screen.width / rect.width)), 3)
    y_halvings = min(int(math.log2(screen.height / rect.height)), 3)
    if eevee:
        x_halvings = y_halvings = min(x_halvings, y_halvings, 2)
    width = math.ceil(screen.width / 2**x_halvings)
    height = math.ceil(screen.height / 2**y_halvings)
    return Rect(
        rect.x - (width - rect.width) // 2, rect.y - (height - rect.height) // 2, width, height
    )
