"""Operators on the rules that the editor shows: the active object's, or the scene's."""

from collections.abc import Iterable
from itertools import filterfalse

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Object, Operator

from ..addon.library import why_locked
from ..addon.problems import LiminalError
from ..addon.rules import editing, variables
from ..addon.rules.catalog import ACTIONS, EVENTS
from ..addon.rules.editing import List
from ..addon.rules.settings import ACTION_ITEMS, EVENT_ITEMS
from ..addon.rules.variables import Owner
from .common import EditOperator, fail


def shown_owner(context: Context) -> Owner:
    """Return whose rules the editor shows. With no active object, it is the scene."""
    shows_object = context.window_manager.liminal64_rules_of == "OBJECT"
    return context.object if shows_object and context.object else context.scene


def shown_list(context: Context, noun: str) -> List | None:
    """Return the list of rules, or the active rule's conditions or actions, if there is one."""
    owner = shown_owner(context)
    if not len(variables.rules_of(owner)):
        return None
    rules = List(owner.liminal64, "rule")
    return rules if noun == "rule" else rules.active and List(rules.active, noun)


def _names(owners: Iterable[Owner]) -> str:
    return ", ".join(f'"{owner.name}"' for owner in owners)


class _ListOperator(EditOperator):
    bl_options = {"UNDO", "INTERNAL"}
    needs_object_mode = False
    noun = "rule"
    needs_item = True
    takes_item_out = False

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if reason := why_locked(shown_owner(context)):
            return reason
        shown = shown_list(context, cls.noun)
        if not shown:
            return "Choose a rule in the list" if cls.needs_item or cls.noun != "rule" else None
        if cls.needs_item and not shown.active:
            return f"Choose the {cls.noun} in the list"
        if cls.takes_item_out and shown.index < shown.fixed_count():
            return f"This {cls.noun} comes from a library. Change it there, or mute its rule"
        return None

    def shown(self, context: Context) -> List:
        return shown_list(context, self.noun) or List(shown_owner(context).liminal64, "rule")


class _Remove(_ListOperator):
    takes_item_out = True

    def execute(self, context: Context) -> set[str]:
        self.shown(context).remove()
        return {"FINISHED"}


class _Move(_ListOperator):
    takes_item_out = True

    direction: EnumProperty(
        name="Direction",
        description="Which way to move it",
        items=(("UP", "Up", "Run it earlier", 0), ("DOWN", "Down", "Run it later", 1)),
    )

    def execute(self, context: Context) -> set[str]:
        moved = self.shown(context).move(-1 if self.direction == "UP" else 1)
        return {"FINISHED" if moved else "CANCELLED"}


class _Duplicate(_ListOperator):
    def execute(self, context: Context) -> set[str]:
        self.shown(context).duplicate()
        return {"FINISHED"}


class LIMINAL64_OT_rule_add(_ListOperator):
    """Add a rule: when an event happens, if conditions hold, do actions"""

    bl_idname = "liminal64.rule_add"
    bl_label = "Add Rule"
    needs_item = False

    event: EnumProperty(name="When", description="What starts the rule", items=EVENT_ITEMS)

    @classmethod
    def description(cls, context: Context, properties: bpy.types.OperatorProperties) -> str:
        return EVENTS[properties.event].description

    def execute(self, context: Context) -> set[str]:
        rule = self.shown(context).add()
        rule.event = self.event
        if self.event in {"OCCUPIED", "EMPTIED"}:
            rule.visitor = "ANY"
        elif self.event == "BECOMES_TRUE":
            rule.conditions.add()
        return {"FINISHED"}


class LIMINAL64_OT_rule_remove(_Remove):
    """Remove the active rule"""

    bl_idname = "liminal64.rule_remove"
    bl_label = "Remove Rule"


class LIMINAL64_OT_rule_move(_Move):
    """Move the active rule. Those that one event starts run from the top down"""

    bl_idname = "liminal64.rule_move"
    bl_label = "Move Rule"


class LIMINAL64_OT_rule_duplicate(_Duplicate):
    """Add a copy of the active rule"""

    bl_idname = "liminal64.rule_duplicate"
    bl_label = "Duplicate Rule"


