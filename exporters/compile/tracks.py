"""Thins an object's sampled motion to the keys that the runtime needs."""

from collections.abc import Callable, Iterator

import numpy as np

from ..model.scene import Array, Motion
from .transforms import POSITION, ROTATION, SCALE, SHEAR, placements

POSITION_ERROR = 2e-4
"""In metres, in the parent's space."""
ROTATION_ERROR = np.radians(0.005)
RATIO_ERROR = 5e-5
"""Of a scale, a shear or a camera's frame."""

_VISIBLE, _FRAME = 4, 5  # channels; those before them are the parts of a placement

Blend = Callable[[Array, Array, Array], Array]


def _lerp(a: Array, b: Array, t: Array) -> Array:
    return a + (b - a) * t


def _slerp(a: Array, b: Array, t: Array) -> Array:
    b = -b if a @ b < 0 else b
    angle = np.arccos(min(float(a @ b), 1.0))
    if angle < 1e-6:
        return _lerp(a, b, t)
    return (a * np.sin((1 - t) * angle) + b * np.sin(t * angle)) / np.sin(angle)


def _thin(frames: Array, values: Array, error: float, blend: Blend) -> list[int]:
    """Return the samples to keep, so that blending between them misses none by over `error`."""
    kept, pending = {0, len(frames) - 1}, [(0, len(frames) - 1)]
    while pending:
        first, last = pending.pop()
        if last - first < 2:
            continue
        inner = slice(first + 1, last)
        t = (frames[inner, None] - frames[first]) / (frames[last] - frames[first])
        misses = np.linalg.norm(blend(values[first], values[last], t) - values[inner], axis=1)
        if misses.max() > error:
            worst = first + 1 + int(misses.argmax())
            kept.add(worst)
            pending += [(first, worst), (worst, last)]
    return sorted(kept)


def _unbroken(quaternions: Array) -> Array:
    """Choose each quaternion's sign so that it lies near the one before."""
    flips = (quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0
    return quaternions * np.where(np.cumsum([0, *flips]) % 2, -1, 1)[:, None]


def tracks(frames: Array, motion: Motion, moves: bool) -> Iterator[tuple[int, Array]]:
    """Yield each channel that changes, with its keys: a row of the frame and then the values.

    Without `moves`, the transform is left out.
    """
    channels: list[tuple[int, Array, float, Blend]] = []
    if moves:
        parts = placements(motion.locals)
        channels += [
            (0, parts[:, POSITION], POSITION_ERROR, _lerp),
            (1, _unbroken(parts[:, ROTATION]), ROTATION_ERROR / 2, _slerp),
            (2, parts[:, SCALE], RATIO_ERROR, _lerp),
            (3, parts[:, SHEAR], RATIO_ERROR, _lerp),
        ]
    if motion.frames is not None:
        channels.append((_FRAME, motion.frames, RATIO_ERROR, _lerp))
    for channel, values, error, blend in channels:
        if np.linalg.norm(values - values[0], axis=1).max() > error:
            yield channel, np.column_stack([frames, values])[_thin(frames, values, error, blend)]
    if switches := list(np.flatnonzero(np.diff(motion.visible)) + 1):
        yield _VISIBLE, np.column_stack([frames, motion.visible])[[0, *switches]]
