"""Groups a skin's triangles into batches with few vertices and few bones.

The RSP loads vertices in pairs, under one matrix. So a batch's vertices are grouped by bone, and a
bone with an odd number of them takes one more place in the cache. Batches sweep along the skeleton,
and where faces share no vertices, those that look the same way go together: see cones.py.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ...format.constants import STRIP_RESTART
from ...model.scene import Array
from ..meshes import strips

_FEWEST_VERTICES = 16  # in a batch that ends to keep its cone wide
_ALIKE = 0.6  # the cosine between a facet and the mean of its batch


class _Sweep:
    def __init__(self, triangles: Array, bones: Array, facings: Array) -> None:
        self._triangles, self._facings = triangles, facings
        self._corners: list[list[int]] = triangles.tolist()
        self._bones: list[int] = bones.tolist()
        self._stages = bones[triangles].min(axis=1).astype(int) << 8 | bones[triangles].max(axis=1)
        self._stage_list: list[int] = self._stages.tolist()
        self._users: list[set[int]] = [set() for _ in bones]  # that are in no batch yet
        self.is_left = np.ones(len(triangles), bool)
        for triangle in range(len(triangles)):
            self._give_back(triangle)

    def _give_back(self, triangle: int) -> None:
        self.is_left[triangle] = True
        for vertex in self._corners[triangle]:
            self._users[vertex].add(triangle)

    def _seed(self, chosen: list[int]) -> int:
        """Of the first bones that are left, the face most like those chosen, or else the oddest."""
        left = np.flatnonzero(self.is_left)
        left = left[self._stages[left] == self._stages[left].min()]
        facings = self._facings[left]
        wanted = self._facings[chosen].sum(axis=0) if chosen else -facings.sum(axis=0)
        return int(left[(facings @ wanted).argmax()])

    def _spoils_cone(self, triangle: int, chosen: list[int]) -> bool:
        mean = self._facings[chosen].mean(axis=0)
        if self._stages[triangle] != self._stages[chosen[0]]:
            return bool(np.linalg.norm(mean) > _ALIKE)
        return bool(self._facings[triangle] @ mean < _ALIKE * np.linalg.norm(mean))

    def _gather(self) -> list[int]:
        """Take as many triangles as may fit, if each needs an index and so does each new vertex."""
        chosen, loaded, near = list[int](), dict[int, int](), set[int]()
        counts = Counter[int]()

        def cost(triangle: int) -> tuple[bool, int, int, int]:
            corners = self._corners[triangle]
            new = sum(vertex not in loaded for vertex in corners)
            age = min(loaded[vertex] for vertex in corners if vertex in loaded)
            return new > 0, self._stage_list[triangle], new, age

        while near or self.is_left.any():
            triangle = min(near, key=cost) if near else self._seed(chosen)
            may_end = not near and len(counts) == 1 and len(loaded) >= _FEWEST_VERTICES
            if may_end and self._spoils_cone(triangle, chosen):
                break
            for vertex in self._corners[triangle]:
                if vertex not in loaded:
                    loaded[vertex] = len(loaded)
                    counts[self._bones[vertex]] += 1
                    near |= self._users[vertex]
            places = sum(count + count % 2 for count in counts.values())
            if not strips.fits(places, max(len(loaded), len(chosen))):
                break
            chosen.append(triangle)
            near.discard(triangle)
            self.is_left[triangle] = False
            for vertex in self._corners[triangle]:
                self._users[vertex].discard(triangle)
        return chosen

    def take_batch(self, first_bone: int) -> tuple[list[int], list[int], list[int]]:
        chosen = self._gather()
        while True:
            batch, *more = strips.batches_in_order(self._triangles[chosen])
            loaded: list[int] = []
            bones = {self._bones[vertex] for vertex in batch.slots}
            for bone in sorted(bones, key=lambda bone: (bone != first_bone, bone)):
                loaded += [vertex for vertex in batch.slots if self._bones[vertex] == bone]
                loaded += loaded[-1:] * (len(loaded) % 2)
            if not more and strips.fits(len(loaded), len(batch.indices)):
                slots = [loaded.index(vertex) for vertex in batch.slots]
                indices = [slots[i & ~STRIP_RESTART] | i & STRIP_RESTART for i in batch.indices]
                return chosen, loaded, indices
            self._give_back(chosen.pop())


def group(
    triangles: Array, bones: Array, facings: Array
) -> Iterator[tuple[list[int], list[int], list[int]]]:
    """Yield each batch's triangles, the vertices that it loads, and its indices.

    `bones` is by vertex, and `facings` has each triangle's unit normal, in its bone's space.
    """
    sweep, last_bone = _Sweep(triangles, bones, facings), -1
    while sweep.is_left.any():
        chosen, loaded, indices = sweep.take_batch(last_bone)
        last_bone = bones[loaded[-1]]  # whose matrix the RSP still has
        yield chosen, loaded, indices
