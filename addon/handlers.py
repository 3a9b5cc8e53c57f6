"""The dispatcher: the one handler that Blender has from us for each of its events.

Settings report their own changes. Handlers notice the rest, such as a deletion, a new parent or
an undo. The steps of an event run in the order of `STEPS`, which is always:

1. constraints, which may decide where a portal or the camera is;
2. portals: their surfaces, then the preview that shows them;
3. walls, last, because they may free objects that `depsgraph.updates` still lists;
4. whatever the layers above have added with `subscribe`. One that reads `depsgraph.updates` must
   ask to be early, and so comes before all of these.

A step takes the arguments that Blender gives a handler of that event. None runs for a render or
a bake, whose threads must not edit what the interface is reading. Drivers serve those.
"""

import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph

from . import undo, versions
from .constraints import upkeep
from .portals import pairing, surface
from .portals.preview import live
from .walls import follow

Step = Callable[..., None]

POLL = "poll"
"""An event of our own, with the active scene: Blender sends none when a marker moves or goes."""
_POLL_INTERVAL = 0.2  # seconds

# Undo and loading replace the data, and may evaluate it before they report that they are done.
_FORGET: list[Step] = [upkeep.forget, live.forget, follow.forget]
STEPS: dict[str, list[Step]] = {
    "depsgraph_update_post": [
        upkeep.after_edit,
        surface.after_edit,
        live.after_edit,
        follow.after_edit,
    ],
    "frame_change_pre": [upkeep.before_frame],
    "frame_change_post": [live.after_frame, follow.after_frame],
    "undo_pre": [*_FORGET, undo.before],
    "undo_post": [*_FORGET, undo.after],
    "redo_pre": [*_FORGET, undo.before],
    "redo_post": [*_FORGET, undo.after],
    "load_pre": [upkeep.forget, live.reset, follow.forget],
    "load_post": [*_FORGET],
    "save_pre": [pairing.release_deleted, live.before_save, versions.stamp],
    POLL: [upkeep.check_cameras, follow.check_markers],
}

_registered = ExitStack()


def subscribe(event: str, step: Step, early: bool = False) -> None:
    """Run `step` after those that `event`, a key of `STEPS`, already has, or else before them."""
    STEPS[event].insert(0 if early else len(STEPS[event]), step)


def unsubscribe(event: str, step: Step) -> None:
    STEPS[event].remove(step)


def _dispatch(event: str, *arguments: Any) -> None:
    rendering = any(isinstance(each, Depsgraph) and each.mode != "VIEWPORT" for each in arguments)
    if rendering or threading.current_thread() is not threading.main_thread():
        return
    for step in STEPS[event]:
        try:
            step(*arguments)
        except Exception:  # as among Blender's handlers, a fault in one does not stop the next
            traceback.print_exc()


def _handler(event: str) -> Step:
    @persistent
    def handler(first: object, second: object = None) -> None:
        _dispatch(event, first, second)

    return handler


def _poll() -> float:
    if not bpy.app.is_job_running("RENDER"):
        _dispatch(POLL, bpy.context.scene)
    return _POLL_INTERVAL


def register() -> None:
    for event in STEPS.keys() - {POLL}:
        handlers, handler = getattr(bpy.app.handlers, event), _handler(event)
        handlers.append(handler)
        _registered.callback(handlers.remove, handler)
    bpy.app.timers.register(_poll, first_interval=_POLL_INTERVAL, persistent=True)
    _registered.callback(bpy.app.timers.unregister, _poll)


def unregister() -> None:
    _registered.close()
    for step in _FORGET:  # nothing remembered can be trusted once events go unseen
        step()
