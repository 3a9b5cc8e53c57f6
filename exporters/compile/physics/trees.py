"""Builds the tree of boxes by which the runtime finds a mesh's triangles."""

from dataclasses import dataclass

import numpy as np

from ...format.constants import GRID
from ...model.scene import Array

_LEAF_FACES = 6
_THINNEST = 1e-6
"""The least half-width of a grid, so that a flat mesh's still has a step."""


@dataclass(frozen=True)
class Tree:
    """A stored point q lies at origin + q * step."""

    origin: Array
    step: Array
    depth: int
    nodes: Array
    faces: Array
    points: Array


def bounding_tree(low: Array, high: Array) -> Tree:
    """Return a tree that has a box and no triangles."""
    step = np.maximum((high - low) / 2, _THINNEST) / GRID
    nothing = np.zeros((0, 3), int)
    return Tree((low + high) / 2, step, 0, np.zeros((1, 6), int), nothing, nothing)


def build_tree(positions: Array, triangles: Array) -> Tree | None:
    """Return the tree of those triangles that keep an area on the grid, if any do.

    Arrays here have a row for each axis, since numpy is slow along a row of three.
    """
    axes = np.ascontiguousarray(positions.T, np.float64)
    box = bounding_tree(axes.min(1), axes.max(1))
    grid = np.rint((axes - box.origin[:, None]) / box.step[:, None]).astype(np.int64)
    a, b, c = (grid.take(corner, 1) for corner in triangles.T)
    kept = np.flatnonzero(_has_area(b - a, c - a))
    if not len(kept):
        return None
    depth = ((len(kept) - 1) // _LEAF_FACES).bit_length()
    order = _order((a + b + c).take(kept, 1) * box.step[:, None], depth)
    corners = triangles.take(kept[order], 0).ravel()

    # Corners that fall on one point of the grid share it.
    used = np.flatnonzero(np.bincount(corners))
    x, y, z = grid.take(used, 1) + GRID
    _, first, shared = np.unique(x << 32 | y << 16 | z, return_index=True, return_inverse=True)
    numbers = np.zeros(len(positions), int)
    numbers[used] = shared
    nodes, faces = _nodes(grid.take(corners, 1), depth), numbers[corners].reshape(-1, 3)
    return Tree(box.origin, box.step, depth, nodes, faces, grid.T[used[first]])


def _has_area(a: Array, b: Array) -> Array:
    """Say which triangles are higher than the one step by which rounding can bend a line."""
    edges = np.abs(a) + np.abs(b)
    following, preceding = [1, 2, 0], [2, 0, 1]
    normal = a[following] * b[preceding] - a[preceding] * b[following]
    return (2 * np.abs(normal) > edges[following] + edges[preceding]).any(0)


def _starts(count: int, level: int) -> Array:
    """Return the first triangle of each node on a level."""
    return np.arange(1 << level) * count >> level


def _order(centers: Array, depth: int) -> Array:
    """Sort each node's triangles along its longest axis, a whole level at a time."""
    count = centers.shape[1]
    order = rows = np.arange(count)
    ranks = np.empty((3, count), int)
    np.put_along_axis(ranks, centers.argsort(1, kind="stable"), rows, 1)
    for level in range(depth):
        starts = _starts(count, level)
        at = centers.take(order, 1)
        spread = np.maximum.reduceat(at, starts, 1) - np.minimum.reduceat(at, starts, 1)
        node = (((rows + 1) << level) - 1) // count
        along = ranks.take((spread.argmax(0) * count)[node] + order)
        order = order[(node * count + along).argsort(kind="stable")]
    return order


def _nodes(corners: Array, depth: int) -> Array:
    starts = 3 * _starts(corners.shape[1] // 3, depth)
    # With the high corner negated, a parent is the minimum of its children.
    levels = [np.minimum.reduceat(np.vstack([corners, -corners]), starts, 1)]
    for _ in range(depth):
        levels.append(np.minimum(levels[-1][:, ::2], levels[-1][:, 1::2]))
    return np.hstack(levels[::-1]).T * (1, 1, 1, -1, -1, -1)
