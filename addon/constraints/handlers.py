"""Notices the edits that no setting reports: a new parent or camera, a deletion, a marker.

Motion needs no handler, since Blender evaluates the constraints itself.
"""

import threading
from collections.abc import Iterable

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene

from ..cameras import camera_cuts
from . import native, stack
from .graph import entries_of

_MARKER_INTERVAL = 0.2  # seconds

# By scene, what its Copy Camera entries were last set up for.
_cameras: dict[int, object] = {}


def refresh(objects: Iterable[Object]) -> None:
    """Bring the stacks of `objects` up to date with the scene, unless they are a library's."""
    for owner in [obj for obj in objects if entries_of(obj) or native.owned(obj)]:
        if not owner.library:
            stack.follow_parent(owner)
            stack.refresh(owner)


def _may_write() -> bool:
    """A render calls handlers from its own thread, while the interface reads the same data."""
    return not stack.is_paused() and threading.current_thread() is threading.main_thread()


def _cameras_changed(scene: Scene) -> bool:
    cuts = [(frame, camera.session_uid) for frame, camera in camera_cuts(scene)]
    state = (bpy.context.scene.session_uid, cuts)  # an object can be in several scenes
    changed = _cameras.get(scene.session_uid) != state
    _cameras[scene.session_uid] = state
    return changed


@persistent
def _after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    if not _may_write():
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


@persistent
def _before_frame(scene: Scene, _: object = None) -> None:
    """A script can edit the scene and then set a frame, with no update in between."""
    if _may_write():
        refresh(bpy.data.objects if _cameras_changed(scene) else stack.outdated())


def _watch_markers() -> float:
    """Blender sends no update when a marker is moved or deleted."""
    rendering = bpy.app.is_job_running("RENDER")
    if not rendering and _may_write() and _cameras_changed(bpy.context.scene):
        refresh(bpy.data.objects)
    return _MARKER_INTERVAL


@persistent
def _forget(*_: object) -> None:
    """With no camera remembered, the next handler to run goes through every object."""
    _cameras.clear()
    stack.forget_owners()


_HANDLERS = (
    (bpy.app.handlers.depsgraph_update_post, _after_edit),
    (bpy.app.handlers.frame_change_pre, _before_frame),
    (bpy.app.handlers.load_post, _forget),
    (bpy.app.handlers.undo_post, _forget),
    (bpy.app.handlers.redo_post, _forget),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)
    bpy.app.timers.register(_watch_markers, first_interval=_MARKER_INTERVAL, persistent=True)


def unregister() -> None:
    bpy.app.timers.unregister(_watch_markers)
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
    _forget()
