"""Reads an object's stack: its entries, and what each follows."""

from collections.abc import Sequence
from typing import Any, Protocol

from bpy.types import Object


class Entry(Protocol):
    """What the modules here use of `ConstraintSettings`, which imports them for its updates."""

    id_data: Object
    type: str
    target: Object | None
    target_name: str
    parent_name: str
    mute: bool
    use_position: bool
    use_rotation: bool
    use_scale: bool
    offset_position: Any
    offset_rotation: Any
    offset_scale: Any


def entries_of(owner: Object) -> Sequence[Entry]:
    """Return the object's stack, without creating settings on an object that has none."""
    return owner.liminal64.constraints if owner.is_property_set("liminal64") else ()


def chosen_target(owner: Object, entry: Entry) -> Object | None:
    """Return the entry's own target, or the parent if it never had one. It may be deleted."""
    return entry.target if entry.target or entry.target_name else owner.parent


def target_of(owner: Object, entry: Entry) -> Object | None:
    """Return what an entry other than Copy Camera follows, or None if that is gone or unset."""
    target = chosen_target(owner, entry)
    # Deleting in the viewport only unlinks an object that an entry points to. The first test is
    # there because the second reads every collection.
    return target if target and (target.visible_get() or target.users_collection) else None


def camera_channels(obj: Object) -> tuple[bool, bool, bool]:
    """Return whether `obj` takes its position, rotation and scale from the camera."""
    entries = [e for e in obj.liminal64.constraints if e.type == "COPY_CAMERA" and not e.mute]
    return (
        any(entry.use_position for entry in entries),
        any(entry.use_rotation for entry in entries),
        any(entry.use_scale for entry in entries),
    )


def follows_camera(obj: Object | None) -> bool:
    """Whether `obj` or one of its parents has a Copy Camera constraint."""
    if obj is None:
        return False
    return bool(obj.constraints and any(camera_channels(obj))) or follows_camera(obj.parent)
