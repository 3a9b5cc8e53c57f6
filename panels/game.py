"""The Game panel, with the buttons that export and play, and the entry under File > Export."""

import bpy
from bpy.types import Context, Menu, UILayout

from ..addon import versions
from ..addon.portals.query import is_portal
from ..operators.preferences import ADD_ON, tools
from ..operators.status import status
from .common import SidebarPanel, draw_problems, draw_text


def _draw_missing_tools(layout: UILayout, context: Context) -> None:
    if missing := [tool.name for tool in (*tools().for_rom(), tools().ares) if not tool.path]:
        box = layout.box()
        draw_text(box, context, f"Not found: {', '.join(missing)}.", "INFO")
        box.operator("preferences.addon_show", text="Set Up", icon="PREFERENCES").module = ADD_ON


class LIMINAL64_PT_game(SidebarPanel):
    bl_label = "Game"
    bl_order = 0

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        draw_problems(layout, context, versions.problems(context.scene))
        if not any(map(is_portal, context.scene.objects)):
            row = layout.row()
            row.scale_y = 1.4
            row.operator("liminal64.starter_add", icon="HOME")
        layout.prop(context.scene.liminal64, "directory")

        column = layout.column(align=True)
        row = column.row(align=True)
        export = row.row(align=True)
        export.operator_context = "EXEC_DEFAULT"
        export.operator("export_scene.liminal64", text="Export", icon="EXPORT")
        row.operator_context = "INVOKE_DEFAULT"
        row.operator("liminal64.build", icon="DISK_DRIVE")
        row = column.row(align=True)
        row.scale_y = 1.4
        row.operator("liminal64.run", icon="PLAY").on = tools().usual_target().upper()
        row.operator_menu_enum("liminal64.run", "on", text="", icon="DOWNARROW_HLT")

        if status.build:
            row = layout.row(align=True)
            row.progress(factor=status.build.progress, text="Building")
            row.operator("liminal64.build_cancel", text="", icon="X")
        elif status.message:
            box = layout.box()
            box.alert = status.failed
            for line in status.message.splitlines():
                draw_text(box, context, line)
        _draw_missing_tools(layout, context)


class LIMINAL64_PT_game_settings(SidebarPanel):
    bl_label = "Settings"
    bl_parent_id = "LIMINAL64_PT_game"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        for name in ("title", "spare_objects", "history", "use_loop", "use_clear"):
            layout.prop(settings, name)


class LIMINAL64_PT_game_fog(SidebarPanel):
    bl_label = "Fog"
    bl_parent_id = "LIMINAL64_PT_game"
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header(self, context: Context) -> None:
        self.layout.prop(context.scene.liminal64, "use_fog", text="")

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        layout.active = settings.use_fog
        layout.prop(settings, "fog_color")
        layout.prop(settings, "fog_start")


def _export_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator("export_scene.liminal64", text="Liminal64 Project (N64)")


CLASSES = (LIMINAL64_PT_game, LIMINAL64_PT_game_settings, LIMINAL64_PT_game_fog)


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
