"""What is wrong with one rule.

An error is something that the game could not carry out. A warning is a rule that would never run
or do nothing, unless C code steps in.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from bpy.types import Object

from ..constraints.entries import lacks_bone
from ..parts import SURFACES
from ..physics import is_dynamic
from ..portals.query import is_portal
from ..sound import speakers_within
from . import destinations, variables
from .catalog import ACTIONS, EVENTS
from .editing import pointers_of
from .level import Level, nearest, occasion
from .variables import canonical

Severity = Literal["ERROR", "WARNING"]
Found = Iterator[tuple[Severity, str]]

NO_PLAYER = "the scene has no player. Choose Add > N64 > Player"
MAKE_TRIGGER = "Choose Object > Add > Trigger"
_TRIGGER_EVENTS = {"ENTER", "LEAVE", "OCCUPIED", "EMPTIED"}
_HAND_EVENTS = {"USE", "PICK_UP", "DROP"}
_PLAYER_ACTIONS = {"CHECKPOINT", "RESPAWN", "FREEZE", "UNFREEZE", "SHOOT_PORTAL"}
_PORTAL_ACTIONS = {"OPEN_PORTAL", "CLOSE_PORTAL", "LINK_PORTAL", "SHOOT_PORTAL"}
_FILES = ("image", "sound")
_JOINS = {"LINK_PORTAL", "CONSTRAIN", "WALK_TO"}
_TYPO_LIKENESS = 0.75  # braces are often meant as text, so only a very near name is offered
_PASSES = {
    "EQUAL": int.__eq__,
    "NOT_EQUAL": int.__ne__,
    "LESS": int.__lt__,
    "AT_LEAST": int.__ge__,
}


class Mistake(NamedTuple):
    severity: Severity
    text: str
    """What is wrong and the remedy, with no capital, to follow the name of the rule."""
    noun: str = "rule"
    """Or "condition" or "action", if it is in one of those."""
    position: int = 0
    """Which condition or action it is in, from 0."""


NO_ACTION = Mistake("WARNING", "it has no action. Add one, or remove the rule")


def of_rule(rule: Any, number: int, level: Level) -> Iterator[Mistake]:
    """Yield the mistakes of the rule that has `number` in its list, from 1. Muted, it has none."""
    if rule.mute:
        return
    for found in (*_of_event(rule, level), *_of_conditions(rule), *_of_order(rule, number, level)):
        yield Mistake(*found)
    for index, condition in enumerate(rule.conditions):
        for found in _of_variable(condition, level, is_read=True):
            yield Mistake(*found, "condition", index)
    for index, action in enumerate(rule.actions):
        for found in _of_action(rule, action, level):
            yield Mistake(*found, "action", index)
    if not rule.actions:
        yield NO_ACTION


def _is_body(obj: Object) -> bool:
    """Say whether physics may move `obj`. One whose Animated box is keyed is let go later."""
    body = obj.rigid_body
    may_be_let_go = body and body.type == "ACTIVE" and obj.animation_data
    return bool(is_dynamic(obj) or may_be_let_go or obj.liminal64.player.enabled)


def _is_solid(obj: Object) -> bool:
    """Say whether `obj` can be touched, or a child, which passes the event on."""
    has_surface = obj.type in SURFACES or obj.is_instancer
    collides = obj.liminal64.physics.collision in {"AUTO", "ALWAYS"} and not is_portal(obj)
    return _is_body(obj) or (has_surface and collides) or any(map(_is_solid, obj.children))


def _unsuited(event: str, obj: Object, level: Level) -> str | None:
    """Say why `event` cannot happen to `obj`."""
    name = f'"{obj.name}"'
    if event in _TRIGGER_EVENTS:
        if is_portal(obj):
            return f"{name} is a portal, and no trigger. Choose the event Cross"
        if _is_body(obj):
            return f"{name} is a body, and no trigger. Choose the event Touch"
        if obj.liminal64.physics.collision != "TRIGGER":
            return f"{name} is no trigger. {MAKE_TRIGGER}, or the event Touch"
        if obj.type not in {*SURFACES, "EMPTY"}:
            return f"{name} has no volume to be a trigger. Move the rule to a mesh or an empty"
    elif event == "CROSS" and not is_portal(obj):
        return f"{name} is no portal. Move the rule to a portal, or choose the event Enter"
    elif event in {"PICK_UP", "DROP"} and not _is_body(obj):
        return f"{name} is no body. Choose Object > Add > Rigid Body, or the event Use"
    elif event in {"TOUCH", "USE"} and not _is_solid(obj):
        return f"{name} is not solid. Move the rule to a solid mesh, or choose the event Enter"
    elif event == "CLIP_END" and obj not in level.clip_players:
        return f"no rule plays a clip on {name}. Add a Play Clip, unless C code plays one"
    return None


def _of_event(rule: Any, level: Level) -> Found:
    owner, event = rule.id_data, EVENTS[rule.event]
    if not isinstance(owner, Object):
        if event.needs_object:
            text = f"{event.label} happens to an object, and the scene is none"
            yield "ERROR", f"{text}. Give the rule to an object, or choose another event"
            return
    elif reason := _unsuited(event.name, owner, level):
        yield "WARNING", f"it never runs, since {reason}"
    takes_visitors = "visitor" in event.fields
    needs_player = event.name in _HAND_EVENTS or (takes_visitors and rule.visitor == "PLAYER")
    if needs_player and not level.has_player:
        yield "WARNING", f"it never runs, since {NO_PLAYER}"
    if takes_visitors:
        yield from _of_tag(rule.tag, level)
        if rule.min_size > rule.max_size:
            yield "WARNING", "it never runs, since Min Size is above Max Size. Swap them"


def _can_all_hold(conditions: list[Any]) -> bool:
    """Say whether one value passes all the tests. If any does, one next to theirs does."""
    values = {condition.value + step for condition in conditions for step in (-1, 0, 1)}
    return any(all(_PASSES[c.test](value, c.value) for c in conditions) for value in values)


def _of_conditions(rule: Any) -> Found:
    if rule.event == "BECOMES_TRUE" and not rule.conditions:
        yield "WARNING", "it has no condition to become true. Add one, or choose the event Start"
    by_variable: dict[str, list[Any]] = {}
    for condition in () if rule.use_any else rule.conditions:
        by_variable.setdefault(canonical(condition.variable), []).append(condition)
    for name, conditions in by_variable.items():
        if name and not _can_all_hold(conditions):
            text = f'it never runs, since "{name}" cannot pass all of its tests at once'
            yield "WARNING", f"{text}. Change one, or tick Any Is Enough"


def _of_order(rule: Any, number: int, level: Level) -> Found:
    """A rule below one that always destroys their object never hears of the same event."""
    destroyers = level.destroyers(rule.id_data) if isinstance(rule.id_data, Object) else {}
    if (first := destroyers.get(occasion(rule), number)) < number:
        yield "WARNING", f"it never runs, since rule {first} destroys the object. Move it up"


def _of_tag(tag: str, level: Level) -> Found:
    if (tag := tag.strip()) and tag not in level.tags:
        other = nearest(tag, level.tags)
        remedy = f'Did you mean "{other}"?' if other else "Give it to one, under Object > Tags"
        yield "WARNING", f'no object has the tag "{tag}". {remedy}'


def _of_variable(item: Any, level: Level, is_read: bool) -> Found:
    if not (name := canonical(item.variable)):
        yield "ERROR", "the variable has no name. Type one"
    elif not is_read and name in variables.BUILT_IN:
        yield "WARNING", f'the game itself sets the variable "{name}". Choose another name'
    elif is_read and name not in level.variables_set and not level.is_set_elsewhere(name):
        known = (each.variables_set for each in (level, *level.others.values()))
        other = nearest(name, set().union(*known)) or nearest(
            name, variables.BUILT_IN, _TYPO_LIKENESS
        )
        remedy = (
            f'Did you mean "{other}"?' if other else "Add a Set Variable, unless C code sets it"
        )
        yield "WARNING", f'no rule sets the variable "{name}", so it stays 0. {remedy}'


def _of_pointer(action: Any, field: str, level: Level) -> Found:
    """Yield what is wrong with the object, image or sound that `field` names, if it names any."""
    chosen = getattr(action, field)
    name = chosen.name if chosen else getattr(action, f"{field}_name")
    if not name or (chosen and (field in _FILES or level.can_reach(action.id_data, chosen))):
        return
    if chosen not in level.placed_objects:
        yield "ERROR", f'its {field} "{name}" was deleted. Choose another, or remove the action'
    elif level.scene.objects.get(name) == chosen:
        text = f'its {field} "{name}" is left out of the game'
        yield "ERROR", f"{text}. Enable its collection, in renders too, or choose another"
    else:
        text = f'its {field} "{name}" is not in the scene "{level.scene.name}"'
        yield "ERROR", f"{text}. Link it to the scene, or choose another"


def _of_target(action: Any, level: Level) -> Found:
    """Yield what makes the target unfit for the action."""
    kind, owner = action.type, action.id_data
    target = action.target or (owner if isinstance(owner, Object) else None)
    if kind == "CAMERA":
        if action.target and action.target.type != "CAMERA":
            yield "ERROR", f'"{action.target.name}" is no camera. Choose one'
    elif kind in {"PLAY_SOUND", "STOP_SOUND"}:
        is_named = action.sound or action.sound_name
        if kind == "PLAY_SOUND" and not (is_named or (target and speakers_within(target))):
            yield "ERROR", "it has no sound. Choose one, or play it from a speaker that has one"
    elif target is None:
        if kind != "TELEPORT":
            yield "ERROR", "it has no target, and the scene is no object. Choose one"
        elif not level.has_player:
            yield "WARNING", f"it has no target, and {NO_PLAYER}"
    elif kind in _PORTAL_ACTIONS and not is_portal(target):
        yield "ERROR", f'"{target.name}" is no portal. Choose one'
    elif kind in {"PUSH", "SET_GRAVITY"} and not (
        _is_body(target) or any(map(_is_body, target.children_recursive))
    ):
        text = f'neither "{target.name}" nor any of its children is a body'
        yield "WARNING", f"{text}. Choose Object > Add > Rigid Body, or another target"
    elif kind in _JOINS and "place" in pointers_of(action) and action.place == target:
        yield "ERROR", f'it joins "{target.name}" to itself. Choose two objects'
    elif kind == "CONSTRAIN" and (is_dynamic(target) or target.liminal64.player.enabled):
        text = f'physics moves "{target.name}", so it ignores constraints'
        yield "WARNING", f"{text}. Choose another target, or the action Teleport"
    elif kind == "WALK_TO" and (is_dynamic(target) or is_portal(target)):
        text = f'"{target.name}" is a {"portal" if is_portal(target) else "dynamic rigid body"}'
        yield "ERROR", f"{text}, which cannot walk. Choose a character, or the action Push"
    elif kind == "SPAWN" and (is_portal(target) or target.liminal64.player.enabled):
        text = f'a copy of "{target.name}" would be neither a portal nor the player'
        yield "WARNING", f"{text}. Choose another target, or the action Teleport"


def _of_place(action: Any, has_visitor: bool) -> Found:
    kind, place = action.type, action.place
    if kind == "TELEPORT" and not place:
        yield "ERROR", "it has no place to go to. Choose one, such as an empty"
    elif kind == "CONSTRAIN" and not (place or has_visitor or action.constraint == "LOOK_AT"):
        yield "ERROR", "it has no place to follow, and the event has no visitor. Choose an object"
    elif kind == "CONSTRAIN" and place and lacks_bone(place, action.bone):
        yield "WARNING", f'"{place.name}" has no bone "{action.bone}". Choose another'
    elif kind == "LINK_PORTAL" and place and not is_portal(place):
        yield "ERROR", f'"{place.name}" is no portal. Choose one, or none to unlink'


def _of_text(action: Any, level: Level) -> Found:
    for name in variables.shown_in(action):
        if name in level.variables_named or level.is_named_elsewhere(name):
            continue
        known = (each.variables_named for each in (level, *level.others.values()))
        if other := nearest(name, set().union(*known), _TYPO_LIKENESS):
            text = f"{{{name}}} is shown as it is, since no variable has that name"
            yield "WARNING", f"{text}. Did you mean {{{other}}}?"
    if action.type == "CHOOSE" and not action.text.replace("\\n", "").replace("|", "").strip():
        yield "ERROR", "the menu has no options. Type some, with | between them"


def _of_action(rule: Any, action: Any, level: Level) -> Found:
    fields, event = ACTIONS[action.type].fields, EVENTS[rule.event]
    pointers = pointers_of(action)
    if "use_visitor" in fields and action.use_visitor and not event.has_visitor:
        yield "ERROR", f"the event {event.label} has no visitor. Clear Visitor, and choose a target"
    for field in pointers:
        if missing := list(_of_pointer(action, field, level)):
            yield from missing
        elif field == "target":
            yield from _of_target(action, level)
        else:
            yield from _of_place(action, event.has_visitor)
    if "level" in fields:
        yield from (("ERROR", text) for text in destinations.faults(action, level))
    for field in (name for name in _FILES if name in fields):
        yield from _of_pointer(action, field, level)
    if "clip" in fields and not action.clip:
        yield "ERROR", "it has no clip. Choose a Blender action"
    if "variable" in fields:
        yield from _of_variable(action, level, is_read=action.type == "WAIT_UNTIL")
    if "tag" in fields:
        yield from _of_tag(action.tag, level)
    if "text" in fields:
        yield from _of_text(action, level)
    on_player = "use_visitor" in fields and action.use_visitor and event.name == "BUTTON"
    if (action.type in _PLAYER_ACTIONS or on_player) and not level.has_player:
        yield "WARNING", f"it does nothing, since {NO_PLAYER}"
