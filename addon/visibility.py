"""The one rule for which objects are part of the game: what a render would include."""

from collections.abc import Iterator

from bpy.types import LayerCollection, Object, ViewLayer


def _rendered(layer: LayerCollection) -> Iterator[Object]:
    if layer.collection.hide_render:
        return
    if not layer.exclude:
        yield from layer.collection.objects
    for child in layer.children:
        yield from _rendered(child)


def exported_objects(view_layer: ViewLayer) -> set[Object]:
    """Return the objects in collections that are neither excluded nor disabled in renders.

    An object's own Disable in Renders only makes it start out hidden, and hiding it in the
    viewport changes nothing.
    """
    return set(_rendered(view_layer.layer_collection))
