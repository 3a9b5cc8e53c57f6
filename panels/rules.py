"""The Rules panel: the editor for the active object's rules and the scene's, and the variables."""

from collections.abc import Iterable
from typing import Any

from bpy.types import Context, Object, UILayout

from ..addon.library import why_locked
from ..addon.problems import Problem
from ..addon.rules import editing, mistakes, variables
from ..addon.rules.catalog import ACTIONS, EVENTS, VARIABLE_ICON
from ..addon.rules.editing import List
from ..addon.rules.level import Level
from ..addon.rules.mistakes import Mistake
from ..addon.rules.variables import rules_of
from ..operators.rules import shown_list, shown_owner
from .common import ObjectPanel, RulesPanel, draw_problems, draw_text
from .rules_lists import draw_list
from .sound import draw_sound

_VARIABLE: Any = VARIABLE_ICON
_FILTERS = {"tag", "min_size", "max_size"}
_MOST_RELATED = 6
_HEADING = 0.3  # the share of its row that "When" takes
# What an empty field stands for, where that is not the rule's own object.
_EMPTY = {
    ("SPAWN", "place"): "Where It Is",
    ("PUSH", "place"): "World",
    ("SET_GRAVITY", "place"): "World",
    ("WALK_TO", "place"): "Stop",
    ("CHECKPOINT", "place"): "The Player",
    ("LINK_PORTAL", "place"): "Nothing",
    ("CONSTRAIN", "place"): "The Visitor",
    ("GO_TO_LEVEL", "place"): "Its Start",
    ("NEW_GAME", "level"): "The First",
    ("SHOOT_PORTAL", "tag"): "Any",
}
_SCENES_TARGET = {"TELEPORT": "The Player", "PLAY_SOUND": "Everywhere", "STOP_SOUND": "Anything"}


def _worst(found: Iterable[Mistake]) -> str | None:
    return min((mistake.severity for mistake in found), default=None)  # ERROR sorts first


def _draw_mistakes(layout: UILayout, context: Context, found: Iterable[Mistake]) -> None:
    problems = (Problem(each.severity, each.text[0].upper() + each.text[1:]) for each in found)
    draw_problems(layout, context, problems)


def _draw_remedies(layout: UILayout, found: list[Mistake]) -> None:
    """Draw the commonest remedies, which would otherwise be on another page."""
    if any(mistakes.MAKE_TRIGGER in mistake.text for mistake in found):
        layout.operator("liminal64.part_add", text="Make It a Trigger").type = "TRIGGER"
    if any(mistakes.NO_PLAYER in mistake.text for mistake in found):
        layout.operator("liminal64.player_add", icon="ADD")


def _draw_buttons(layout: UILayout, prefix: str) -> UILayout:
    """Draw a list's buttons above it. Beside it, they would take room from the sentences."""
    row = layout.row(align=True)
    _draw_add_button(row, prefix)
    row.operator(f"liminal64.{prefix}_remove", text="", icon="REMOVE")
    row.operator(f"liminal64.{prefix}_move", text="", icon="TRIA_UP").direction = "UP"
    row.operator(f"liminal64.{prefix}_move", text="", icon="TRIA_DOWN").direction = "DOWN"
    row.operator(f"liminal64.{prefix}_duplicate", text="", icon="DUPLICATE")
    return row


def _draw_add_button(layout: UILayout, prefix: str) -> None:
    if prefix == "rule":
        layout.menu("LIMINAL64_MT_rule_add", icon="ADD")
    elif prefix == "rule_action":
        layout.operator_menu_enum("liminal64.rule_action_add", "type", text="Action", icon="ADD")
    else:
        layout.operator("liminal64.rule_condition_add", text="Condition", icon="ADD")


