"""Chooses a palette by k-means. All sums are of whole numbers, so every machine agrees."""

import numpy as np

from ...model.pixels import Array

_CHANNEL_WEIGHTS = np.array([3.0, 4.0, 2.0])  # roughly the eye's, for a squared difference
_ROUNDS = 8


def quantise(colors: Array, size: int) -> tuple[Array, Array]:
    """Return at most `size` colours, and the nearest to each of `colors`, all RGB of 5 bits."""
    keys = colors.astype(np.int64) @ [1 << 10, 1 << 5, 1]
    _, first, inverse, counts = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    if len(first) <= size:
        return colors[first], inverse
    points = colors[first].astype(np.float64)
    palette = _seeds(points, counts, size)
    for _ in range(_ROUNDS):
        nearest = _nearest(points, palette)
        totals = np.bincount(nearest, counts, size)[:, None]
        sums = np.stack([np.bincount(nearest, counts * level, size) for level in points.T], axis=1)
        moved = np.where(totals > 0, np.rint(sums / np.maximum(totals, 1)), palette)
        if np.array_equal(moved, palette):
            break
        palette = moved
    return palette.astype(colors.dtype), _nearest(points, palette)[inverse]


def _seeds(points: Array, counts: Array, size: int) -> Array:
    """Begin with the commonest colour, then add whichever is worst served."""
    chosen = [counts.argmax()]
    distances = np.full(len(points), np.inf)
    while len(chosen) < size:
        distances = np.minimum(distances, (points - points[chosen[-1]]) ** 2 @ _CHANNEL_WEIGHTS)
        chosen.append((distances * counts).argmax())
    return points[chosen]


def _nearest(points: Array, palette: Array) -> Array:
    weighted = palette * _CHANNEL_WEIGHTS
    return ((palette * weighted).sum(axis=1) - 2 * points @ weighted.T).argmin(axis=1)
