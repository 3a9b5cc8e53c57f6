"""Changes that reading has to make to the user's scene, and takes back."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from bpy.types import LayerCollection, Object, Scene, ViewLayer


def _layers(layer: LayerCollection) -> Iterator[LayerCollection]:
    for child in layer.children:
        if not child.exclude:
            yield child
            yield from _layers(child)


@contextmanager
def revealed(view_layer: ViewLayer, objects: Iterable[Object]) -> Iterator[None]:
    """Show in the viewport what only the viewport hides, which Blender would not evaluate."""
    selected = [obj for obj in view_layer.objects if obj.select_get(view_layer=view_layer)]
    with ExitStack() as undo:

        def reveal(owner: Any) -> None:
            if owner.hide_viewport:
                owner.hide_viewport = False
                undo.callback(setattr, owner, "hide_viewport", True)

        for layer in _layers(view_layer.layer_collection):
            reveal(layer)
            reveal(layer.collection)
        for obj in objects:
            reveal(obj)
            if obj.hide_get(view_layer=view_layer):
                obj.hide_set(False, view_layer=view_layer)
                undo.callback(obj.hide_set, True, view_layer=view_layer)
        yield
    for obj in selected:
        if not obj.select_get(view_layer=view_layer):
            obj.select_set(True, view_layer=view_layer)


@contextmanager
def frame_kept(scene: Scene) -> Iterator[None]:
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        yield
    finally:
        go_to_frame(scene, frame + subframe)


def go_to_frame(scene: Scene, frame: float) -> None:
    """Change the frame, unless it is there already: that would discard poses with no key yet."""
    if abs(scene.frame_current + scene.frame_subframe - frame) > 1e-6:
        whole, part = divmod(frame, 1)
        scene.frame_set(int(whole), subframe=part)
