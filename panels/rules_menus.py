"""The menus of the Rules panel."""

from typing import Any

from bpy.types import Context, Menu

from ..addon.rules.catalog import EVENTS
from ..operators.rules import shown_owner


class LIMINAL64_MT_rule_add(Menu):
    """Add a rule, by the event that starts it"""

    bl_label = "Add Rule"

    def draw(self, context: Context) -> None:
        is_scene = shown_owner(context) == context.scene
        for event in EVENTS.values():
            if not (is_scene and event.needs_object):
                icon: Any = event.icon
                entry = self.layout.operator("liminal64.rule_add", text=event.label, icon=icon)
                entry.event = event.name


class LIMINAL64_MT_rule_copy(Menu):
    """Copy rules to the other selected objects"""

    bl_label = "Copy to Selected"

    def draw(self, context: Context) -> None:
        copy = "liminal64.rule_copy_to_selected"
        self.layout.operator(copy, icon="COPYDOWN")
        self.layout.operator(copy, text="Copy All Rules to Selected").use_all = True


CLASSES = (LIMINAL64_MT_rule_add, LIMINAL64_MT_rule_copy)
