"""The Game panel, with the buttons that export and play, and the entry under File > Export."""

import bpy
from bpy.types import Context, Menu, UILayout

from ..addon import versions
from ..addon.levels import first_of
from ..addon.portals.query import is_portal
from ..exporters.launch import ways
from ..operators.preferences import ADD_ON, chosen
from ..operators.project import usual_way, ways_for
from ..operators.status import status
from .common import SidebarPanel, draw_problems, draw_text


def _draw_run(layout: UILayout, here: ways.Ways, way: ways.Way) -> None:
    row = layout.row(align=True)
    row.scale_y = 1.4
    row.enabled = not here.missing(way)
    row.operator("liminal64.run", icon="PLAY").on = way.target.upper()
    button = row.operator("liminal64.run", text="From View", icon="HIDE_OFF")
    button.on, button.from_view = way.target.upper(), True


def _draw_builds(layout: UILayout, here: ways.Ways) -> None:
    column = layout.column(align=True)
    row = column.row(align=True)
    for way, target, text in zip(
        ways.BUILDS.values(), ("ROM", "WEB"), ("Build ROM", "Build Web"), strict=True
    ):
        cell = row.row(align=True)
        cell.enabled = not here.missing(way)
        cell.operator("liminal64.build", text=text).target = target
    column.operator("export_scene.liminal64", icon="EXPORT").use_browser = False


def _draw_status(layout: UILayout, context: Context) -> None:
    if status.build:
        row = layout.row(align=True)
        row.progress(factor=status.build.progress, text="Building")
        row.operator("liminal64.build_cancel", text="", icon="X")
    elif status.message:
        box = layout.box()
        box.alert = status.failed
        for line in status.message.splitlines():
            draw_text(box, context, line)
        if status.result:
            button = box.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER")
            button.filepath = str(status.result.parent)


def _draw_obstacles(layout: UILayout, context: Context, here: ways.Ways, run: ways.Way) -> None:
    """Say why each button that is greyed out is so."""
    blocked = [way for way in (run, *ways.BUILDS.values()) if here.missing(way)]
    if not blocked:
        return
    box = layout.box()
    if here.own_code:
        draw_text(box, context, here.why_compiled("web"), "INFO")
    for way in blocked:
        draw_text(box, context, here.summary(way), "INFO")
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
        here, preferences = ways_for(context.scene), chosen()
        run = usual_way(context.scene)
        layout.operator_context = "INVOKE_DEFAULT"
        _draw_run(layout, here, run)
        if preferences:
            layout.prop(preferences, "run_on")
        layout.prop(first_of(context.scene).liminal64, "directory")
        _draw_builds(layout, here)
        _draw_status(layout, context)
        _draw_obstacles(layout, context, here, run)


class LIMINAL64_PT_game_settings(SidebarPanel):
    bl_label = "Settings"
    bl_parent_id = "LIMINAL64_PT_game"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        layout.prop(first_of(context.scene).liminal64, "title")
        for name in ("spare_objects", "history", "use_loop", "use_clear"):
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
