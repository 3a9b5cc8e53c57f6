"""Which actions an object uses, and which of their curves are for it."""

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


def strips_of(obj: Object) -> list[Any]:
    tracks = obj.animation_data.nla_tracks if obj.animation_data else ()
    return [strip for track in tracks for strip in track.strips]


def own_slot(obj: Object, action: Action) -> Any:
    """Return the slot that is the object's by use or by name, in Blender 4.4 and later."""
    users = (user for user in (obj.animation_data, *strips_of(obj)) if user and user.action == action)
    slot = next(filter(None, (getattr(user, "action_slot", None) for user in users)), None)
    return slot or next((s for s in _slots(action) if s.name_display == obj.name), None)


def _slots(action: Action) -> list[Any]:
    slots = getattr(action, "slots", ())
    return [slot for slot in slots if slot.target_id_type in {"OBJECT", "UNSPECIFIED"}]


def slot_for(obj: Object, action: Action) -> Any:
    return own_slot(obj, action) or next(iter(_slots(action)), None)


def actions_of(obj: Object) -> list[Action]:
    """Return the object's own action, and those of its NLA strips, muted or not."""
    users = (obj.animation_data, *strips_of(obj))
    return list(dict.fromkeys(user.action for user in users if user and user.action))


def poses_bones(curve: FCurve) -> bool:
    return curve.data_path.startswith("pose.bones[")


def fits(armature: Object, action: Action) -> bool:
    """Say whether the action moves bones, most of which the armature has."""
    wanted = sum(map(poses_bones, curves_of(action, slot_for(armature, action))))
    return 2 * sum(map(poses_bones, curves_for(armature, action))) > wanted


def curves_for(obj: Object, action: Action) -> list[FCurve]:
    """Return the action's curves that animate something which the object has."""
    found = []
    for curve in curves_of(action, slot_for(obj, action)):
        with suppress(ValueError):
            obj.path_resolve(curve.data_path)
            found += [] if curve.mute else [curve]
    return found


