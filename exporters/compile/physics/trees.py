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
    """Return the tree of those triangles that keep an area on the grid, if any do."""
    positions = positions.astype(np.float64)
    box = bounding_tree(positions.min(0), positions.max(0))
    grid = np.rint((positions - box.origin) / box.step).astype(np.int64)
    triangles = triangles[_has_area(grid[triangles])]
    if not len(triangles):
        return None
    depth = ((len(triangles) - 1) // _LEAF_FACES).bit_length()
    triangles = triangles[_order(grid[triangles].sum(1) * box.step, depth)]

    # Corners that fall on one point of the grid share it.
    corners = grid[triangles]
    keys = (corners + GRID) @ (1 << 32, 1 << 16, 1)
    _, first, faces = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    points = corners.reshape(-1, 3)[first]
    return Tree(box.origin, box.step, depth, _nodes(corners, depth), faces.reshape(-1, 3), points)


def _has_area(corners: Array) -> Array:
    """Say which triangles are higher than the one step by which rounding can bend a line."""
    a, b = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    edges = np.abs(a) + np.abs(b)
    following, preceding = [1, 2, 0], [2, 0, 1]
    normal = a[:, following] * b[:, preceding] - a[:, preceding] * b[:, following]
    return (2 * np.abs(normal) > edges[:, following] + edges[:, preceding]).any(1)


def _starts(count: int, level: int) -> Array:
    """Return the first triangle of each node on a level."""
    return np.arange(1 << level) * count >> level


def _order(centers: Array, depth: int) -> Array:
    """Sort each node's triangles along its longest axis, a whole level at a time."""
    count = len(centers)
    order = rows = np.arange(count)
    ranks = centers.argsort(0, kind="stable").argsort(0)
    for level in range(depth):
        starts = _starts(count, level)
        at = centers.take(order, 0)
        spread = np.maximum.reduceat(at, starts) - np.minimum.reduceat(at, starts)
        node = (((rows + 1) << level) - 1) // count
        order = order[(node * count + ranks[order, spread.argmax(1)[node]]).argsort()]
    return order


def _nodes(corners: Array, depth: int) -> Array:
    starts = 3 * _starts(len(corners), depth)
    points = corners.reshape(-1, 3)
    # With the high corner negated, a parent is the minimum of its children.
    levels = [np.minimum.reduceat(np.hstack([points, -points]), starts)]
    for _ in range(depth):
        levels.append(np.minimum(levels[-1][::2], levels[-1][1::2]))
    return np.concatenate(levels[::-1]) * (1, 1, 1, -1, -1, -1)
