"""The Game page: something to start from, building, and code. And the entry under File > Export."""

import bpy
from bpy.types import Context, Menu, UILayout

from ..addon.levels import first_of
from ..exporters.launch import ways
from ..operators.preferences import ADD_ON
from ..operators.project import is_homeless, path_of, usual_way, ways_for
from ..operators.status import status
from .common import GamePanel, draw_text


def _draw_builds(layout: UILayout, context: Context, here: ways.Ways) -> None:
    if is_homeless(path_of(context.scene)):
        draw_text(layout, context, "The game is built beside its file.", "INFO")
        layout.operator("wm.save_mainfile", text="Save the File First", icon="FILE_TICK")
        return
    row = layout.row(align=True)
    row.scale_y = 1.3
    for way, target, text in zip(
        ways.BUILDS.values(), ("ROM", "WEB"), ("Build ROM", "Build Web"), strict=True
    ):
        cell = row.row(align=True)
        cell.enabled = not here.missing(way)
        cell.operator("liminal64.build", text=text).target = target


def _draw_result(layout: UILayout, context: Context) -> None:
    if status.message and not status.failed:
        box = layout.box()
        draw_text(box, context, status.message)
        if status.result:
            button = box.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER")
            button.filepath = str(status.result.parent)


def _draw_obstacles(layout: UILayout, context: Context, here: ways.Ways) -> None:
    """Say why each button that is greyed out is so."""
    wanted = (usual_way(context.scene), *ways.BUILDS.values())
    blocked = [way for way in wanted if here.missing(way)]
    if not blocked:
        return
    box = layout.box()
    if here.own_code:
        draw_text(box, context, here.why_compiled("web"), "INFO")
    for way in blocked:
        draw_text(box, context, here.summary(way), "INFO")
    box.operator("preferences.addon_show", text="Set Up", icon="PREFERENCES").module = ADD_ON


class LIMINAL64_PT_start(GamePanel):
    bl_label = "Start"
    bl_order = 1

    def draw(self, _context: Context) -> None:
        column = self.layout.column(align=True)
        column.operator_context = "INVOKE_DEFAULT"
        column.operator("liminal64.starter_add", icon="HOME")
        column.operator("liminal64.example_open", icon="FILE_BLEND")


class LIMINAL64_PT_game(GamePanel):
    bl_label = "Build"
    bl_order = 2

    def draw(self, context: Context) -> None:
        layout, here = self.split_layout(), ways_for(context.scene)
        settings = first_of(context.scene).liminal64
        layout.operator_context = "INVOKE_DEFAULT"
        layout.prop(settings, "title", placeholder="The File's Name")
        layout.prop(settings, "directory")
        _draw_builds(layout, context, here)
        _draw_result(layout, context)
        _draw_obstacles(layout, context, here)


class LIMINAL64_PT_code(GamePanel):
    bl_label = "Code"
    bl_order = 90

    def draw(self, _context: Context) -> None:
        column = self.layout.column(align=True)
        column.operator_context = "INVOKE_DEFAULT"
        column.operator("export_scene.liminal64", icon="EXPORT").use_browser = False
        column.operator("liminal64.code_open", icon="TEXT")


def _export_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator("export_scene.liminal64", text="Liminal64 Project (N64)")


CLASSES = (LIMINAL64_PT_start, LIMINAL64_PT_game, LIMINAL64_PT_code)


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
