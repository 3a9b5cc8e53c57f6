"""The Object panel: how game code finds the active object."""

from bpy.types import Context

from .common import SidebarPanel


class LIMINAL64_PT_object(SidebarPanel):
    bl_label = "Object"
    bl_order = 50

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        layout.prop(context.object.liminal64, "tags")
        layout.prop(context.object, "hide_render", text="Starts Hidden", toggle=0, icon="NONE")


CLASSES = (LIMINAL64_PT_object,)
