"""Which actions a data-block uses, and which of their curves are for it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bpy.types import Action, FCurve, Object


def curves_of(action: Action, slot: Any = None) -> Iterable[FCurve]:
    """Return an action's curves: those of one slot, or with none, all."""
    if hasattr(action, "fcurves") and len(getattr(action, "slots", ())) <= 1:
        return action.fcurves
    strips = (strip for layer in action.layers for strip in layer.strips)
    bags = (bag for strip in strips for bag in strip.channelbags if slot in (None, bag.slot))
    return (curve for bag in bags for curve in bag.fcurves)


def strips_of(data: Any) -> list[Any]:
    tracks = data.animation_data.nla_tracks if data.animation_data else ()
    return [strip for track in tracks for strip in track.strips]


def own_slot(data: Any, action: Action) -> Any:
    """Return the slot that is the data-block's by use or by name, in Blender 4.4 and later."""
    users = (
        user for user in (data.animation_data, *strips_of(data)) if user and user.action == action
    )
    slot = next(filter(None, (getattr(user, "action_slot", None) for user in users)), None)
    return slot or next((s for s in _slots(data, action) if s.name_display == data.name), None)


def _slots(data: Any, action: Action) -> list[Any]:
    slots = getattr(action, "slots", ())
    return [slot for slot in slots if slot.target_id_type in {data.id_type, "UNSPECIFIED"}]


def is_for(data: Any, action: Action) -> bool:
    """Say whether the action may animate that kind of data-block."""
    if hasattr(action, "slots"):
        return not action.slots or bool(_slots(data, action))
    return action.id_root == data.id_type or not action.fcurves


def slot_for(data: Any, action: Action) -> Any:
    return own_slot(data, action) or next(iter(_slots(data, action)), None)


def actions_of(data: Any) -> list[Action]:
    """Return the data-block's own action, and those of its NLA strips, muted or not."""
    users = (data.animation_data, *strips_of(data))
    return list(dict.fromkeys(user.action for user in users if user and user.action))


def poses_bones(curve: FCurve) -> bool:
    return curve.data_path.startswith("pose.bones[")


def fits(armature: Object, action: Action) -> bool:
    """Say whether the action moves bones, most of which the armature has."""
    wanted = sum(map(poses_bones, curves_of(action, slot_for(armature, action))))
    return 2 * sum(map(poses_bones, curves_for(armature, action))) > wanted


def curves_for(data: Any, action: Action) -> list[FCurve]:
    """Return the action's curves that animate something which the data-block has."""
    found = []
    for curve in curves_of(action, slot_for(data, action)) if is_for(data, action) else ():
        with suppress(ValueError):
            data.path_resolve(curve.data_path)
            found += [] if curve.mute else [curve]
    return found
