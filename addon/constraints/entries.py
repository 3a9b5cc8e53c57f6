"""Reads an object's stack: its entries, and what each follows."""

from collections.abc import Sequence
from typing import Any, Protocol, cast

from bpy.types import Object


class Entry(Protocol):
    """What the modules here use of `ConstraintSettings`, which imports them for its updates."""

    id_data: Object
    type: str
    target: Object | None
    bone: str
    target_name: str
    parent_name: str
    mute: bool
    use_position: bool
    use_rotation: bool
    use_scale: bool
    offset_position: Any
    offset_rotation: Any
    offset_scale: Any
    track_axis: str
    up_axis: str
    use_upright: bool


def entries_of(owner: Object) -> Sequence[Entry]:
    """Return the object's stack, without creating settings on an object that has none."""
    return owner.liminal64.constraints if owner.is_property_set("liminal64") else ()


def inherited_count(owner: Object) -> int:
    """Return how many entries at the top of an override's stack are its library's."""
    reference = owner.override_library and owner.override_library.reference
    return len(entries_of(cast(Object, reference))) if reference else 0


def chosen_target(owner: Object, entry: Entry) -> Object | None:
    """Return the entry's own target, or the parent if it never had one. It may be deleted."""
    has_own = entry.target or entry.target_name or entry.type == "LOOK_AT"
    return entry.target if has_own else owner.parent


def target_of(owner: Object, entry: Entry) -> Object | None:
    """Return what an entry follows unless it `uses_camera`, or None if that is gone or unset."""
    target = chosen_target(owner, entry)
    # Deleting in the viewport only unlinks an object that an entry points to. The first test is
    # there because the second reads every collection.
    return target if target and (target.visible_get() or target.users_collection) else None


def lacks_bone(target: Object, name: str) -> bool:
    """Say whether `target` is an armature, and `name` is given but is none of its bones."""
    return bool(name and target.pose and name not in target.pose.bones)


def bone_of(entry: Entry) -> str:
    """Return the bone that an entry follows, or nothing if it follows a whole object."""
    target = None if uses_camera(entry) else target_of(entry.id_data, entry)
    return entry.bone if target and target.pose and entry.bone in target.pose.bones else ""


def uses_camera(entry: Entry) -> bool:
    """Say whether the entry follows the camera of each view, and no target."""
    aimless = entry.type == "LOOK_AT" and not (entry.target or entry.target_name)
    return aimless or entry.type == "COPY_CAMERA"


def follows_camera(obj: Object | None) -> bool:
    """Say whether the pose of `obj`, or of one of its parents, depends on the view."""
    if obj is None:
        return False
    own = any(uses_camera(entry) and has_effect(entry) for entry in entries_of(obj))
    return own or follows_camera(obj.parent)


def has_effect(entry: Entry) -> bool:
    channels = entry.use_position or entry.use_rotation or entry.use_scale
    return not entry.mute and (channels or entry.type == "LOOK_AT")


def look_axes(entry: Entry) -> tuple[int, int, int]:
    """Return a Look At's track axis as 0 to 2, its sign, and its up axis, which is another."""
    track, up = "XYZ".index(entry.track_axis[-1]), "XYZ".index(entry.up_axis)
    if up == track:
        up = 1 if track == 2 else 2
    return track, -1 if entry.track_axis.startswith("NEGATIVE") else 1, up
