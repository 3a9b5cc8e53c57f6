"""The panels of a portal and of the scene's portal views, and the entry in the View menu."""

import bpy
from bpy.types import Context, Menu, UILayout

from ..addon.portals.effect import describe
from ..addon.portals.preview import live
from ..addon.portals.preview.viewport import why_not_previewed
from ..addon.portals.query import portal_problems
from ..addon.visibility import exported_objects
from .common import PartPanel, ScenePanel, draw_problems, draw_text


def _draw_preview_state(layout: UILayout, context: Context) -> None:
    if fault := live.fault_in(context):
        draw_text(layout.box(), context, fault, "ERROR")
    elif context.scene.liminal64.portals.use_preview and (reason := why_not_previewed(context)):
        draw_text(layout.box(), context, reason, "INFO")


class LIMINAL64_PT_portal(PartPanel):
    bl_label = "Portal"
    part = "PORTAL"

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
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
        row = column.row(align=True)
        row.operator("liminal64.portal_place", icon="SNAP_FACE")
        row.operator("liminal64.portal_snap", text="", icon="CURSOR")
        column.operator("liminal64.portal_jump", icon="ZOOM_SELECTED")
        row = column.row(align=True)
        row.operator("liminal64.portal_link", text="Link Two", icon="LINKED")
        row.operator("liminal64.portal_unlink", text="Unlink", icon="UNLINKED")
        _draw_preview_state(layout, context)


class LIMINAL64_PT_portal_views(ScenePanel):
    bl_label = "Portal Views"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 10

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
        _draw_preview_state(layout, context)
        if context.engine != "CYCLES":
            draw_text(layout, context, "Final renders see through portals only in Cycles", "INFO")


def _draw_walk_entry(menu: Menu, _context: Context) -> None:
    menu.layout.operator("liminal64.walk")


CLASSES = (LIMINAL64_PT_portal, LIMINAL64_PT_portal_views)


def register() -> None:
    bpy.types.VIEW3D_MT_view_navigation.append(_draw_walk_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_view_navigation.remove(_draw_walk_entry)
