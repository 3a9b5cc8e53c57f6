"""Operators on the active object's constraint stack."""

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Object

from ..addon.constraints import stack
from ..addon.constraints.entries import Entry, entries_of, inherited_count, target_of
from ..addon.constraints.settings import TYPES
from ..addon.library import why_locked
from .common import EditOperator, fail


def active_entry(owner: Object) -> Entry | None:
    entries = entries_of(owner)
    if entries and 0 <= owner.liminal64.active_constraint < len(entries):
        return entries[owner.liminal64.active_constraint]
    return None


class _StackOperator(EditOperator):
    needs_object_mode = False

    @classmethod
    def stack_obstacle(cls, owner: Object) -> str | None:
        """Return why the operator cannot run on `owner`, if it cannot."""
        return None if active_entry(owner) else "Choose a constraint in the list"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        owner = context.object
        if not owner:
            return "Select an object"
        return why_locked(owner) or cls.stack_obstacle(owner)


class _ReorderOperator(_StackOperator):
    @classmethod
    def stack_obstacle(cls, owner: Object) -> str | None:
        if active_entry(owner) and owner.liminal64.active_constraint < inherited_count(owner):
            return "This constraint comes from the library. Mute it, or edit it there"
        return super().stack_obstacle(owner)


class LIMINAL64_OT_constraint_add(_StackOperator):
    """Add a constraint to the active object and every other selected one, except the target"""

    bl_idname = "liminal64.constraint_add"
    bl_label = "Add Constraint"

    type: EnumProperty(name="Type", description="What the objects follow, and how", items=TYPES)
    target: StringProperty(
        name="Target",
        description="Name of the object to follow. Empty is the parent, or Look At's camera",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def stack_obstacle(cls, owner: Object) -> None:
        return None

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "type")
        if self.type != "COPY_CAMERA":
            self.layout.prop_search(self, "target", context.scene, "objects")

    def execute(self, context: Context) -> set[str]:
        target: Object | None = None
        if self.target and self.type != "COPY_CAMERA":
            target = context.scene.objects.get(self.target) or bpy.data.objects.get(self.target)
            if not target:
                return fail(self, f'No object is named "{self.target}". Choose another target')
        chosen = dict.fromkeys((context.object, *context.selected_objects))
        owners = [obj for obj in chosen if obj != target and not why_locked(obj)]
        if not owners:
            return fail(self, f'"{self.target}" cannot follow itself. Choose another target')
        stack.add(owners, self.type, target)
        return {"FINISHED"}


class LIMINAL64_OT_constraint_remove(_ReorderOperator):
    """Remove the active constraint, which puts the object back where it would be without it"""

    bl_idname = "liminal64.constraint_remove"
    bl_label = "Remove Constraint"

    def execute(self, context: Context) -> set[str]:
        stack.remove(context.object, context.object.liminal64.active_constraint)
        return {"FINISHED"}


class LIMINAL64_OT_constraint_move(_ReorderOperator):
    """Move the active constraint in the stack. Where two set the same channel, the lower wins"""

    bl_idname = "liminal64.constraint_move"
    bl_label = "Move Constraint"

    direction: EnumProperty(
        name="Direction",
        description="Which way to move the constraint",
        items=(("UP", "Up", "Apply it earlier", 0), ("DOWN", "Down", "Apply it later", 1)),
    )

    def execute(self, context: Context) -> set[str]:
        settings = context.object.liminal64
        to = settings.active_constraint + (-1 if self.direction == "UP" else 1)
        if not inherited_count(context.object) <= to < len(settings.constraints):
            return {"CANCELLED"}
        stack.move(context.object, settings.active_constraint, to)
        return {"FINISHED"}


class LIMINAL64_OT_constraint_capture(_StackOperator):
    """Take the offset from where the object is while this constraint is muted"""

    bl_idname = "liminal64.constraint_capture"
    bl_label = "Capture Offset"

    @classmethod
    def stack_obstacle(cls, owner: Object) -> str | None:
        entry = active_entry(owner)
        if not entry or entry.type != "RELATIVE_OFFSET":
            return "Choose a Relative Offset in the list"
        return None if target_of(owner, entry) else "Choose a target, or give the object a parent"

    def execute(self, context: Context) -> set[str]:
        stack.capture_again(active_entry(context.object))
        return {"FINISHED"}


CLASSES = (
    LIMINAL64_OT_constraint_add,
    LIMINAL64_OT_constraint_remove,
    LIMINAL64_OT_constraint_move,
    LIMINAL64_OT_constraint_capture,
)
