"""Instances of collections that have rules, a speaker or an animated armature.

Other instances are only meshes and lights under their instancer. A prefab's copies are all there,
its empties and hidden objects too, with the parents that they have in the collection. So its rules
can name them, and act on their children.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import bpy
import numpy as np

from ...addon.rules.variables import rules_of
from ..model.scene import Motion, Object
from .instances import Instance, contents, copied_collection, relative

Path = tuple[int, ...]
"""An instancer's session id, and then the way in to one of its copies."""


class Copy(NamedTuple):
    path: Path
    source: bpy.types.Object
    model: Object


def _members(collection: bpy.types.Collection) -> set[bpy.types.Object]:
    return {each for each in contents([collection]) if isinstance(each, bpy.types.Object)}


def _acts(obj: bpy.types.Object) -> bool:
    return bool(rules_of(obj) or obj.type == "SPEAKER" or (obj.pose and obj.animation_data))


def _reparent(model: Object, parent: Object) -> None:
    """Hang `model` from `parent`. Both must still be placed in their instancer's space."""
    model.parent = parent
    if model.motion or parent.motion:
        timed = model.motion or parent.motion
        own, above = (
            each.motion.locals if each.motion else np.broadcast_to(each.local, timed.locals.shape)
            for each in (model, parent)
        )
        visible = model.motion.visible if model.motion else np.full(len(own), not model.hidden)
        model.motion = Motion(np.array(list(map(relative, above, own))), visible)
    model.local = relative(parent.local, model.local)


class Prefabs:
    def __init__(self, exported: Iterable[bpy.types.Object]) -> None:
        collections = {copied_collection(obj) for obj in exported} - {None}
        acting = (each for each in map(_members, collections) if any(map(_acts, each)))
        self.members: set[bpy.types.Object] = set().union(*acting)
        """Of the collections that are prefabs."""
        self._copies: dict[Path, Copy] = {}
        self._siblings: dict[tuple[Path, bpy.types.Object], Copy] = {}

    def add(self, instance: Instance, model: Object) -> None:
        """Take note of an instance, whether or not it is part of a prefab."""
        instancer, _, inside_out = instance.key
        path = (instancer, *reversed(inside_out))
        copy = self._copies[path] = Copy(path, instance.evaluated.original, model)
        self._siblings[path[:-1], copy.source] = copy

    def copies(self) -> Iterator[Copy]:
        """Yield each copy that stands for its source, unlike the surface that a curve instances."""
        for path, copy in self._copies.items():
            maker = self._copies.get(path[:-1])
            if copy.source.session_uid != path[0] and not (maker and maker.source == copy.source):
                yield copy

    def counterpart(
        self, copy: Copy, objects: Mapping[bpy.types.Object, Object], obj: bpy.types.Object
    ) -> Object | None:
        """Return the copy of `obj` that was made along with `copy`, or else the scene's own."""
        if obj == copy.source:
            return copy.model
        scopes = (copy.path[:length] for length in range(len(copy.path) - 1, 0, -1))
        found = (self._siblings.get((scope, obj)) for scope in scopes)
        return next((each.model for each in found if each), objects.get(obj))

    def restore_parents(self) -> None:
        """Give the prefabs' copies their parents. Call it once they have been sampled."""
        parents = {}
        for path, copy in self._copies.items():
            if copy.source not in self.members:
                continue
            above = self._siblings.get((path[:-1], copy.source.parent))
            # A copy is hidden along with its parent, which an object in Blender is not.
            if above is None or (above.model.hidden and not copy.model.hidden):
                above = self._copies.get(path[:-1])
            if above:
                parents[copy.model] = above.model

        def depth(model: Object) -> int:
            return 1 + depth(parents[model]) if model in parents else 0

        for model in sorted(parents, key=depth, reverse=True):
            _reparent(model, parents[model])
