"""Keeps texture coordinates within the console's 16 bits without changing what they show."""

import numpy as np

from ...model.scene import Array
from .soup import TEXEL, Soup, subdivide

_REACH = 1000.0  # coordinates are 10.5 fixed point
_SPAN = 704.0  # across one triangle, which leaves room to shift neighbours by the same amount
_ALLOWANCE = 16384  # triangles that one mesh may gain


def _too_long(starts: Array, ends: Array, _materials: Array) -> Array:
    return np.abs(ends[..., TEXEL] - starts[..., TEXEL]).max(axis=2) > _SPAN


def fit(soup: Soup, periods: Array) -> tuple[Soup, bool]:
    """Return the soup with its coordinates in reach, and whether it looks the same.

    `periods` has, for each material and axis, the shift that changes nothing, or zero.
    """
    if np.abs(soup.corners[..., TEXEL]).max() <= _SPAN / 2:
        return soup, True
    soup = subdivide(soup, _too_long, _ALLOWANCE)
    texels = soup.corners[..., TEXEL]
    low, high = texels.min(axis=1), texels.max(axis=1)
    middle = (low + high)[:, None] / 2
    squeeze = _SPAN / np.maximum(high - low, _SPAN)[:, None]
    period = periods[soup.materials][:, None]
    stride = period * np.floor(2 * (_REACH - _SPAN / 2) / period.clip(1e-9)).clip(1)
    shift = stride * np.round(middle / stride.clip(1e-9))
    texels[:] = (middle - shift + (texels - middle) * squeeze).clip(-_REACH, _REACH)
    return soup, bool(squeeze.min() == 1)
