"""Puts Blender's actions on objects and takes them off, for as long as it takes to read them."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from bpy.types import Action, FCurve, Object

from .unkeyed import assign_value, curves_of, read_value


def _strips(obj: Object) -> list[Any]:
    tracks = obj.animation_data.nla_tracks if obj.animation_data else ()
    return [strip for track in tracks for strip in track.strips]


def _own_slot(obj: Object, action: Action) -> Any:
    """Return the slot that is the object's by use or by name, in Blender 4.4 and later."""
    users = (user for user in (obj.animation_data, *_strips(obj)) if user and user.action == action)
    slot = next(filter(None, (getattr(user, "action_slot", None) for user in users)), None)
    return slot or next((s for s in _slots(action) if s.name_display == obj.name), None)


def _slots(action: Action) -> list[Any]:
    slots = getattr(action, "slots", ())
    return [slot for slot in slots if slot.target_id_type in {"OBJECT", "UNSPECIFIED"}]


def _slot(obj: Object, action: Action) -> Any:
    return _own_slot(obj, action) or next(iter(_slots(action)), None)


def actions_of(obj: Object) -> list[Action]:
    """Return the object's own action, and those of its NLA strips, muted or not."""
    users = (obj.animation_data, *_strips(obj))
    return list(dict.fromkeys(user.action for user in users if user and user.action))


def poses_bones(curve: FCurve) -> bool:
    return curve.data_path.startswith("pose.bones[")


def fits(armature: Object, action: Action) -> bool:
    """Say whether the action moves bones, most of which the armature has."""
    wanted = sum(map(poses_bones, curves_of(action, _slot(armature, action))))
    return 2 * sum(map(poses_bones, curves_for(armature, action))) > wanted


def players_of(root: Object, action: Action) -> list[Object]:
    """Return the objects that the action animates when it is played on `root`.

    They are those of the hierarchy that it was made for, or else the armatures there that it fits,
    or else the root itself.
    """
    family = (root, *root.children_recursive)
    own = [obj for obj in family if action in actions_of(obj) or _own_slot(obj, action)]
    return own or [obj for obj in family if obj.pose and fits(obj, action)] or [root]


def curves_for(obj: Object, action: Action) -> list[FCurve]:
    """Return the action's curves that animate something which the object has."""
    found = []
    for curve in curves_of(action, _slot(obj, action)):
        with suppress(ValueError):
            obj.path_resolve(curve.data_path)
            found += [] if curve.mute else [curve]
    return found


def change(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    """Set a property until `undo` closes."""
    if (before := getattr(owner, name)) != value:
        setattr(owner, name, value)
        undo.callback(setattr, owner, name, before)


def _keep_values(undo: ExitStack, obj: Object, curves: Iterable[FCurve]) -> None:
    for path in {curve.data_path for curve in curves}:
        undo.callback(assign_value, obj, path, read_value(obj, path))


def _swap_action(undo: ExitStack, obj: Object, action: Action | None) -> None:
    animation, slot = obj.animation_data, action and _slot(obj, action)
    change(undo, animation, "use_tweak_mode", False)
    if hasattr(animation, "action_slot"):
        undo.callback(setattr, animation, "last_slot_identifier", animation.last_slot_identifier)
        if animation.action_slot:
            undo.callback(setattr, animation, "action_slot", animation.action_slot)
    change(undo, animation, "action", action)
    if slot:
        animation.action_slot = slot


@contextmanager
def playing(action: Action, objects: Iterable[Object]) -> Iterator[None]:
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
def waiting(clips: dict[Object, list[Action]]) -> Iterator[None]:
    """Take each object's clips off the world clock, and put it in the first pose of one.

    That is the one that is assigned to it, or else the one that starts nearest to how it stands. An
    object that has another action goes on with that.
    """
    with ExitStack() as undo:
        for obj, actions in clips.items():
            own = obj.animation_data and obj.animation_data.action
            for strip in (each for each in _strips(obj) if each.action in actions):
                change(undo, strip, "mute", True)
            if own in actions:
                _take_first_pose(undo, obj, own)
                _swap_action(undo, obj, None)
            elif not own:
                misses = [sum(abs(a - b) for _, a, b in _first_pose(obj, each)) for each in actions]
                _take_first_pose(undo, obj, actions[misses.index(min(misses))])
        yield