class LIMINAL64_OT_rule_copy_to_selected(_ListOperator):
    """Give each other selected object a copy, which names it where the rule names this one"""

    bl_idname = "liminal64.rule_copy_to_selected"
    bl_label = "Copy Rule to Selected"

    use_all: BoolProperty(
        name="All Rules",
        description="Copy every rule, and not only the active one",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        owner, shown = shown_owner(context), shown_list(context, "rule")
        if not isinstance(owner, Object):
            return "Only an object's rules can be copied to others"
        if not (shown and shown.active):
            return "Choose a rule in the list"
        others = [obj for obj in context.selected_objects if obj != owner]
        if all(map(why_locked, others)):
            return why_locked(others[0]) if others else "Select the others, then this object"
        return None

    def execute(self, context: Context) -> set[str]:
        shown = self.shown(context)
        others = [obj for obj in context.selected_objects if obj != context.object]
        for obj in filterfalse(why_locked, others):
            editing.copy_rules(list(shown.items) if self.use_all else [shown.active], obj)
        if linked := list(filter(why_locked, others)):
            self.report({"WARNING"}, f"Not copied to what comes from a library: {_names(linked)}")
        else:
            self.report({"INFO"}, f"Copied to {len(others)} object{'s' * (len(others) > 1)}")
        return {"FINISHED"}


class LIMINAL64_OT_rule_condition_add(_ListOperator):
    """Add a test of a variable, which must pass for the rule to run"""

    bl_idname = "liminal64.rule_condition_add"
    bl_label = "Add Condition"
    noun = "condition"
    needs_item = False

    def execute(self, context: Context) -> set[str]:
        self.shown(context).add()
        return {"FINISHED"}


class LIMINAL64_OT_rule_condition_remove(_Remove):
    """Remove the active condition"""

    bl_idname = "liminal64.rule_condition_remove"
    bl_label = "Remove Condition"
    noun = "condition"


class LIMINAL64_OT_rule_condition_move(_Move):
    """Move the active condition"""

    bl_idname = "liminal64.rule_condition_move"
    bl_label = "Move Condition"
    noun = "condition"


class LIMINAL64_OT_rule_condition_duplicate(_Duplicate):
    """Add a copy of the active condition"""

    bl_idname = "liminal64.rule_condition_duplicate"
    bl_label = "Duplicate Condition"
    noun = "condition"


class LIMINAL64_OT_rule_action_add(_ListOperator):
    """Add something for the rule to do"""

    bl_idname = "liminal64.rule_action_add"
    bl_label = "Add Action"
    noun = "action"
    needs_item = False

    type: EnumProperty(
        name="Action", description="What the action does", items=ACTION_ITEMS, default="SET"
    )

    @classmethod
    def description(cls, context: Context, properties: bpy.types.OperatorProperties) -> str:
        return ACTIONS[properties.type].description

    def execute(self, context: Context) -> set[str]:
        editing.add_action(self.shown(context), self.type)
        return {"FINISHED"}


class LIMINAL64_OT_rule_action_remove(_Remove):
    """Remove the active action"""

    bl_idname = "liminal64.rule_action_remove"
    bl_label = "Remove Action"
    noun = "action"


class LIMINAL64_OT_rule_action_move(_Move):
    """Move the active action. They run from the top down"""

    bl_idname = "liminal64.rule_action_move"
    bl_label = "Move Action"
    noun = "action"


class LIMINAL64_OT_rule_action_duplicate(_Duplicate):
    """Add a copy of the active action"""

    bl_idname = "liminal64.rule_action_duplicate"
    bl_label = "Duplicate Action"
    noun = "action"


class LIMINAL64_OT_rule_action_clear(_ListOperator):
    """Forget what was deleted, and leave this field empty"""

    bl_idname = "liminal64.rule_action_clear"
    bl_label = "Clear Field"
    noun = "action"

    field: EnumProperty(
        name="Field",
        description="Which of the active action's fields to clear",
        items=[(name, name.title(), "") for name in (*editing.POINTERS, "image", "level")],
    )

    def execute(self, context: Context) -> set[str]:
        setattr(self.shown(context).active, self.field, None)
        return {"FINISHED"}


class LIMINAL64_OT_variable_rename(EditOperator):
    """Rename a variable in every scene, object and text. A name that is taken joins the two"""

    bl_idname = "liminal64.variable_rename"
    bl_label = "Rename Variable"
    bl_options = {"UNDO"}
    needs_object_mode = False
    bl_property = "new_name"  # which the dialog opens for typing
    asks_which = True

    name: StringProperty(
        name="Variable",
        description="The variable to rename",
        search=lambda _operator, _context, _text: variables.names(),
        options={"SKIP_SAVE"},
    )
    new_name: StringProperty(name="New Name", description="What to call it", options={"SKIP_SAVE"})

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if any(variables.uses(variables.all_owners())) else "No rule has a variable"

    def invoke(self, context: Context, _event: Event) -> set[str]:
        self.asks_which = not self.name
        self.new_name = self.new_name or self.name
        title = self.bl_label if self.asks_which else f'Rename "{self.name}" Everywhere'
        manager = context.window_manager
        return set(manager.invoke_props_dialog(self, title=title, confirm_text="Rename"))

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        if self.asks_which:
            self.layout.prop(self, "name")
        self.layout.prop(self, "new_name")

    def execute(self, context: Context) -> set[str]:
        old, new = variables.canonical(self.name), variables.canonical(self.new_name)
        is_taken = new != old and new in variables.names()
        try:
            kept = variables.rename(old, new)
        except LiminalError as error:
            return fail(self, error)
        if kept and new != old:
            text = f'What comes from a library still says "{old}": {_names(kept)}'
            self.report({"WARNING"}, f"{text}. Rename it there too")
        elif is_taken:
            self.report({"INFO"}, f'"{old}" and "{new}" are one variable now')
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return {"FINISHED"}


CLASSES: tuple[type[Operator], ...] = (
    LIMINAL64_OT_rule_add,
    LIMINAL64_OT_rule_remove,
    LIMINAL64_OT_rule_move,
    LIMINAL64_OT_rule_duplicate,
    LIMINAL64_OT_rule_copy_to_selected,
    LIMINAL64_OT_rule_condition_add,
    LIMINAL64_OT_rule_condition_remove,
    LIMINAL64_OT_rule_condition_move,
    LIMINAL64_OT_rule_condition_duplicate,
    LIMINAL64_OT_rule_action_add,
    LIMINAL64_OT_rule_action_remove,
    LIMINAL64_OT_rule_action_move,
    LIMINAL64_OT_rule_action_duplicate,
    LIMINAL64_OT_rule_action_clear,
    LIMINAL64_OT_variable_rename,
)


def register() -> None:
    bpy.types.WindowManager.liminal64_rules_of = EnumProperty(
        name="Rules Of",
        description="Whose rules the editor shows",
        items=(
            ("OBJECT", "Object", "The active object's rules", 0),
            ("SCENE", "Scene", "The rules that belong to no object", 1),
        ),
        options=set(),
    )


def unregister() -> None:
    del bpy.types.WindowManager.liminal64_rules_of
