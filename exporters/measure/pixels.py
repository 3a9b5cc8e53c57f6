"""Which triangles the RSP draws and clips, and how many of their pixels pass the depth test."""

from typing import NamedTuple

import numpy as np

from ..format.constants import SCREEN_HEIGHT
from ..model.scene import Array

_COLUMNS, _ROWS = 20, 15  # of samples in a window's box
_GUARD_BAND = 2.0


class Outlines(NamedTuple):
    """Each array has a row for each triangle."""

    looks_front: Array
    is_on_screen: Array
    is_clipped: Array
    scanlines: Array
    areas: Array
    """In screens. Only those of small triangles mean anything."""


def outlines(corners: Array, window: tuple[float, ...], near: float) -> Outlines:
    """`corners` are x and y times w, then the distance, and then w."""
    x, y, z, w = corners.transpose(2, 1, 0)
    left, bottom, right, top = window
    sides = (x < -w, x > w, y < -w, y > w, z < near)
    is_off = np.logical_or.reduce([side.all(axis=0) for side in sides])
    is_clipped = ((np.maximum(np.abs(x), np.abs(y)) > _GUARD_BAND * w) | (z < near)).any(axis=0)
    volumes = (x * (y[[1, 2, 0]] * w[[2, 0, 1]] - y[[2, 0, 1]] * w[[1, 2, 0]])).sum(axis=0)
    safe = w.clip(1e-6)
    rows, columns = (y / safe).clip(bottom, top), (x / safe).clip(left, right)
    heights, widths = np.ptp(rows, axis=0), np.ptp(columns, axis=0)
    scanlines = np.where(widths > 0, heights * SCREEN_HEIGHT / 2 + (heights > 0), 0)
    areas = np.minimum(np.abs(volumes) / safe.prod(axis=0) / 8, heights * widths / 4)
    return Outlines(volumes > 0, ~is_off, is_clipped, scanlines, np.where(is_clipped, 1, areas))


def samples_in(window: tuple[float, ...]) -> Array:
    """Return points spread evenly over it, as columns of x, y and 1."""
    left, bottom, right, top = window
    x, y = np.meshgrid((np.arange(_COLUMNS) + 0.5) / _COLUMNS, (np.arange(_ROWS) + 0.5) / _ROWS)
    return np.array(
        [left + x.ravel() * (right - left), bottom + y.ravel() * (top - bottom), np.ones(x.size)]
    )


def distances(corners: Array, samples: Array) -> Array:
    """Return how far each triangle is at each sample. Where it is not, that is infinite."""
    flat = corners[..., [0, 1, 3]]
    lines = np.cross(flat[:, [1, 2, 0]], flat[:, [2, 0, 1]])
    volumes = (lines[:, 0] * flat[:, 0]).sum(axis=1)
    weights = (lines * np.sign(volumes)[:, None, None]) @ samples
    total = weights.sum(axis=1)
    is_inside = (weights.min(axis=1) >= 0) & (total > 0)
    along = np.einsum("tc,tcs->ts", corners[..., 2], weights)
    return np.divide(along, total, out=np.full_like(total, np.inf), where=is_inside)


def passing(far: Array, writes_depth: Array, start: Array) -> Array:
    """Return where each triangle passes, if they are drawn in order over the depths `start`."""
    written = np.vstack([start, np.where(writes_depth[:, None], far, np.inf)])
    return far < np.minimum.accumulate(written, axis=0)[:-1]
