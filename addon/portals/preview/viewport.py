"""The portals of one 3D viewport: their views, and their lines in the overlay."""

from typing import cast

import numpy as np
from bpy.types import Context, Object, SpaceView3D
from bpy_extras.view3d_utils import location_3d_to_region_2d

from . import clipping, other_time, overlay
from .composite import Style, display_color, draw_openings
from .plan import Rect, View, plan_views
from .renderer import Renderer, shading_fault
from .world import SceneWorld, keyed_out

# Blender turns what is drawn over a viewport into display colours with this power, not with sRGB.
_GAMMA = 2.2
_CONSOLE_ROWS = 240


def why_not_previewed(context: Context) -> str | None:
    """Say why the viewport's shading rules the preview out."""
    shading = context.space_data.shading
    if shading.type == "WIREFRAME" or (shading.type == "SOLID" and shading.show_xray):
        return "Wireframe and X-Ray show only the outlines of portals"
    if shading.type == "RENDERED" and "EEVEE" not in context.scene.render.engine:
        return "The render engine draws this view, and only Cycles sees through portals by itself"
    if shading.type != "SOLID" and not context.space_data.overlay.show_overlays:
        return "EEVEE shows portals only while Overlays are on. Their parts can all be off"
    return None


class Viewport:
    def __init__(self) -> None:
        self.renderer = Renderer()
        self.root: View | None = None
        self.size = 1.0
        """How many times its normal size the viewer is."""
        self.fault: str | None = None
        """Why the portals show a flat colour."""
        self._style = Style()
        self._strokes: list[overlay.Stroke] = []

    def update(self, context: Context) -> None:
        """Draw the views through portals offscreen. Blender allows that only in POST_PIXEL."""
        self.root, self.fault = None, None
        if context.scene.liminal64.portals.use_preview and not why_not_previewed(context):
            self.fault = shading_fault(context.space_data.shading.type)
            try:
                self._render(context)
            except RuntimeError as error:
                self.fault = f"The graphics card cannot draw the views: {error}. Lower Resolution"
                self.renderer.free()
        else:
            self.renderer.free()
        self._strokes = overlay.strokes(context)

    def paint(self, context: Context) -> None:
        """Draw the result of `update` into the viewport."""
        if self.root:
            flat = display_color(context.scene.liminal64.portals.color)
            root, pictures = self.root, self.renderer.pictures
            draw_openings(root, root.rect, root.projection, pictures, flat, self._style)
        view = context.region_data
        overlay.draw(self._strokes, view.view_matrix, view.window_matrix)

    def settle(self) -> None:
        """Paint from now on before Blender does, which then darkens the passepartout itself."""
        self._style = Style(_GAMMA, self._style.blocky)

    def _render(self, context: Context) -> None:
        space = cast(SpaceView3D, context.space_data)
        region, view = context.region, context.region_data
        settings = context.scene.liminal64.portals

        def hidden(obj: Object) -> bool:
            return keyed_out(obj) or bool(space.local_view and not obj.local_view_get(space))

        world = SceneWorld(context.view_layer.depsgraph, hidden)
        frame, outside = _camera_frame(context)
        scale = settings.resolution / 100
        if settings.use_console_resolution:
            rows = (frame[3] - frame[1]) / 2 * region.height
            scale = min(1.0, _CONSOLE_ROWS / max(rows, 1))
        screen = Rect(
            0, 0, *(max(1, round(side * scale)) for side in (region.width, region.height))
        )
        camera = np.linalg.inv(np.array(view.view_matrix, float)) @ np.diag([self.size] * 3 + [1])
        self.root = View(camera, np.array(view.window_matrix, float), world.now, screen)
        self._style = Style(_GAMMA, settings.use_console_resolution, frame, outside)

        budget = 0 if self.fault or not clipping.is_ready(space, view) else settings.views
        plan_views(self.root, world, settings.depth, budget)
        self.renderer.render(self.root, world, space, region, overlay.rim_painter(context))
        timed = any(opening.portal.time_offset for opening in self.root.openings)
        if timed and not self.fault and not other_time.is_possible():
            self.fault = (
                "Time portals show a flat colour during a render, or while a viewport runs Cycles"
            )


def _camera_frame(context: Context) -> tuple[tuple[float, ...], float]:
    """Return the camera's frame in clip space, and how much light its passepartout lets through."""
    region, view, camera = context.region, context.region_data, context.space_data.camera
    if view.view_perspective != "CAMERA" or not camera or camera.type != "CAMERA":
        return (-1.0, -1.0, 1.0, 1.0), 1.0
    matrix = camera.matrix_world.normalized()
    corners = [
        location_3d_to_region_2d(region, view, matrix @ corner, default=(0, 0))
        for corner in camera.data.view_frame(scene=context.scene)
    ]
    clip = np.array(corners) / (region.width, region.height) * 2 - 1
    darkened = camera.data.show_passepartout and context.space_data.overlay.show_overlays
    return (*clip.min(axis=0), *clip.max(axis=0)), 1 - camera.data.passepartout_alpha * darkened
