"""The copies that objects make through collections, Geometry Nodes, particles and faces."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, Object

from ..model.scene import Array

Key = tuple[int, int, tuple[int, ...]]
"""Names the same instance on every frame."""

_UNUSED = 2**31 - 1  # fills up a persistent id


class Instance(NamedTuple):
    key: Key
    instancer: Object
    evaluated: Object
    """Valid only until the next instance is asked for."""
    world: Array
    local: Array
    """In the instancer's space."""
    is_rendered: bool


def relative(parent: Array, world: Array) -> Array:
    """Return `world` in the space of `parent`, as nearly as a flattened parent allows."""
    invert = np.linalg.inv if np.linalg.det(parent) else np.linalg.pinv
    return invert(parent) @ world


def copied_collection(obj: Object) -> Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def contents(collections: Iterable[Collection | None]) -> set[Collection | Object]:
    """Return the collections, and all that they hold or copy, however deep."""
    found: set[Collection | Object] = set()
    pending = list(collections)
    while pending:
        if (collection := pending.pop()) and collection not in found:
            found.update((collection, *collection.objects))
            pending += [*collection.children, *map(copied_collection, collection.objects)]
    return found


def _used_by(obj: Object) -> Iterator[Collection | Object | None]:
    yield copied_collection(obj)
    for system in obj.particle_systems:
        yield from (system.settings.instance_object, system.settings.instance_collection)


def with_sources(objects: Iterable[Object]) -> set[Object]:
    """Return the objects, and those that they copy as collections or particles, however deep."""
    found = set(objects)
    pending = list(found)
    while pending:
        for used in filter(None, _used_by(pending.pop())):
            more = set(used.all_objects) if isinstance(used, Collection) else {used}
            pending += more - found
            found |= more
    return found


def _rendered(collection: Collection) -> Iterator[Object]:
    if not collection.hide_render:
        yield from (obj for obj in collection.objects if not obj.hide_render)
        for child in collection.children:
            yield from _rendered(child)


def _members(collection: Collection) -> list[Object | None]:
    """Return its objects as persistent ids count them, with None for those that no render shows."""
    rendered = set(_rendered(collection))
    return [obj if obj in rendered else None for obj in collection.all_objects]


def instances(
    depsgraph: bpy.types.Depsgraph, instancers: Container[Object], kept: Container[Object] = ()
) -> Iterator[Instance]:
    """Yield what `instancers` copy in a render. Curves and text show their surface this way too.

    Copies of `kept` are yielded even if no render shows them.
    """
    members = cache(_members)
    inverses: dict[Object, Array] = {}

    def is_rendered(maker: Object | None, path: tuple[int, ...], source: Object) -> bool:
        for index in reversed(path):
            if maker and (collection := copied_collection(maker)):
                maker = members(collection)[index]
        copies_children = maker and maker.instance_type in {"VERTS", "FACES"} and source != maker
        return maker is not None and not (copies_children and source.hide_render)

    for each in depsgraph.object_instances:
        if not each.is_instance or (instancer := each.parent.original) not in instancers:
            continue
        source = each.object.original
        path = tuple(index for index in each.persistent_id if index != _UNUSED)
        shown = is_rendered(instancer, path, source)
        if shown or source in kept:
            world = np.array(each.matrix_world)
            if instancer not in inverses:
                inverses[instancer] = relative(np.array(each.parent.matrix_world), np.identity(4))
            key = instancer.session_uid, source.session_uid, path
            yield Instance(key, instancer, each.object, world, inverses[instancer] @ world, shown)
