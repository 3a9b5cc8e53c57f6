"""Changes that reading has to make to the user's scene, and takes back."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
from bpy.types import LayerCollection, Object, Scene, ViewLayer

from ...addon.walls.objects import simulated
from ...addon.writing import override
from .instances import contents, copied_collection, with_sources
from .render_values import as_rendered
from .unkeyed import is_animated, unkeyed_kept


def _layers(layer: LayerCollection) -> Iterator[LayerCollection]:
    for child in layer.children:
        yield child
        yield from _layers(child)


def _selected(view_layer: ViewLayer) -> set[Object]:
    return {obj for obj in view_layer.objects if obj.select_get(view_layer=view_layer)}


def _select(view_layer: ViewLayer, objects: set[Object]) -> None:
    for obj in objects ^ _selected(view_layer):
        obj.select_set(obj in objects, view_layer=view_layer)


def _update_safely(scene: Scene, view_layer: ViewLayer) -> None:
    """Update, and drop the last evaluated mesh of each object that keyframes have hidden.

    Blender keeps a pointer to that mesh even once it is freed, and crashes when it next copies the
    object, unless the object's data is tagged.
    """
    for obj in with_sources(scene.objects):
        if obj.hide_viewport and obj.data and is_animated(obj):
            obj.update_tag(refresh={"DATA"})
    view_layer.update()


def _shares_bodies(scene: Scene) -> bool:
    """Blender corrupts its memory if it simulates one body in two scenes, as in a linked copy."""
    if not (own := simulated(scene)):
        return False
    bodies = set(own.all_objects)
    others = filter(None, (simulated(each) for each in bpy.data.scenes if each != scene))
    return not all(bodies.isdisjoint(each.all_objects) for each in others)


@contextmanager
def borrowed(scene: Scene, view_layer: ViewLayer, objects: Collection[Object]) -> Iterator[None]:
    """Let Blender evaluate all of `objects` as for a render, in Object Mode and on any frame."""
    _update_safely(scene, view_layer)
    with ExitStack() as undo:
        undo.callback(_update_safely, scene, view_layer)
        if _shares_bodies(scene):
            override(undo, scene.rigidbody_world, {"enabled": False})
        undo.callback(_select, view_layer, _selected(view_layer))
        undo.enter_context(_object_mode(scene, view_layer))
        undo.enter_context(unkeyed_kept(scene))
        undo.callback(go_to_frame, scene, scene.frame_current + scene.frame_subframe)
        undo.enter_context(_revealed(view_layer, objects))
        undo.enter_context(as_rendered(scene, with_sources(objects)))
        view_layer.update()
        yield


@contextmanager
def away_from(scene: Scene, view_layer: ViewLayer) -> Iterator[None]:
    """Let other scenes be read. They may share objects with this one, and pose them otherwise."""
    with borrowed(scene, view_layer, ()):
        try:
            yield
        finally:
            scene.frame_set(scene.frame_current, subframe=scene.frame_subframe)


@contextmanager
def _revealed(view_layer: ViewLayer, objects: Collection[Object]) -> Iterator[None]:
    """Show in the viewport what only the viewport hides, which Blender would not evaluate."""
    with ExitStack() as undo:

        def reveal(owners: Iterable[Any]) -> None:
            for owner in owners:
                if owner.hide_viewport:
                    owner.hide_viewport = False
                    undo.callback(setattr, owner, "hide_viewport", True)

        for layer in _layers(view_layer.layer_collection):
            reveal((layer, layer.collection))
        reveal(objects)
        reveal(contents(map(copied_collection, objects)))
        for obj in [obj for obj in objects if obj.hide_get(view_layer=view_layer)]:
            obj.hide_set(False, view_layer=view_layer)
            undo.callback(obj.hide_set, True, view_layer=view_layer)
        yield


def _set_mode(scene: Scene, view_layer: ViewLayer, mode: str) -> None:
    active = view_layer.objects.active
    with (
        _revealed(view_layer, [active]),
        bpy.context.temp_override(scene=scene, view_layer=view_layer, active_object=active),
    ):
        bpy.ops.object.mode_set(mode=mode)  # type: ignore[arg-type]


@contextmanager
def _object_mode(scene: Scene, view_layer: ViewLayer) -> Iterator[None]:
    """Other modes leave out modifiers, shape keys, poses or sculpted detail."""
    active = view_layer.objects.active
    mode = active.mode if active else "OBJECT"
    if mode in {"OBJECT", "POSE"}:
        yield
        return
    in_mode = {obj for obj in view_layer.objects if obj.mode == mode}
    _set_mode(scene, view_layer, "OBJECT")
    try:
        yield
    finally:
        _select(view_layer, in_mode)  # Edit Mode takes in whatever is selected
        _set_mode(scene, view_layer, mode)


def go_to_frame(scene: Scene, frame: float) -> None:
    """Change the frame, unless it is there already."""
    if abs(scene.frame_current + scene.frame_subframe - frame) > 1e-6:
        whole, part = divmod(frame, 1)
        scene.frame_set(int(whole), subframe=part)
