"""The operator that opens the example game."""

import bpy
from bpy.types import Context, Event, Operator

from ..examples import showcase
from .pages import open_page


def _look_through_cameras(window: bpy.types.Window) -> None:
    for area in window.screen.areas:
        if area.type == "VIEW_3D":
            space = area.spaces.active
            space.region_3d.view_perspective, space.show_region_ui = "CAMERA", True
            space.shading.type, space.shading.color_type = "SOLID", "VERTEX"
            space.shading.light = "FLAT"  # the light is in the colours already


class LIMINAL64_OT_example_open(Operator):
    """Open a whole game with no code, as a new file, to play and to take apart"""

    bl_idname = "liminal64.example_open"
    bl_label = "Open Example Game"

    def invoke(self, context: Context, event: Event) -> set[str]:
        if not bpy.data.is_dirty:
            return self.execute(context)
        return context.window_manager.invoke_confirm(  # type: ignore[return-value]
            self,
            event,
            title="Open the example as a new file?",
            message="This file's unsaved changes will be lost.",
            confirm_text="Discard and Open",
            icon="WARNING",
        )

    def execute(self, _context: Context) -> set[str]:
        """The levels of a file are one game, so the example cannot join the user's own."""
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True, load_ui=False)
        window = bpy.context.window_manager.windows[0]
        with bpy.context.temp_override(window=window):
            showcase.build()
            open_page(bpy.context, "GAME")
            _look_through_cameras(window)  # which crashes Blender if the context has no window
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_example_open,)
