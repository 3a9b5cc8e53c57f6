"""Poses what follows the camera for one view, and takes hidden objects out of that view.

Only the dependency graph's copies are moved, through `foreach_set`, which tags no update. The
user's objects, the undo history and the simulation caches never hear of it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from bpy.types import Depsgraph, Object
from mathutils import Matrix

from ...constraints import per_view
from ...constraints.entries import follows_camera
from ..geometry import Array

_VANISH = Matrix.Scale(1e-9, 4)


class Poser:
    """Poses the objects of one dependency graph, which must stay at its frame meanwhile."""

    def __init__(self, depsgraph: Depsgraph, hidden: Callable[[Object], bool]) -> None:
        self._objects = depsgraph.objects
        self._hidden: dict[int, Object] = {}
        self._followers: dict[int, Object] = {}
        for index, obj in enumerate(self._objects):
            if hidden(obj) and obj.type != "LIGHT":
                self._hidden[index] = obj
            elif follows_camera(obj):
                self._followers[index] = obj

    @contextmanager
    def posed(self, camera: Array) -> Iterator[None]:
        eye = Matrix(camera.tolist())
        changed = {index: obj.matrix_world @ _VANISH for index, obj in self._hidden.items()}
        changed |= {
            index: per_view.world_matrix(obj, eye) for index, obj in self._followers.items()
        }
        if not changed:
            yield
            return
        before = np.empty((len(self._objects), 4, 4), dtype=np.float32)
        self._objects.foreach_get("matrix_world", before.ravel())
        after = before.copy()
        for index, matrix in changed.items():
            after[index] = matrix.transposed()
        self._objects.foreach_set("matrix_world", after.ravel())
        try:
            yield
        finally:
            if len(self._objects) == len(before):
                self._objects.foreach_set("matrix_world", before.ravel())
