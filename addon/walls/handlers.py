"""Runs `follow.refresh` after every edit and every change of frame."""

import threading

import bpy
from bpy.app import handlers
from bpy.types import Depsgraph, Scene

from . import follow, objects, query

_MARKER_INTERVAL = 0.2  # seconds


def _may_follow(scene: Scene, depsgraph: Depsgraph) -> bool:
    """Renders and bakes have threads of their own, which must not edit. Drivers serve them."""
    return (
        query.has_walls(scene)
        and scene.library is None
        and depsgraph.mode == "VIEWPORT"
        and threading.current_thread() is threading.main_thread()
    )


def _follow(scene: Scene, depsgraph: Depsgraph, may_rewind: bool) -> None:
    if not _may_follow(scene, depsgraph):
        return
    deletions = objects.deletions
    follow.refresh(scene, depsgraph.view_layer.objects.active)
    if may_rewind and not follow.is_simulating(scene):
        follow.rewind(scene)
    if objects.deletions != deletions:
        depsgraph.update()  # or the next handler to read `depsgraph.updates` would crash Blender


@handlers.persistent
def _after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    _follow(scene, depsgraph, may_rewind=False)


@handlers.persistent
def _after_frame(scene: Scene, depsgraph: Depsgraph) -> None:
    _follow(scene, depsgraph, may_rewind=True)


def _watch_markers() -> float:
    """Announce a moved or deleted marker, which Blender does not, before a bake can miss it."""
    scene = bpy.context.scene
    if query.has_walls(scene) and follow.cuts_changed(scene):
        scene.update_tag()
    return _MARKER_INTERVAL


@handlers.persistent
def _forget(*_: object) -> None:
    follow.forget()


_HANDLERS = (
    (handlers.depsgraph_update_post, _after_edit),
    (handlers.frame_change_post, _after_frame),
    (handlers.load_pre, _forget),
    (handlers.undo_pre, _forget),
    (handlers.redo_pre, _forget),
)


def register() -> None:
    for event, handler in _HANDLERS:
        event.append(handler)
    bpy.app.timers.register(_watch_markers, first_interval=_MARKER_INTERVAL, persistent=True)


def unregister() -> None:
    bpy.app.timers.unregister(_watch_markers)
    for event, handler in _HANDLERS:
        event.remove(handler)
    follow.forget()
