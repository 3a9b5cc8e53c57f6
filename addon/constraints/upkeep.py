"""Keeps stacks up with the edits that no setting reports: a new parent or camera, a deletion.

Motion needs no handler, since Blender evaluates the constraints itself.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Depsgraph, Object, Scene

from ..cameras import camera_cuts
from . import native, stack
from .entries import entries_of

# By scene, what the entries that use its camera were last set up for.
_cameras: dict[int, object] = {}
_SHOWN = 0  # the key, which is no scene's, of the scene that was then in the window


def refresh(objects: Iterable[Object]) -> None:
    """Bring the stacks of `objects` up to date with the scene, unless they are a library's."""
    for owner in [obj for obj in objects if entries_of(obj) or native.owned(obj)]:
        if not owner.library:
            stack.follow_parent(owner)
            stack.refresh(owner)


def _cameras_changed(scene: Scene) -> bool:
    # An object in several scenes follows the one in the window, so a switch changes them all.
    if _cameras.get(_SHOWN) != (shown := bpy.context.scene.session_uid):
        _cameras.clear()
        _cameras[_SHOWN] = shown
    cuts = [(frame, camera.session_uid) for frame, camera in camera_cuts(scene)]
    changed = _cameras.get(scene.session_uid) != cuts
    _cameras[scene.session_uid] = cuts
    return changed


def after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    if stack.is_paused():
        return
    if _cameras_changed(scene):
        refresh(bpy.data.objects)
        return
    moved = []
    relinked = depsgraph.id_type_updated("COLLECTION")
    for update in depsgraph.updates:
        if update.is_updated_transform:  # also set for a new parent or an edited constraint
            if isinstance(update.id, Object):
                moved.append(update.id.original)
        elif not relinked and not update.is_updated_geometry:  # as after a renaming
            relinked = isinstance(update.id, Object)
    refresh(moved + stack.outdated() if relinked else moved)


def before_frame(scene: Scene, _: object = None) -> None:
    """A script can edit the scene and then set a frame, with no update in between."""
    if not stack.is_paused():
        refresh(bpy.data.objects if _cameras_changed(scene) else stack.outdated())


@contextmanager
def settled(scene: Scene) -> Iterator[None]:
    """Look for edits once, and not on each of the many frames that a reader then visits."""
    before_frame(scene)
    with stack.paused():
        yield


def check_cameras(scene: Scene) -> None:
    """Follow a camera marker that was moved or deleted."""
    if not stack.is_paused() and _cameras_changed(scene):
        refresh(bpy.data.objects)


def forget(*_: object) -> None:
    """With no camera remembered, the next handler to run goes through every object."""
    _cameras.clear()
    stack.forget_owners()
