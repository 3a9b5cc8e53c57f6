"""The Constraints panel: the active object's stack."""

from typing import Any

from bpy.types import Context, Object, UILayout, UIList

from ..addon.constraints.entries import Entry, entries_of, look_axes, target_of, uses_camera
from ..addon.constraints.graph import problems_of
from ..addon.constraints.offsets import CHANNELS
from ..operators.constraints import active_entry
from .common import ObjectPanel, SidebarPanel, draw_problems


def _summary(owner: Object, entry: Entry) -> tuple[str, bool]:
    """Return the name of what the entry follows, and whether that is there to follow."""
    if uses_camera(entry):
        return "Active Camera", True
    if target := target_of(owner, entry):
        return target.name if entry.target else f"{target.name} (parent)", True
    return f"{entry.target_name} (deleted)" if entry.target_name else "No Target", False


def _draw_entry(layout: UILayout, entry: Entry) -> None:
    looks = entry.type == "LOOK_AT"
    if entry.type != "COPY_CAMERA":
        empty = "Deleted" if entry.target_name else "Camera" if looks else "Parent"
        layout.prop(entry, "target", placeholder=empty)
    target = None if uses_camera(entry) else target_of(entry.id_data, entry)
    if target and target.pose:
        layout.prop_search(entry, "bone", target.data, "bones")
    if looks:
        layout.prop(entry, "track_axis")
        up = "XYZ"[look_axes(entry)[2]]
        layout.prop(entry, "up_axis", text="Up" if up == entry.up_axis else f"Up (uses {up})")
        layout.prop(entry, "use_upright")
    else:
        flags = layout.column(heading="Follow", align=True)
        for channel in CHANNELS:
            flags.prop(entry, f"use_{channel}")


class LIMINAL64_UL_constraints(UIList):
    def draw_item(
        self,
        context: Context,
        layout: UILayout,
        settings: Any,
        entry: Entry,
        icon: int,
        active_data: Any,
        active_property: str,
    ) -> None:
        text, found = _summary(settings.id_data, entry)
        label = layout.row()
        label.active = not entry.mute
        label.alert = not found and not entry.mute
        icon = layout.enum_item_icon(entry, "type", entry.type)
        label.label(text=text, icon_value=icon, translate=False)
        layout.prop(
            entry, "mute", text="", icon="HIDE_ON" if entry.mute else "HIDE_OFF", emboss=False
        )

    def draw_filter(self, context: Context, layout: UILayout) -> None:
        """Offer no sorting: the order of a stack is its meaning."""


class LIMINAL64_PT_constraints(ObjectPanel):
    bl_label = "Constraints"
    bl_order = 20

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return bool(entries_of(obj))

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        owner = context.object
        row = layout.row()
        settings = owner.liminal64
        row.template_list(
            "LIMINAL64_UL_constraints",
            "",
            settings,
            "constraints",
            settings,
            "active_constraint",
            rows=3,
        )
        buttons = row.column(align=True)
        buttons.operator_menu_enum("liminal64.constraint_add", "type", text="", icon="ADD")
        buttons.operator("liminal64.constraint_remove", text="", icon="REMOVE")
        buttons.separator()
        buttons.operator("liminal64.constraint_move", text="", icon="TRIA_UP").direction = "UP"
        buttons.operator("liminal64.constraint_move", text="", icon="TRIA_DOWN").direction = "DOWN"

        if entry := active_entry(owner):
            body = layout.column()
            body.active = not entry.mute
            body.prop(entry, "type")
            _draw_entry(body, entry)
        draw_problems(layout, context, problems_of(owner, context.scene, context.view_layer))


class LIMINAL64_PT_constraint_offset(SidebarPanel):
    bl_label = "Offset"
    bl_parent_id = "LIMINAL64_PT_constraints"

    @classmethod
    def applies(cls, context: Context) -> bool:
        entry = context.object and active_entry(context.object)
        return bool(entry) and entry.type == "RELATIVE_OFFSET"

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        entry = active_entry(context.object)
        for channel in CHANNELS:
            if getattr(entry, f"use_{channel}"):
                layout.prop(entry, f"offset_{channel}")
        layout.operator("liminal64.constraint_capture", icon="PIVOT_CURSOR")


CLASSES = (LIMINAL64_UL_constraints, LIMINAL64_PT_constraints, LIMINAL64_PT_constraint_offset)
