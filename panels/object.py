"""The top of the Object page: the Add menu, and the settings that every object has."""

from bpy.types import Context, Object

from ..addon.parts import PARTS, SURFACES
from .common import SidebarPanel, draw_text


def _has_collision(obj: Object) -> bool:
    """Say whether the setting matters, and no part's panel stands for it."""
    if any(PARTS[name].is_on(obj) for name in ("PORTAL", "PLAYER", "TRIGGER")):
        return False
    return obj.type in {*SURFACES, "EMPTY"}


class LIMINAL64_PT_object(SidebarPanel):
    page = "OBJECT"
    bl_label = "Object"
    bl_options = {"HIDE_HEADER"}
    bl_order = 1

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
        row = layout.split(factor=0.65)
        if obj:
            row.label(text=obj.name, icon="OBJECT_DATA", translate=False)
        else:
            row.label(text="No Active Object")
        row.menu("LIMINAL64_MT_add", icon="ADD")
        if not obj:
            draw_text(layout, context, "Click an object to see what it is in the game.")
            return
        column = layout.column()
        column.prop(obj.liminal64, "tags")
        if _has_collision(obj):
            column.prop(obj.liminal64.physics, "collision")
        column.prop(obj, "hide_render", text="Starts Hidden", toggle=0, icon="NONE")


CLASSES = (LIMINAL64_PT_object,)