def _draw_event(layout: UILayout, rule: Any) -> None:
    header, body = layout.panel("LIMINAL64_when")
    header.use_property_split = False
    row = header.split(factor=_HEADING)
    row.label(text="When")
    row.prop(rule, "event", text="")
    if not body:
        return
    fields = EVENTS[rule.event].fields
    column = body.column()
    for field in (name for name in fields if name not in _FILTERS):
        column.prop(rule, field)
    flags = column.row()
    flags.use_property_split = False
    flags.prop(rule, "once", toggle=1)
    flags.prop(rule, "mute", toggle=1)
    if "visitor" in fields:
        header, body = body.panel("LIMINAL64_visitor_filter", default_closed=True)
        header.label(text="Visitor's Tag and Size")
        if body:
            body.prop(rule, "tag", placeholder="Any")
            sizes = body.column(align=True)
            sizes.prop(rule, "min_size")
            sizes.prop(rule, "max_size")


def _draw_test(layout: UILayout, item: Any) -> None:
    layout.prop(item, "variable", icon=_VARIABLE, placeholder="Name")
    layout.row().prop(item, "test", expand=True)
    layout.prop(item, "value")


def _placeholder(action: Any, field: str) -> str:
    owner = action.id_data
    if field != "target":
        return _EMPTY.get((action.type, field), "")
    if action.type == "CAMERA" and getattr(owner, "type", None) != "CAMERA":
        return "Usual View"
    if isinstance(owner, Object):
        return "Itself"
    return _SCENES_TARGET.get(action.type, "")


def _draw_field(layout: UILayout, action: Any, field: str) -> None:
    label = ACTIONS[action.type].labels.get(field)
    options: dict[str, Any] = {"text": label} if label else {}
    if field in {"text", "clip"}:  # the whole width, since these are long
        wide = layout.column()
        wide.use_property_split = False
        wide.prop(action, field, text="", placeholder=label or field.title())
    elif field == "variable":
        layout.prop(action, field, icon=_VARIABLE, placeholder="Name")
    elif field == "bone":
        if action.place and action.place.pose:
            layout.prop_search(action, field, action.place.data, "bones")
    elif field == "test":
        layout.row().prop(action, field, expand=True)
    elif getattr(action, f"{field}_name", "") and not getattr(action, field):
        row = layout.row(align=True)
        row.prop(action, field, placeholder="Deleted", **options)
        row.operator("liminal64.rule_action_clear", text="", icon="X").field = field
    elif field == "image":
        wide = layout.column()
        wide.use_property_split = False
        wide.template_ID(action, field, open="image.open")
    elif field == "sound":
        draw_sound(layout, action, field)
    else:
        layout.prop(action, field, placeholder=_placeholder(action, field), **options)


def _shown_fields(rule: Any, action: Any) -> list[str]:
    """Return the fields that matter, as the others stand."""
    idle = set(editing.POINTERS) - set(editing.pointers_of(action))
    if action.type == "GO_TO_LEVEL":
        idle.remove("place")
    if not (EVENTS[rule.event].has_visitor or action.use_visitor):
        idle.add("use_visitor")
    if action.type == "SHOW_IMAGE" and action.use_fill:
        idle.add("position")
    if action.type == "MUSIC" and not action.sound:
        idle.add("volume")
    if action.type == "CONSTRAIN" and action.constraint == "LOOK_AT":
        idle.add("use_rotation")
    return [field for field in ACTIONS[action.type].fields if field not in idle]


def _draw_part(layout: UILayout, context: Context, part: List, found: list[Mistake]) -> None:
    """Draw a rule's conditions or its actions."""
    rule, noun = part.holder, part.noun

    def found_at(index: int) -> list[Mistake]:
        return [each for each in found if (each.noun, each.position) == (noun, index)]

    header, layout = layout.panel(f"LIMINAL64_{noun}s")
    header.use_property_split = False
    row = header.split(factor=0.12)
    row.label(text="If" if noun == "condition" else "Do")
    (_draw_buttons if part.items else _draw_add_button)(row, f"rule_{noun}")
    if not (layout and part.items):
        return
    draw_list(layout, context, part, lambda index: _worst(found_at(index)))
    if item := part.active:
        column = layout.column()
        if noun == "action":
            column.prop(item, "type")
            for field in _shown_fields(rule, item):
                _draw_field(column, item, field)
        else:
            _draw_test(column, item)
            if len(part.items) > 1:
                column.prop(rule, "use_any")
        _draw_mistakes(layout, context, found_at(part.index))


