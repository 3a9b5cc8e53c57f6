"""Notices the edits that no setting reports, such as a deletion, a duplicate or an undo."""

import threading

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene

from . import live, other_time, pairing, surface
from .query import is_portal


def _in_viewport(depsgraph: Depsgraph) -> bool:
    """A render calls handlers from its own thread, while the interface reads the same data."""
    return depsgraph.mode == "VIEWPORT" and threading.current_thread() is threading.main_thread()


@persistent
def _after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    if not _in_viewport(depsgraph) or not depsgraph.updates:
        return
    relinked = depsgraph.id_type_updated("COLLECTION")
    reshaped = [
        update.id.original
        for update in depsgraph.updates
        if update.is_updated_geometry and isinstance(update.id, Object)
    ]
    portals = [obj for obj in (bpy.data.objects if relinked else reshaped) if is_portal(obj)]
    for obj in [*portals, *filter(surface.is_left_over, reshaped)]:
        surface.refresh(obj)
    live.invalidate(expect_portals=bool(portals))
    other_time.keep_up(scene)


@persistent
def _after_frame(scene: Scene, depsgraph: Depsgraph) -> None:
    if _in_viewport(depsgraph):
        live.invalidate(expect_portals=False)
        other_time.keep_up(scene)


@persistent
def _after_restore(*_: object) -> None:
    live.invalidate(expect_portals=True)
    other_time.forget()


@persistent
def _before_load(*_: object) -> None:
    live.reset()


@persistent
def _before_save(*_: object) -> None:
    pairing.release_deleted()
    other_time.remove_all()
    live.invalidate(expect_portals=False)


_HANDLERS = (
    (bpy.app.handlers.depsgraph_update_post, _after_edit),
    (bpy.app.handlers.frame_change_post, _after_frame),
    (bpy.app.handlers.undo_post, _after_restore),
    (bpy.app.handlers.redo_post, _after_restore),
    (bpy.app.handlers.load_pre, _before_load),
    (bpy.app.handlers.load_post, _after_restore),
    (bpy.app.handlers.save_pre, _before_save),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
    if isinstance(bpy.data, bpy.types.BlendData):  # restricted while registration is rolled back
        other_time.remove_all()
