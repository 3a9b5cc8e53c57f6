"""Which triangles the RSP draws and clips, and how many of their pixels pass the depth test."""

from typing import NamedTuple

import numpy as np

from ..compile.rooms.sight import View
from ..format.constants import SCREEN_HEIGHT
from ..format.materials import MaterialFlag
from ..model.scene import Array
from . import costs, windows
from .windows import Window

_COLUMNS, _ROWS = 20, 15  # of samples in a window's box
_GUARD_BAND = 2.0
_SMALL = 1 / 1000  # of a view's box; smaller triangles are not sampled
_SMALL_PASSING = 0.7  # the share of their pixels that is taken to pass
_HALVES = [[0, 1, 2], [0, 2, 3]]  # of an aperture
_SMALLEST_CLEARING = 1 / 3  # screens, as in runtime/core/draw/seal.c
_CLEARED = 0.85  # the share of a seal that its clearing is taken to be
_LARGE_WINDOW = 2 / 3  # screens, as in runtime/core/draw/plan.c
_FLUSH = 1.001  # times an exit's distance, up to which a wall is the one that it hangs on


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


def _samples_in(window: tuple[float, ...]) -> Array:
    """Return points spread evenly over it, as columns of x, y and 1."""
    left, bottom, right, top = window
    x, y = np.meshgrid((np.arange(_COLUMNS) + 0.5) / _COLUMNS, (np.arange(_ROWS) + 0.5) / _ROWS)
    return np.array(
        [left + x.ravel() * (right - left), bottom + y.ravel() * (top - bottom), np.ones(x.size)]
    )


def _distances(corners: Array, samples: Array) -> Array:
    """Return how far each triangle is at each sample. Where it is not, that is infinite."""
    flat = corners[..., [0, 1, 3]]
    lines = np.cross(flat[:, [1, 2, 0]], flat[:, [2, 0, 1]])
    volumes = (lines[:, 0] * flat[:, 0]).sum(axis=1)
    weights = (lines * np.sign(volumes)[:, None, None]) @ samples
    total = weights.sum(axis=1)
    is_inside = (weights.min(axis=1) >= 0) & (total > 0)
    along = np.einsum("tc,tcs->ts", corners[..., 2], weights)
    return np.divide(along, total, out=np.full_like(total, np.inf), where=is_inside)


def _passing(far: Array, writes_depth: Array, start: Array) -> Array:
    """Return where each triangle passes, if they are drawn in order over the depths `start`."""
    written = np.vstack([start, np.where(writes_depth[:, None], far, np.inf)])
    return far < np.minimum.accumulate(written, axis=0)[:-1]


def _box_area(view: View) -> float:
    left, bottom, right, top = view.window
    return (right - left) * (top - bottom) / 4


def clearings(view: View, found: list[Window]) -> list[float]:
    """Return the area of each part of a seal that is cleared, and not drawn."""
    areas = [] if view.camera.orthographic else [_CLEARED * each.area for each in found]
    return [area for area in areas if area > _SMALLEST_CLEARING]


def shapes_time(view: View, area: float, found: list[Window]) -> float:
    """Return the microseconds to mask and unmask the box round a window, and seal its portals."""
    masked, cleared = max(_box_area(view) - area, 0), sum(clearings(view, found))
    drawn = masked + sum(each.area for each in found) - cleared
    if area > _LARGE_WINDOW:
        drawn += masked
    else:
        cleared += _box_area(view)
    return float(costs.PASSING[0, 0]) * drawn + costs.CLEAR * cleared


def times(view: View, found: list[Window], corners: Array, areas: Array, flags: Array) -> Array:
    """Return the microseconds for the pixels of each triangle, drawn in order after the seals."""
    box, samples = _box_area(view), _samples_in(view.window)
    seals = np.reshape([each.corners[_HALVES] for each in found], (-1, 3, 4))
    start = _distances(seals, samples).min(axis=0, initial=np.inf) / _FLUSH
    nearest = np.full_like(start, view.camera.frame[4])
    if view.exit is not None:
        aperture = windows.projected(view, (windows.SQUARE @ view.exit.T)[:, :3])
        threshold = _distances(aperture[_HALVES], samples).min(axis=0)
        start[np.isinf(threshold)] = 0
        nearest = np.maximum(nearest, _FLUSH * np.nan_to_num(threshold, posinf=0))

    is_large, blends = areas > _SMALL * box, flags & MaterialFlag.BLEND > 0
    far = _distances(corners[is_large], samples)
    far[far < nearest] = np.inf
    covered, passed = areas.copy(), areas * _SMALL_PASSING
    covered[is_large] = box * np.isfinite(far).mean(axis=1)
    passed[is_large] = box * _passing(far, ~blends[is_large], start).mean(axis=1)
    fogs_apart = flags & (MaterialFlag.FOG | MaterialFlag.CLIP) == MaterialFlag.FOG
    mode = blends * 1, ((flags & MaterialFlag.TWO_CYCLES > 0) | fogs_apart) * 1
    return passed * costs.PASSING[mode] + (covered - passed) * costs.FAILING[mode]
