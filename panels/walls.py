"""The Keep in Shot panel: walls round the camera's view."""

from typing import Any

from bpy.types import Context

from ..addon.walls import query, strays
from .common import ScenePanel, SidebarPanel, draw_problems, draw_text


class LIMINAL64_PT_walls(ScenePanel):
    bl_label = "Keep in Shot"
    bl_order = 20
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header(self, context: Context) -> None:
        is_on = query.has_walls(context.scene)
        icon: Any = "CHECKBOX_HLT" if is_on else "CHECKBOX_DEHLT"
        switch = "liminal64.walls_remove" if is_on else "liminal64.walls_add"
        self.layout.operator(switch, text="", icon=icon, emboss=False)

    def draw(self, context: Context) -> None:
        layout, scene = self.split_layout(), context.scene
        settings = scene.liminal64.walls
        if not query.has_walls(scene):
            draw_text(layout, context, "Unseen walls round the camera's view hold bodies in it.")
        draw_problems(
            layout, context, query.problems(scene) + strays.problems(scene, context.view_layer)
        )

        # The settings show without walls too, since a bad one keeps them from being added.
        layout.label(text="Walls")
        faces = layout.grid_flow(row_major=True, columns=2, align=True)
        faces.use_property_split = False
        faces.prop(settings, "faces")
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
