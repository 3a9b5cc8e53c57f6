"""Operators that give the active object a part or a rule, and take a part away."""

from typing import Any

from bpy.props import EnumProperty
from bpy.types import Context

from ..addon.library import why_locked
from ..addon.parts import PARTS, SURFACES, why_not
from ..addon.rules.editing import List
from .common import EditOperator, fail
from .pages import open_page


class _PartOperator(EditOperator):
    bl_options = {"UNDO", "INTERNAL"}

    type: EnumProperty(
        name="Part",
        description="Which part",
        items=[(name, part.label, "") for name, part in PARTS.items()],
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return why_locked(context.object) if context.object else "Select an object"


class LIMINAL64_OT_part_add(_PartOperator):
    """Give the active object a part in the game"""

    bl_idname = "liminal64.part_add"
    bl_label = "Add Part"

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        part = PARTS[properties.type]
        reason = context.object and why_not(context.object, part)
        return f"Make the active object {part.purpose}" + f".\n{reason}" * bool(reason)

    def execute(self, context: Context) -> set[str]:
        if reason := why_not(context.object, PARTS[self.type]):
            return fail(self, reason)
        PARTS[self.type].switch(context.object, True)
        return {"FINISHED"}


class LIMINAL64_OT_part_remove(_PartOperator):
    """Make this an ordinary object again"""

    bl_idname = "liminal64.part_remove"
    bl_label = "Remove Part"

    def execute(self, context: Context) -> set[str]:
        if not PARTS[self.type].is_on(context.object):
            return {"CANCELLED"}
        PARTS[self.type].switch(context.object, False)
        return {"FINISHED"}


class LIMINAL64_OT_object_rule_add(EditOperator):
    """Give the active object a rule with the event that suits it, and open that in Rules"""

    bl_idname = "liminal64.object_rule_add"
    bl_label = "Add Rule"
    bl_options = {"UNDO", "INTERNAL"}
    needs_object_mode = False

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return _PartOperator.obstacle(context)

    def execute(self, context: Context) -> set[str]:
        obj = context.object
        plain = "USE" if obj.type in SURFACES else "START"
        event = next((part.event for part in PARTS.values() if part.is_on(obj)), plain)
        List(obj.liminal64, "rule").add().event = event
        open_page(context, "RULES")
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_object_rule_add, LIMINAL64_OT_part_add, LIMINAL64_OT_part_remove)
