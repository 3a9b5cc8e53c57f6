"""Which rows are equal, which triangles hang together, and how they face."""

import numpy as np

from .pixels import Array

ENCLOSED = 0.6
"""The share of all directions in which a room has faces."""


def numbered(rows: Array) -> Array:
    """Number the rows from zero, so that equal rows have one number."""
    order = np.lexsort(rows.T)
    ordered = rows[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    numbers = np.empty(len(rows), np.int64)
    numbers[order] = is_new.cumsum() - 1
    return numbers


def islands(triangles: Array) -> Array:
    """Number the triangles from zero, so that those joined by vertices have one number."""
    roots = np.arange(triangles.max() + 1)
    while True:
        found = roots[triangles]
        lowest = found.min(axis=1)
        if (found == lowest[:, None]).all():
            return np.unique(lowest, return_inverse=True)[1]
        np.minimum.at(roots, found.ravel(), lowest.repeat(3))
        while not np.array_equal(above := roots[roots], roots):
            roots = above


def boxes(points: Array, groups: Array) -> tuple[Array, Array]:
    """Return the lowest and highest coordinates of each group of triangles."""
    order = groups.argsort(kind="stable")
    starts = np.searchsorted(groups[order], np.arange(groups.max() + 1))
    low, high = points.min(axis=1)[order], points.max(axis=1)[order]
    return np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)


def area_vectors(points: Array) -> Array:
    """Return, for each triangle, its normal at the length of twice its area."""
    a, b = points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]
    return a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - a[:, [2, 0, 1]] * b[:, [1, 2, 0]]


def solid_angles(offsets: Array) -> Array:
    """Return the share of all directions that each triangle fills: negative for its front.

    `offsets` lead from an eye to the corners.
    """
    a, b, c = np.moveaxis(
        offsets / np.linalg.norm(offsets, axis=2, keepdims=True).clip(1e-20), 1, 0
    )
    spanned = (area_vectors(np.stack([a, b, c], axis=1)) * a).sum(axis=1)
    return np.arctan2(spanned, 1 + (a * b + b * c + c * a).sum(axis=1)) / (2 * np.pi)
