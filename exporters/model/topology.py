"""Which rows are equal, and which triangles hang together."""

import numpy as np

from .pixels import Array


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
