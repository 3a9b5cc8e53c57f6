"""Groups triangles into batches that fit Tiny3D's vertex cache, each as a run of strips.

A batch grows outward from one triangle, so that its vertices serve as many triangles as they can
and its box stays small enough to cull.
"""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from ..model.scene import Array

RESTART = 0x80
"""Marks the first index of each strip after a batch's first."""

# Vertices fill the cache from one end, in pairs, and indices from the other.
_CACHE_SIZE = 70 * 36 - 8
_PAIR_SIZE, _INDEX_SIZE = 72, 2
_LONGEST_STRIP = 8  # in triangles; a longer one strays from the vertices that are loaded
_NO_EDGE = -1


@dataclass
class Batch:
    slots: dict[int, int] = field(default_factory=dict)
    """Where in the cache each vertex is."""
    indices: list[int] = field(default_factory=list)

    def has_room(self, vertices: int, indices: int) -> bool:
        pairs = (len(self.slots) + vertices + 1) // 2
        return pairs * _PAIR_SIZE + (len(self.indices) + indices) * _INDEX_SIZE <= _CACHE_SIZE

    def add(self, vertex: int, flag: int = 0) -> None:
        self.indices.append(self.slots.setdefault(vertex, len(self.slots)) | flag)


def _twins(triangles: Array) -> Array:
    """Return, for edge k of triangle t at 3t + k, the edge that runs the other way."""
    starts, ends = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    keys, wanted = starts << 32 | ends, ends << 32 | starts
    order = keys.argsort(kind="stable")
    found = order[np.searchsorted(keys[order], wanted).clip(0, len(keys) - 1)]
    return np.where(keys[found] == wanted, found, _NO_EDGE)


def _spatial_order(points: Array) -> Array:
    """Return the order of a Z curve through the points."""
    points = points - points.min(axis=0)
    cells = (points * (1023 / max(points.max(), 1))).astype(np.int64)
    for shift, mask in ((16, 0x030000FF), (8, 0x0300F00F), (4, 0x030C30C3), (2, 0x09249249)):
        cells = (cells | cells << shift) & mask
    return (cells[:, 0] | cells[:, 1] << 1 | cells[:, 2] << 2).argsort(kind="stable")


class _Stripper:
    def __init__(self, triangles: Array) -> None:
        self._vertices: list[int] = triangles.ravel().tolist()
        self._twins: list[int] = _twins(triangles).tolist()
        # The extra one is where _NO_EDGE leads.
        self._used = [False] * len(triangles) + [True]
        self._frontier: deque[int] = deque()
        self.batches = [Batch()]

    def cover(self) -> None:
        for seed in range(len(self._used) - 1):
            while not self._used[seed]:
                if self._add_strip(seed):
                    while self._frontier:
                        if not self._used[triangle := self._frontier.popleft()]:
                            self._add_strip(triangle)
                else:
                    self.batches.append(Batch())

    def _add_strip(self, triangle: int) -> bool:
        """Add a strip that starts with `triangle`, unless the batch has no room for it."""
        vertices, twins, used = self._vertices, self._twins, self._used
        batch, base = self.batches[-1], 3 * triangle
        slots = batch.slots
        a, b, c = vertices[base : base + 3]
        if not batch.has_room((a not in slots) + (b not in slots) + (c not in slots), 3):
            return False
        turn = 0 if not used[twins[base + 1] // 3] else 1 if not used[twins[base + 2] // 3] else 2
        batch.add(vertices[base + turn], RESTART if batch.indices else 0)
        batch.add(vertices[base + (turn + 1) % 3])
        edge = base + turn
        for length in range(1, _LONGEST_STRIP + 1):
            # The strip has come in over `edge`, and leaves to the left and the right in turn.
            base = edge - edge % 3
            batch.add(vertices[base + (edge + 2) % 3])
            used[base // 3] = True
            self._frontier.extend(t // 3 for t in twins[base : base + 3] if not used[t // 3])
            edge = twins[base + (edge + 2 - length % 2) % 3]
            if used[edge // 3]:
                break
            if not batch.has_room(vertices[edge - edge % 3 + (edge + 2) % 3] not in slots, 1):
                break
        return True


def batches(triangles: Array, positions: Array) -> list[Batch]:
    """Return batches that draw each triangle once, with its winding kept."""
    ordered = triangles[_spatial_order(positions[triangles].sum(axis=1))]
    stripper = _Stripper(ordered.astype(np.int64))
    stripper.cover()
    return stripper.batches
