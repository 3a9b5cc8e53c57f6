"""The Walls panel."""

from bpy.types import Context

from ..addon.walls import query, strays, waking
from .common import SidebarPanel, draw_problems


class LIMINAL64_PT_walls(SidebarPanel):
    bl_label = "Walls"
    bl_order = 30

    def draw(self, context: Context) -> None:
        layout, scene = self.split_layout(), context.scene
        settings = scene.liminal64.walls
        if query.has_walls(scene):
            layout.operator("liminal64.walls_remove", icon="X")
        else:
            layout.operator("liminal64.walls_add", icon="VIEW_CAMERA")
        draw_problems(
            layout, context, query.problems(scene) + strays.problems(scene, context.view_layer)
        )

        # The settings show without walls too, since a bad one keeps them from being added.
        layout.column(heading="Walls", align=True).prop(settings, "faces")
        layout.prop(settings, "margin")
        for distance in ("near", "far"):
            row = layout.row(heading=distance.title())
            row.prop(settings, f"use_{distance}", text="")
            value = row.row()
            value.active = getattr(settings, f"use_{distance}")
            value.prop(settings, distance, text="")
        column = layout.column(align=True)
        column.prop(settings, "friction")
        column.prop(settings, "restitution")
        layout.prop(settings, "show_volume")


class LIMINAL64_PT_walls_wake(SidebarPanel):
    bl_label = "Wake Bodies"
    bl_parent_id = "LIMINAL64_PT_walls"
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header(self, context: Context) -> None:
        self.layout.prop(context.scene.liminal64.walls, "wake", text="")

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64.walls
        layout.active = settings.wake
        layout.prop(settings, "wake_include")
        layout.prop(settings, "wake_exclude")
        if (body := context.object) and waking.is_active_body(body):
            layout.separator()
            layout.prop(body.liminal64, "tags", text="Body Tags")


class LIMINAL64_PT_walls_advanced(SidebarPanel):
    bl_label = "Advanced"
    bl_parent_id = "LIMINAL64_PT_walls"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64.walls
        layout.prop(settings, "prefix")
        layout.prop(settings, "tags")
        layout.prop(settings, "epsilon")


CLASSES = (LIMINAL64_PT_walls, LIMINAL64_PT_walls_wake, LIMINAL64_PT_walls_advanced)