def _draw_rules(layout: UILayout, context: Context, rules: List, level: Level) -> None:
    def found_at(index: int) -> list[Mistake]:
        return list(mistakes.of_rule(rules.items[index], index + 1, level))

    buttons = _draw_buttons(layout, "rule")
    if isinstance(rules.holder.id_data, Object):
        buttons.menu("LIMINAL64_MT_rule_copy", text="", icon="COPYDOWN")
    draw_list(layout, context, rules, lambda index: _worst(found_at(index)))
    if rule := rules.active:
        found = found_at(rules.index)
        _draw_event(layout, rule)
        # With no action yet, the button that adds one is the plainest remedy.
        own = [each for each in found if each.noun == "rule" and each != mistakes.NO_ACTION]
        _draw_mistakes(layout, context, own)
        _draw_remedies(layout, own)
        _draw_part(layout, context, List(rule, "condition"), found)
        _draw_part(layout, context, List(rule, "action"), found)


def _draw_related(layout: UILayout, obj: Object, level: Level) -> None:
    """Offer the objects whose rules concern `obj`, since a piece keeps its rules in one part."""
    related = [
        other
        for other in level.owners
        if other != obj
        and other in level.own_objects
        and (other.parent == obj or editing.acts_on(other, obj))
    ]
    if related:
        column = layout.column(align=True)
        column.label(text="Related Rules")
        for other in related[:_MOST_RELATED]:
            select = "liminal64.problem_select"
            button = column.operator(select, text=other.name, icon="OBJECT_DATA", translate=False)
            button.name = other.name_full
        if (rest := len(related) - _MOST_RELATED) > 0:
            column.label(text=f"And {rest} more")


class LIMINAL64_PT_rules(RulesPanel):
    bl_label = "Rules"
    bl_order = 1

    def draw_header_preset(self, context: Context) -> None:
        tabs = self.layout.row(align=True)
        tabs.emboss, tabs.ui_units_x = "NORMAL", 7.4
        if not context.object:
            tabs.label(text="of the Scene")
            return
        for value, whose in (("OBJECT", context.object), ("SCENE", context.scene)):
            text = f"{value.title()} ({len(rules_of(whose))})"
            tabs.prop_enum(context.window_manager, "liminal64_rules_of", value, text=text)

    def draw(self, context: Context) -> None:
        layout, owner = self.split_layout(), shown_owner(context)
        level = Level(context.scene, context.view_layer)
        if rules := shown_list(context, "rule"):
            _draw_rules(layout, context, rules, level)
            if reason := why_locked(owner):
                draw_text(layout, context, reason, "LIBRARY_DATA_DIRECT")
        else:
            _draw_add_button(layout, "rule")
        if isinstance(owner, Object):
            _draw_related(layout, owner, level)


class LIMINAL64_PT_object_rules(ObjectPanel):
    bl_label = "Rules"
    bl_order = 15

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return bool(rules_of(obj))

    def draw(self, context: Context) -> None:
        count = len(rules_of(context.object))
        text = f"Edit Its {count} Rules" if count > 1 else "Edit Its Rule"
        self.layout.prop_enum(context.window_manager, "liminal64_page", "RULES", text=text)


class LIMINAL64_PT_variables(RulesPanel):
    bl_label = "Variables"
    bl_order = 2

    def draw(self, context: Context) -> None:
        uses = list(variables.uses(variables.all_owners()))
        if not uses:
            text = "To make one, type its name in a condition or a Set Variable."
            draw_text(self.layout, context, text)
        are_set = {*variables.BUILT_IN, *(use.name for use in uses if use.sets)}
        column = self.layout.column(align=True)
        column.operator_context = "INVOKE_DEFAULT"
        for name in sorted({use.name for use in uses}, key=str.casefold):
            row = column.row()
            row.label(text=name, icon=_VARIABLE if name in are_set else "ERROR", translate=False)
            row.operator("liminal64.variable_rename", text="", icon="GREASEPENCIL").name = name


CLASSES = (LIMINAL64_PT_rules, LIMINAL64_PT_object_rules, LIMINAL64_PT_variables)
