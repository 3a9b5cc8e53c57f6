"""Puts Blender's actions on objects and takes them off, for as long as it takes to read them."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from bpy.types import Action, FCurve, Object

from ...addon.animation import actions_of, curves_for, fits, is_for, own_slot, slot_for, strips_of
from .unkeyed import assign_value, read_value


def players_of(root: Object, action: Action) -> list[Object]:
    """Return the objects that the action animates when it is played on `root`.

    They are those of the hierarchy that it was made for, or else the armatures there that it fits,
    or else the root itself.
    """
    family = (root, *root.children_recursive)
    own = [obj for obj in family if action in actions_of(obj) or own_slot(obj, action)]
    return (
        own
        or [obj for obj in family if obj.pose and fits(obj, action)]
        or [root] * is_for(root, action)
    )


def change(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    """Set a property until `undo` closes."""
    if (before := getattr(owner, name)) != value:
        setattr(owner, name, value)
        undo.callback(setattr, owner, name, before)


def _keep_values(undo: ExitStack, obj: Object, curves: Iterable[FCurve]) -> None:
    for path in {curve.data_path for curve in curves}:
        undo.callback(assign_value, obj, path, read_value(obj, path))


def _swap_action(undo: ExitStack, obj: Object, action: Action | None) -> None:
    animation, slot = obj.animation_data, action and slot_for(obj, action)
    change(undo, animation, "use_tweak_mode", False)
    if hasattr(animation, "action_slot"):
        undo.callback(setattr, animation, "last_slot_identifier", animation.last_slot_identifier)
        if animation.action_slot:
            undo.callback(setattr, animation, "action_slot", animation.action_slot)
    change(undo, animation, "action", action)
    if slot:
        animation.action_slot = slot


@contextmanager
def playing(action: Action, objects: Iterable[Any]) -> Iterator[None]:
    """Let the action, and nothing else, animate the objects."""
    with ExitStack() as undo:
        for obj in objects:
            _keep_values(undo, obj, curves_for(obj, action))
            if obj.animation_data is None:
                obj.animation_data_create()
                undo.callback(obj.animation_data_clear)
            change(undo, obj.animation_data, "use_nla", False)
            _swap_action(undo, obj, action)
        yield


def _first_pose(obj: Object, action: Action) -> Iterator[tuple[FCurve, float, float]]:
    """Yield each curve with its first value, and the value that the object has now."""
    for curve in curves_for(obj, action):
        now = read_value(obj, curve.data_path)
        now = now[curve.array_index] if isinstance(now, tuple | list) else now
        if isinstance(now, int | float):
            yield curve, curve.evaluate(action.frame_range[0]), now


def _take_first_pose(undo: ExitStack, obj: Object, action: Action) -> None:
    _keep_values(undo, obj, curves_for(obj, action))
    for curve, first, now in list(_first_pose(obj, action)):
        value = read_value(obj, curve.data_path)
        if isinstance(value, tuple | list):
            value = [*value[: curve.array_index], type(now)(first), *value[curve.array_index + 1 :]]
        assign_value(obj, curve.data_path, value if isinstance(value, list) else type(now)(first))


@contextmanager
def waiting(clips: dict[Any, list[Action]]) -> Iterator[None]:
    """Take each object's clips off the world clock, and put it in the first pose of one.

    That is the one that is assigned to it, or else the one that starts nearest to how it stands. An
    object that has another action goes on with that.
    """
    with ExitStack() as undo:
        for obj, actions in clips.items():
            own = obj.animation_data and obj.animation_data.action
            for strip in (each for each in strips_of(obj) if each.action in actions):
                change(undo, strip, "mute", True)
            if own in actions:
                _take_first_pose(undo, obj, own)
                _swap_action(undo, obj, None)
            elif not own:
                misses = [sum(abs(a - b) for _, a, b in _first_pose(obj, each)) for each in actions]
                _take_first_pose(undo, obj, actions[misses.index(min(misses))])
        yield
