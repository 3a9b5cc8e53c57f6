"""Puts portals into every 3D viewport, in the redraw that needs them.

Blender lets a script draw a scene offscreen only after the whole viewport, gizmos and text
included. So a new picture is painted over those, and kept. Once nothing has changed, the kept
picture is painted earlier, beneath them, at next to no cost.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

import bpy
from bpy.types import Area, Context, Depsgraph, Object, Region, Scene, SpaceView3D, bpy_struct

from ..query import is_portal
from . import clipping, composite, other_time
from .viewport import Viewport

_SETTLE_DELAY = 0.15  # seconds without a change, after which the gizmos are put back on top

_viewports: dict[int, Viewport] = {}
_shown: dict[int, object] = {}  # by region, the `_state` of its picture
_settled: set[int] = set()  # regions whose kept picture is painted beneath the gizmos
_handles: list[object] = []
_without_portals: set[int] = set()  # scenes, by session_uid, that no redraw need search


def viewport_of(region: Region) -> Viewport:
    key = region.as_pointer()
    if key not in _viewports:
        _viewports[key] = Viewport()
    return _viewports[key]


def fault_in(context: Context) -> str | None:
    """Say why the portals in the context's area show a flat colour."""
    viewports = (_viewports.get(region.as_pointer()) for region in context.area.regions)
    return next((viewport.fault for viewport in viewports if viewport and viewport.fault), None)


def after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    if not depsgraph.updates:
        return
    if _without_portals and (
        depsgraph.id_type_updated("COLLECTION")
        or any(
            each.is_updated_geometry and isinstance(each.id, Object) and is_portal(each.id.original)
            for each in depsgraph.updates
        )
    ):
        _without_portals.clear()
    after_frame(scene)


def after_frame(scene: Scene, *_: object) -> None:
    _shown.clear()
    other_time.keep_up(scene)


def forget(*_: object) -> None:
    """Undo or loading replaces the data, which may have portals now."""
    _without_portals.clear()
    _shown.clear()
    other_time.forget()


def before_save(*_: object) -> None:
    other_time.remove_all()
    _shown.clear()


def reset(*_: object) -> None:
    """Free every buffer."""
    for key in list(_viewports):
        _forget(key)


def _forget(key: int) -> None:
    _viewports.pop(key).renderer.free()
    _shown.pop(key, None)
    _settled.discard(key)


def _areas() -> Iterator[Area]:
    for window in bpy.context.window_manager.windows:
        yield from (area for area in window.screen.areas if area.type == "VIEW_3D")


def _regions() -> Iterator[Region]:
    for area in _areas():
        yield from area.regions


def _values(settings: bpy_struct) -> Iterator[Any]:
    for each in settings.bl_rna.properties:
        if each.type not in {"POINTER", "COLLECTION"} and each.identifier != "render_pass":
            value = getattr(settings, each.identifier)
            yield value[:] if getattr(each, "is_array", False) else value


def _state(context: Context) -> object:
    """Return what a picture depends on, except what the dependency graph reports."""
    space, view, scene = context.space_data, context.region_data, context.scene
    return (
        (context.region.width, context.region.height, view.perspective_matrix.copy()),
        (context.view_layer.as_pointer(), scene.frame_current, scene.frame_subframe),
        (space.local_view is None, other_time.is_possible()),
        *map(tuple, map(_values, (space, space.shading, space.overlay, scene.liminal64.portals))),
    )


def _before_gizmos() -> None:
    context = bpy.context
    key = context.region.as_pointer()
    _settled.discard(key)
    if key in _shown and _shown[key] == _state(context):
        _settled.add(key)
        _viewports[key].settle()
        _viewports[key].paint(context)


def _after_everything() -> None:
    context = bpy.context
    key = context.region.as_pointer()
    if context.scene.session_uid in _without_portals or key in _settled:
        return
    if not any(map(is_portal, bpy.data.objects)):
        _without_portals.add(context.scene.session_uid)
        reset()
        return
    for closed in _viewports.keys() - {region.as_pointer() for region in _regions()}:
        _forget(closed)
    viewport = viewport_of(context.region)
    viewport.update(context)
    viewport.paint(context)
    _shown[key] = _state(context)
    if viewport.root and not other_time.is_ready(context.scene) and other_time.is_possible():
        _call_later(_prepare_other_time, 0)
    space = cast(SpaceView3D, context.space_data)
    if viewport.root and not clipping.is_ready(space, context.region_data):
        _call_later(_prepare_clipping, 0)
    if viewport.root and viewport.root.openings:
        _call_later(_settle, _SETTLE_DELAY)


def _call_later(function: Callable[[], Any], seconds: float) -> None:
    _cancel(function)
    bpy.app.timers.register(function, first_interval=seconds)


def _cancel(function: Callable[[], Any]) -> None:
    if bpy.app.timers.is_registered(function):
        bpy.app.timers.unregister(function)


def _settle() -> None:
    for region in _regions():
        if region.as_pointer() in _viewports.keys() - _settled:
            region.tag_redraw()


def _prepare_other_time() -> None:
    if other_time.is_possible():
        for window in bpy.context.window_manager.windows:
            other_time.prepare(window.scene)
        _redraw_all()


def _prepare_clipping() -> None:
    for area in _areas():
        for region in area.regions:
            if region.as_pointer() in _viewports:
                clipping.prepare(cast(SpaceView3D, area.spaces.active), region)
    _redraw_all()


def _redraw_all() -> None:
    _shown.clear()
    _settled.clear()
    _settle()


def register() -> None:
    for function, stage in ((_before_gizmos, "POST_VIEW"), (_after_everything, "POST_PIXEL")):
        _handles.append(SpaceView3D.draw_handler_add(function, (), "WINDOW", stage))


def unregister() -> None:
    while _handles:
        SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    for function in (_settle, _prepare_other_time, _prepare_clipping):
        _cancel(function)
    reset()
    composite.release()
    if isinstance(bpy.data, bpy.types.BlendData):  # restricted while registration is rolled back
        other_time.remove_all()
