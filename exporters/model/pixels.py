"""Colour spaces and resampling. An image is an array of rows, from the top, of RGBA texels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

MAX_SIDE = 256
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def srgb_to_linear(values: ArrayLike) -> Array:
    encoded = np.asarray(values, np.float64)
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


_LINEAR = srgb_to_linear(np.arange(256) / 255)
_STEPS = srgb_to_linear((np.arange(255) + 0.5) / 255)


def srgb_bytes(linear: ArrayLike) -> Array:
    return np.searchsorted(_STEPS, np.nan_to_num(linear)).astype(np.uint8)


def unit_bytes(values: ArrayLike) -> Array:
    return np.rint(np.clip(np.nan_to_num(values), 0, 1) * 255).astype(np.uint8)


def encode(linear: ArrayLike) -> Array:
    """Return linear RGBA as bytes: sRGB, and alpha as it is."""
    rgba = np.asarray(linear)
    return np.concatenate([srgb_bytes(rgba[..., :3]), unit_bytes(rgba[..., 3:])], axis=-1)


def decode(rgba: Array) -> Array:
    """Undo `encode`."""
    return np.concatenate([_LINEAR[rgba[..., :3]], rgba[..., 3:] / 255], axis=-1)


def luminance(rgb: Array) -> Array:
    return (rgb[..., :3] * LUMINANCE).sum(axis=-1, keepdims=True)


def resample(image: Array, width: int, height: int, smooth: bool = True) -> Array:
    """Average where the image shrinks. Where it grows, interpolate if `smooth`."""
    rows = _resample_rows(image, height, smooth)
    return _resample_rows(rows.swapaxes(0, 1), width, smooth).swapaxes(0, 1)


def resize(linear: Array, width: int, height: int, smooth: bool = True) -> Array:
    """Resample RGBA so that the colour of transparent texels does not seep into the others."""
    if linear.shape[:2] == (height, width) or linear[..., 3].min() >= 1:
        return resample(linear, width, height, smooth)
    floor = 2.0**-20
    weighted = linear.copy()
    weighted[..., 3] += floor
    weighted[..., :3] *= weighted[..., 3:]
    result = resample(weighted, width, height, smooth)
    return np.concatenate([result[..., :3] / result[..., 3:], result[..., 3:] - floor], axis=-1)


def _resample_rows(image: Array, count: int, smooth: bool) -> Array:
    rows = len(image)
    if count == rows:
        return image
    if rows % count == 0:
        return image.reshape(count, -1, *image.shape[1:]).mean(axis=1, dtype=np.float64)
    if smooth and count > rows:
        return _interpolate(image, (np.arange(count) + 0.5) * rows / count - 0.5)
    sums = np.zeros((rows + 1, *image.shape[1:]))
    np.cumsum(image, axis=0, dtype=np.float64, out=sums[1:])
    return np.diff(_interpolate(sums, np.arange(count + 1) * rows / count), axis=0) * count / rows


def _interpolate(image: Array, places: Array) -> Array:
    places = np.clip(places, 0, len(image) - 1)
    below = places.astype(int)
    above = np.minimum(below + 1, len(image) - 1)
    return image[below] + (image[above] - image[below]) * (places - below)[:, None, None]
