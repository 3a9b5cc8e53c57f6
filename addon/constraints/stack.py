"""Edits to a constraint stack, each of which takes effect at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bpy.types import Object
from mathutils import Matrix

from . import native
from .entries import Entry, bone_of, chosen_target, entries_of, lacks_bone, target_of
from .offsets import CHANNELS, capture, world_matrix

_pauses = 0

# By session_uid: every owner, and what it followed at its last refresh. It spares the handlers a
# search of the whole scene, and must be forgotten when undo or loading replaces the objects.
_owners: dict[int, tuple[Object, object]] = {}


@contextmanager
def paused() -> Iterator[None]:
    """Stop settings and handlers from touching Blender's constraints."""
    global _pauses
    _pauses += 1
    try:
        yield
    finally:
        _pauses -= 1


def is_paused() -> bool:
    return _pauses > 0


def add(owners: Collection[Object], kind: str, target: Object | None) -> None:
    """Put a new entry at the end of each owner's stack."""
    with paused():
        for owner in owners:
            entry = owner.liminal64.constraints.add()
            entry.type, entry.target = kind, target
            owner.liminal64.active_constraint = len(owner.liminal64.constraints) - 1
        # Measure them all before changing any, so that Blender evaluates the scene once.
        measured = [(owner, _measure(entries_of(owner)[-1])) for owner in owners]
        for owner, matrices in measured:
            if matrices:
                capture(entries_of(owner)[-1], *matrices, CHANNELS)
    for owner in owners:
        refresh(owner)


def remove(owner: Object, index: int) -> None:
    settings = owner.liminal64
    settings.constraints.remove(index)
    settings.active_constraint = max(0, min(index, len(settings.constraints) - 1))
    refresh(owner)


def move(owner: Object, index: int, to: int) -> None:
    owner.liminal64.constraints.move(index, to)
    owner.liminal64.active_constraint = to
    refresh(owner)


def capture_again(entry: Entry) -> None:
    """Take the offsets from where the owner is without this entry."""
    muted, entry.mute = entry.mute, True
    _hold_still(entry, CHANNELS)
    entry.mute = muted


def refresh(owner: Object) -> None:
    """Bring Blender's constraints, and the names that the entries remember, up to date."""
    if is_paused():
        return
    parent_name = owner.parent.name if owner.parent else ""
    for entry in entries_of(owner):
        if entry.target and entry.target_name != entry.target.name:
            entry.target_name = entry.target.name
        if entry.parent_name != parent_name:
            entry.parent_name = parent_name
    _follow_renamed_bones(owner)
    native.sync(owner)
    if entries_of(owner):
        _owners[owner.session_uid] = owner, _links(owner)
    else:
        _owners.pop(owner.session_uid, None)


def _follow_renamed_bones(owner: Object) -> None:
    """Blender tells its own constraints a bone's new name, and not our settings."""
    for index, entry in enumerate(entries_of(owner)):
        if not (entry.bone and (target := target_of(owner, entry))):
            continue
        for each in native.of_entry(owner, index)[:1] if lacks_bone(target, entry.bone) else ():
            name = native.bone_followed_by(each)
            if native.followed_by(each) == target and name in target.pose.bones:
                with paused():
                    entry.bone = name


def outdated() -> list[Object]:
    """Return the owners whose parent or targets were changed, renamed or deleted unnoticed."""
    found = []
    for uid, (owner, links) in list(_owners.items()):
        try:
            if _links(owner) != links:
                found.append(owner)
        except ReferenceError:  # the owner itself was deleted
            del _owners[uid]
    return found


def forget_owners() -> None:
    _owners.clear()


def _links(owner: Object) -> object:
    """A target that is deleted in the viewport lives on, but with fewer users."""
    followed = (owner.parent, *(chosen_target(owner, entry) for entry in entries_of(owner)))
    return [obj and (obj.session_uid, obj.name, obj.users) for obj in followed]


def follow_parent(owner: Object) -> None:
    """Keep `owner` in place if a Relative Offset of its has just got a new parent for a target."""
    parent = owner.parent
    for index, entry in enumerate(entries_of(owner)):
        if not parent or entry.parent_name == parent.name or entry.target_name or entry.mute:
            continue
        followed = map(native.followed_by, native.of_entry(owner, index))
        if parent not in followed:  # or else it was only renamed
            _hold_still(entry, CHANNELS)


def type_changed(entry: Entry) -> None:
    if is_paused():
        return
    owner = entry.id_data
    before = _hold_still(entry, CHANNELS)
    refresh(owner)
    # Copying a whole matrix also copies a mirror, which only the offset can now supply.
    if before and entry.use_scale and world_matrix(owner).is_negative != before.is_negative:
        entry.offset_scale = -entry.offset_scale


def target_changed(entry: Entry) -> None:
    if is_paused():
        return
    entry.target_name = entry.target.name if entry.target else ""
    _hold_still(entry, CHANNELS)
    refresh(entry.id_data)


def bone_changed(entry: Entry) -> None:
    if not is_paused():
        _hold_still(entry, CHANNELS)
        native.sync(entry.id_data)  # first, or a mistyped name would pass for a renamed bone's
        refresh(entry.id_data)


def flag_changed(entry: Entry, channel: str) -> None:
    if is_paused():
        return
    if getattr(entry, f"use_{channel}"):
        _hold_still(entry, (channel,))
    refresh(entry.id_data)


def _measure(entry: Entry) -> tuple[Matrix, Matrix] | None:
    """Return the world matrices of the owner and the target, if the entry keeps an offset."""
    owner = entry.id_data
    if entry.type != "RELATIVE_OFFSET" or not (target := target_of(owner, entry)):
        return None
    return world_matrix(owner), world_matrix(target, bone_of(entry))


def _hold_still(entry: Entry, channels: Collection[str]) -> Matrix | None:
    """Capture `channels` from where the owner is, before Blender's constraints hear of a change.

    Return the owner's world matrix, or None if the entry keeps no offset.
    """
    owner = entry.id_data
    with paused():
        if not (matrices := _measure(entry)):
            return None
        natives = native.of_entry(owner, entries_of(owner)[:].index(entry))
        scaling = any(each.type == "TRANSFORM" and each.map_to == "SCALE" for each in natives)
        signs = [-1 if scaling and factor < 0 else 1 for factor in entry.offset_scale]
        capture(entry, *matrices, channels, signs)
    return matrices[0]
