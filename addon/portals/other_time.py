"""Evaluates a scene at another frame, and leaves its own frame and caches alone.

The work is done by a second, empty scene that has the user's as its background set. That scene has
its own frame and dependency graph, and Blender writes nothing from it back to the objects.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Depsgraph, Scene, bpy_struct

_MARK = "liminal64_other_time"


def _double_of(scene: Scene) -> Scene | None:
    return next((s for s in bpy.data.scenes if s.background_set == scene and s.get(_MARK)), None)


def is_ready(scene: Scene) -> bool:
    double = _double_of(scene)
    return double is not None and double.view_layers[0].depsgraph is not None


def prepare(scene: Scene) -> None:
    """Make `evaluate` possible. This adds to the file, which nothing may do while it draws."""
    double = _double_of(scene)
    if double is None:
        double = bpy.data.scenes.new(".Other Time")
        double[_MARK] = True
        double.background_set = scene
    _match_look(double, scene)
    with _handlers_muted():
        double.frame_set(scene.frame_current)


def remove_all() -> None:
    shown = {window.scene for manager in bpy.data.window_managers for window in manager.windows}
    for scene in [scene for scene in bpy.data.scenes if scene.get(_MARK) and scene not in shown]:
        bpy.data.scenes.remove(scene)


def evaluate(scene: Scene, frame: float) -> Depsgraph:
    """Return the scene at a frame. It stays there until the next call."""
    double = _double_of(scene)
    _match_look(double, scene)
    # Scene.frame_set would redraw every window, and so call this again for ever.
    if abs(double.frame_current + double.frame_subframe - frame) > 1e-4:
        double.frame_current = math.floor(frame)
        double.frame_subframe = frame % 1
    depsgraph = double.view_layers[0].depsgraph
    with _handlers_muted():
        depsgraph.update()
    return depsgraph


def _match_look(double: Scene, scene: Scene) -> None:
    """Give `double` whatever a viewport takes from its scene."""
    _copy(double, scene, "world")
    _copy(double.render, scene.render, "engine", "fps", "fps_base", "film_transparent")
    _copy(double.render, scene.render, "use_simplify", "simplify_subdivision")
    _copy(double.display_settings, scene.display_settings, "display_device")
    _copy(double.view_settings, scene.view_settings, "view_transform", "look", "exposure", "gamma")
    _copy(double.display, scene.display, "light_direction", "shadow_shift", "shadow_focus")
    _copy(double.eevee, scene.eevee, "taa_samples", "use_shadows", "use_raytracing")


def _copy(target: bpy_struct, source: bpy_struct, *names: str) -> None:
    for name in names:
        if getattr(target, name) != getattr(source, name):
            setattr(target, name, getattr(source, name))


@contextmanager
def _handlers_muted() -> Iterator[None]:
    """Keep a look at another time from scripts, which would act on it as on a change of frame."""
    names = (
        "frame_change_pre",
        "frame_change_post",
        "depsgraph_update_pre",
        "depsgraph_update_post",
    )
    lists = [getattr(bpy.app.handlers, name) for name in names]
    saved = [handlers[:] for handlers in lists]
    for handlers in lists:
        handlers.clear()
    try:
        yield
    finally:
        for handlers, functions in zip(lists, saved, strict=True):
            handlers.extend(functions)
