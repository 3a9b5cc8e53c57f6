"""Groups triangles into batches that fit Tiny3D's vertex cache, each as a run of strips.

A batch grows outward from one triangle, so that its vertices serve as many triangles as they can
and its box stays small enough to cull.
"""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np

from ...format.constants import CACHE_VERTEX_SIZE, CACHE_VERTICES, STRIP_RESTART
from ...model.scene import Array

# Vertices fill the cache from one end, in pairs, and indices from the other.
_CACHE_SIZE = CACHE_VERTICES * CACHE_VERTEX_SIZE - 8
_PAIR_SIZE, _INDEX_SIZE = 2 * CACHE_VERTEX_SIZE, 2
_INDEX_ROOM = [(_CACHE_SIZE - (count + 1) // 2 * _PAIR_SIZE) // _INDEX_SIZE for count in range(74)]
_LONGEST_STRIP = 8  # in triangles; a longer one strays from the vertices that are loaded
_FEWEST_VERTICES = CACHE_VERTICES // 4  # in a batch that ends because the next triangle is far away
_NO_EDGE = -1


@dataclass
class Batch:
    slots: dict[int, int] = field(default_factory=dict)
    """Where in the cache each vertex is."""
    indices: list[int] = field(default_factory=list)


def _twins(triangles: Array) -> Array:
    """Return, for edge k of triangle t at 3t + k, the edge that runs the other way."""
    starts, ends = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    keys, wanted = starts << 32 | ends, ends << 32 | starts
    order = keys.argsort(kind="stable")
    found = order.take(np.searchsorted(keys[order], wanted), mode="clip")
    return np.where(keys[found] == wanted, found, _NO_EDGE)


def _spatial_order(points: Array) -> Array:
    """Return the order of a Z curve through the points."""
    points = points - points.min(axis=0)
    cells = (points * (1023 / max(points.max(), 1))).astype(np.int64)
    for shift, mask in ((16, 0x030000FF), (8, 0x0300F00F), (4, 0x030C30C3), (2, 0x09249249)):
        cells = (cells | cells << shift) & mask
    return (cells[:, 0] | cells[:, 1] << 1 | cells[:, 2] << 2).argsort(kind="stable")


class _Stripper:
    """This is the exporter's one loop over triangles in Python, so it makes few calls."""

    def __init__(self, triangles: Array, spare: int) -> None:
        self._room = _INDEX_ROOM[spare:]
        twins = _twins(triangles)
        edges = np.arange(len(twins)).reshape(-1, 3)
        self._vertices: list[int] = triangles.ravel().tolist()
        self._opposite: list[int] = triangles[:, [2, 0, 1]].ravel().tolist()  # by edge
        self._neighbours: list[int] = (twins // 3).tolist()
        # By the edge that a strip comes in over: where it leaves to, on one side or the other.
        self._exits = [twins[edges[:, turn]].ravel().tolist() for turn in ([2, 0, 1], [1, 2, 0])]
        # The extra one is where _NO_EDGE leads.
        self._used = [False] * len(triangles) + [True]
        self._frontier: list[int] = []
        self.batches = [Batch()]

    def cover(self, jumps: Container[int]) -> None:
        used, frontier = self._used, self._frontier
        for seed in range(len(used) - 1):
            if seed in jumps and not used[seed] and len(self.batches[-1].slots) >= _FEWEST_VERTICES:
                self.batches.append(Batch())
            while not used[seed]:
                if not self._add_strip(seed):
                    self.batches.append(Batch())
                for triangle in frontier:  # which grows meanwhile
                    if not used[triangle]:
                        self._add_strip(triangle)
                frontier.clear()

    def _add_strip(self, triangle: int) -> bool:
        """Add a strip that starts with `triangle`, unless the batch has no room for it."""
        neighbours, opposite, used = self._neighbours, self._opposite, self._used
        slots, indices, base = self.batches[-1].slots, self.batches[-1].indices, 3 * triangle
        a, b, c = self._vertices[base : base + 3]
        count = len(slots) + (a not in slots) + (b not in slots) + (c not in slots)
        if len(indices) + 3 > self._room[count]:
            return False
        if not used[neighbours[base + 1]]:
            edge = base
        elif not used[neighbours[base + 2]]:
            edge, a, b, c = base + 1, b, c, a
        else:
            edge, a, b, c = base + 2, c, a, b
        indices.append(slots.setdefault(a, len(slots)) | (STRIP_RESTART if indices else 0))
        indices.append(slots.setdefault(b, len(slots)))
        for length in range(1, _LONGEST_STRIP + 1):
            indices.append(slots.setdefault(c, len(slots)))
            used[triangle] = True
            self._frontier += neighbours[3 * triangle : 3 * triangle + 3]
            edge = self._exits[length % 2][edge]
            triangle, c = edge // 3, opposite[edge]
            if used[triangle] or len(indices) >= self._room[len(slots) + (c not in slots)]:
                break
        return True


def batches(triangles: Array, positions: Array, apart: float = np.inf) -> list[Batch]:
    """Return batches that draw each triangle once, with its winding kept.

    Parts with a gap of `apart` between them seldom share one, since they may be in different rooms.
    """
    corners = positions.take(triangles.T, 0)
    order = _spatial_order(corners.sum(axis=0))
    lows, highs = corners.min(axis=0)[order], corners.max(axis=0)[order]
    gaps = np.maximum(lows[1:] - highs[:-1], lows[:-1] - highs[1:]).max(axis=1)
    return batches_in_order(triangles[order], jumps={*(np.flatnonzero(gaps > apart) + 1).tolist()})


def fits(vertex_count: int, index_count: int) -> bool:
    return vertex_count < CACHE_VERTICES and index_count <= _INDEX_ROOM[vertex_count]


def batches_in_order(triangles: Array, spare: int = 0, jumps: Container[int] = ()) -> list[Batch]:
    """Start each batch at the first triangle that is left, with room for `spare` more vertices.

    The triangles whose numbers are in `jumps` are far from the one before.
    """
    stripper = _Stripper(triangles.astype(np.int64), spare)
    stripper.cover(jumps)
    return stripper.batches
