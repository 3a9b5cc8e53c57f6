"""The Portals panel, and the entries in the Add and View menus."""

import bpy
from bpy.types import Context, Menu

from ..addon.physics import player_of
from ..addon.portals.effect import describe
from ..addon.portals.pairing import OBJECT_TYPES
from ..addon.portals.preview import live
from ..addon.portals.preview.viewport import why_not_previewed
from ..addon.portals.query import is_portal, portal_problems
from ..addon.visibility import exported_objects
from .common import SidebarPanel, draw_problems, draw_text


class LIMINAL64_PT_portals(SidebarPanel):
    bl_label = "Portals"
    bl_order = 10

    def draw(self, context: Context) -> None:
        layout = self.layout
        column = layout.column(align=True)
        column.operator("liminal64.portal_pair_add", text="Add Pair", icon="ADD")
        row = column.row(align=True)
        row.operator("liminal64.portal_link", text="Link", icon="LINKED")
        row.operator("liminal64.portal_unlink", text="Unlink", icon="UNLINKED")

        row = layout.row(align=True)
        row.scale_y = 1.3
        row.operator("liminal64.walk", text="Walk", icon="VIEW_PERSPECTIVE")
        if player_of(context.view_layer):
            row.operator("liminal64.walk", text="From Player", icon="USER").start = "PLAYER"
        if fault := live.fault_in(context):
            draw_text(layout.box(), context, fault, "ERROR")
        elif context.scene.liminal64.portals.use_preview and (reason := why_not_previewed(context)):
            draw_text(layout.box(), context, reason, "INFO")


class LIMINAL64_PT_portal(SidebarPanel):
    bl_label = "Portal"
    bl_parent_id = "LIMINAL64_PT_portals"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and context.object.type in OBJECT_TYPES

    def draw_header(self, context: Context) -> None:
        self.layout.prop(context.object.liminal64.portal, "enabled", text="")

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
        if not is_portal(obj):
            return
        settings = obj.liminal64.portal
        if effect := describe(obj, context.scene.gravity):
            draw_text(layout.box(), context, effect, "FORWARD")
        exported = exported_objects(context.view_layer)
        draw_problems(layout, context, portal_problems(obj, context.scene, exported))

        layout.prop(settings, "partner")
        layout.prop(settings, "shape")
        size = layout.column(align=True)
        size.prop(settings, "width")
        size.prop(settings, "height")
        layout.prop(settings, "direction")
        layout.prop(settings, "time_offset")
        layout.prop(settings, "carry_gravity")
        if settings.time_offset:
            note = "Simulations must be cached to show at another time. Cycles shows the present"
            draw_text(layout, context, note, "INFO")
        column = layout.column(align=True)
        column.operator("liminal64.portal_snap", text="Snap to Face", icon="SNAP_FACE")
        column.operator("liminal64.portal_jump", icon="ZOOM_SELECTED")


class LIMINAL64_PT_portal_views(SidebarPanel):
    bl_label = "Views"
    bl_parent_id = "LIMINAL64_PT_portals"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64.portals
        column = layout.column(align=True)
        column.prop(settings, "depth")
        column.prop(settings, "views")
        layout.prop(settings, "color")
        layout.separator()
        layout.prop(settings, "use_preview")
        preview = layout.column()
        preview.active = settings.use_preview
        preview.prop(settings, "use_console_resolution")
        row = preview.row()
        row.active = not settings.use_console_resolution
        row.prop(settings, "resolution")
        if context.engine != "CYCLES":
            draw_text(layout, context, "Final renders see through portals only in Cycles", "INFO")


def _draw_add_entry(menu: Menu, _context: Context) -> None:
    menu.layout.separator()
    menu.layout.operator_context = "INVOKE_REGION_WIN"
    menu.layout.operator("liminal64.portal_pair_add", text="Portal Pair", icon="MOD_MIRROR")


def _draw_walk_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator("liminal64.walk")


CLASSES = (LIMINAL64_PT_portals, LIMINAL64_PT_portal, LIMINAL64_PT_portal_views)


def register() -> None:
    bpy.types.VIEW3D_MT_add.append(_draw_add_entry)
    bpy.types.VIEW3D_MT_view_navigation.append(_draw_walk_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_view_navigation.remove(_draw_walk_entry)
    bpy.types.VIEW3D_MT_add.remove(_draw_add_entry)
