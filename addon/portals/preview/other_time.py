"""Evaluates a scene at the frames that its time portals show, and leaves its own frame alone.

Each frame gets a proxy: an empty scene that has the user's as its background set. A proxy has
its own frame and dependency graph, and Blender writes nothing from it back to objects or caches.
Nothing may be evaluated while a viewport draws, so the proxies are kept up after each change.
"""

import math

import bpy
from bpy.types import Depsgraph, Scene, bpy_struct

from ...clock import scene_clock
from ...muting import handlers_muted
from ...writing import assign
from ..pairing import mutual_partner

_MARK = "liminal64_other_time"
_MAX_PROXIES = 8

# By scene and frame, the names of the proxies that have been evaluated since the last change.
_fresh: dict[int, dict[float, str]] = {}


def _is_proxy(scene: Scene) -> bool:
    """Someone who deletes their only scene lands in a proxy, and may then build in it."""
    return _MARK in scene and not scene.objects  # type: ignore[operator]


def _proxies_of(scene: Scene) -> list[Scene]:
    return [each for each in bpy.data.scenes if each.background_set == scene and _is_proxy(each)]


def is_possible() -> bool:
    """A running render needs the handlers, and Cycles' viewport would switch to a proxy."""
    return not bpy.app.is_job_running("RENDER") and not any(
        area.type == "VIEW_3D"
        and area.spaces.active.shading.type == "RENDERED"
        and not window.scene.render.engine.startswith("BLENDER_")
        for window in bpy.context.window_manager.windows
        for area in window.screen.areas
    )


def _wanted(scene: Scene) -> list[float]:
    """Return the other frames that portals can lead to, those fewest portals away first."""
    offsets = {
        obj.liminal64.portal.time_offset
        for obj in scene.objects
        if mutual_partner(obj) and obj.liminal64.portal.direction != "EXIT"
    }
    clock, frames = scene_clock(scene), [scene.frame_current + scene.frame_subframe]
    for _ in range(scene.liminal64.portals.depth):
        frames += [clock.shift(frame, each) for frame in frames for each in sorted(offsets - {0})]
        frames = list(dict.fromkeys(frames))
    return frames[1 : _MAX_PROXIES + 1]


def is_ready(scene: Scene) -> bool:
    """Whether `prepare` has nothing to do."""
    wanted = set(_wanted(scene))
    return _fresh.get(scene.session_uid, {}).keys() == wanted if wanted else not _proxies_of(scene)


def depsgraph_at(scene: Scene, frame: float) -> Depsgraph | None:
    name = _fresh.get(scene.session_uid, {}).get(frame, "")
    return bpy.data.scenes[name].view_layers[0].depsgraph if name in bpy.data.scenes else None


def prepare(scene: Scene) -> None:
    """Add or remove proxies, and evaluate them. No handler may do this."""
    proxies, count = _proxies_of(scene), len(_wanted(scene))
    for proxy in [] if count else proxies:
        bpy.data.scenes.remove(proxy)
    for _ in range(count - len(proxies)):
        proxy = bpy.data.scenes.new(".Other Time")
        proxy[_MARK] = True
        proxy.background_set = scene
    with handlers_muted():
        for proxy in _proxies_of(scene):
            if proxy.view_layers[0].depsgraph is None:
                proxy.frame_set(scene.frame_current)
    keep_up(scene)


def keep_up(scene: Scene) -> None:
    """Evaluate the proxies that there are, after an edit or a change of frame."""
    fresh = _fresh[scene.session_uid] = {}
    proxies = [proxy for proxy in _proxies_of(scene) if proxy.view_layers[0].depsgraph]
    if not proxies or not is_possible():
        return
    with handlers_muted():
        for proxy, frame in zip(proxies, _wanted(scene), strict=False):
            _match_look(proxy, scene)
            # Scene.frame_set would redraw every editor of every window.
            if abs(proxy.frame_current + proxy.frame_subframe - frame) > 1e-4:
                proxy.frame_current, proxy.frame_subframe = math.floor(frame), frame % 1
            proxy.view_layers[0].depsgraph.update()
            fresh[frame] = proxy.name


def forget() -> None:
    _fresh.clear()


def remove_all() -> None:
    forget()
    shown = {window.scene for manager in bpy.data.window_managers for window in manager.windows}
    for scene in [scene for scene in bpy.data.scenes if _is_proxy(scene) and scene not in shown]:
        bpy.data.scenes.remove(scene)


def _match_look(proxy: Scene, scene: Scene) -> None:
    """Give `proxy` whatever a viewport takes from its scene."""
    _copy(proxy, scene, "world")
    _copy(proxy.render, scene.render, "engine", "fps", "fps_base", "film_transparent")
    _copy(proxy.render, scene.render, "use_simplify", "simplify_subdivision")
    _copy(proxy.display_settings, scene.display_settings, "display_device")
    _copy(proxy.view_settings, scene.view_settings, "view_transform", "look", "exposure", "gamma")
    _copy(proxy.display, scene.display, "light_direction", "shadow_shift", "shadow_focus")
    _copy(proxy.eevee, scene.eevee, "taa_samples", "use_shadows", "use_raytracing")


def _copy(target: bpy_struct, source: bpy_struct, *names: str) -> None:
    assign(target, **{name: getattr(source, name) for name in names})
