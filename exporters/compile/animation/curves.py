"""Fits sampled values with few cubic pieces.

A key is a row of its frame, its values, and two bends for each value. At a share t of the way from
one key to the next, a value is `a + (b - a) * t + (first + second * t) * t * (1 - t)`.
"""

from collections.abc import Callable

import numpy as np

from ...model.scene import Array

Miss = Callable[[Array, Array], Array]
"""Gives, for each row, how far the fitted values are from the sampled ones."""


def distance(fitted: Array, sampled: Array) -> Array:
    misses = fitted - sampled
    return np.sqrt(np.einsum("ij,ij->i", misses, misses))


def _bends(frames: Array, values: Array, error: float, miss: Miss) -> Array | None:
    """Return the bends of one piece through all of `values`, or None if it misses any."""
    bends = np.zeros((2, values.shape[1]))
    t = (frames[1:-1, None] - frames[0]) / (frames[-1] - frames[0])
    line, inner = values[0] + (values[-1] - values[0]) * t, values[1:-1]
    if (miss(line, inner) <= error).all():
        return bends
    # With a bend for each sample, a piece would fit anything, and swing wide between samples.
    count = min(2, len(t) - 1)
    shapes = (t * (1 - t) * np.hstack([np.ones_like(t), t]))[:, :count]
    bends[:count] = np.linalg.solve(shapes.T @ shapes, shapes.T @ (inner - line))
    return bends if miss(line + shapes @ bends[:count], inner).max() <= error else None


def _longest(frames: Array, values: Array, error: float, miss: Miss) -> tuple[int, Array]:
    """Return the last sample of a long piece that starts at the first, and the piece's bends."""
    good, bad, bends = 1, len(frames), np.zeros((2, values.shape[1]))
    while bad - good > 1:
        last = min(4 * good, bad - 1) if bad == len(frames) else (good + bad) // 2
        found = _bends(frames[: last + 1], values[: last + 1], error, miss)
        if found is None:
            bad = last
        else:
            good, bends = last, found
    return good, bends


def fit(frames: Array, values: Array, error: float, miss: Miss = distance) -> Array:
    """Return keys whose curve misses no sample by more than `error`."""
    keys, first = [], 0
    while first < len(frames) - 1:
        length, bends = _longest(frames[first:], values[first:], error, miss)
        keys.append([frames[first], *values[first], *bends.ravel()])
        first += length
    return np.array([*keys, [frames[-1], *values[-1], *np.zeros(2 * values.shape[1])]])
