"""The top of the Object page: the Add menu, and the settings that every object has."""

from bpy.types import Context, Object

from ..addon.parts import PARTS, SURFACES
from .common import SidebarPanel, draw_text

_LONGEST_NAME = 19  # letters that fit beside the menu


def _has_collision(obj: Object) -> bool:
    """Say whether the setting matters, and no part's panel stands for it."""
    if any(PARTS[name].is_on(obj) for name in ("PORTAL", "PLAYER", "TRIGGER")):
        return False
    return obj.type in {*SURFACES, "EMPTY", "ARMATURE"}


class LIMINAL64_PT_object(SidebarPanel):
    page = "OBJECT"
    bl_label = ""
    bl_order = 1

    def draw_header(self, context: Context) -> None:
        name = context.object.name if context.object else "No Active Object"
        if len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 1]}…"
        self.layout.label(text=name, translate=False)

    def draw_header_preset(self, _context: Context) -> None:
        row = self.layout.row()
        row.emboss = "NORMAL"  # which a header denies to a plain menu
        row.operator("wm.call_menu", text="Add", icon="ADD").name = "LIMINAL64_MT_add"

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
        if not obj:
            draw_text(layout, context, "Click an object to see what it is in the game.")
            return
        column = layout.column()
        column.prop(obj.liminal64, "tags")
        if _has_collision(obj):
            column.prop(obj.liminal64.physics, "collision")
        column.prop(obj, "hide_render", text="Starts Hidden", toggle=0, icon="NONE")


CLASSES = (LIMINAL64_PT_object,)
