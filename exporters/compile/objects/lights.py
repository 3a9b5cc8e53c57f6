"""Fits Blender's lights to the console's.

Blender adds light and then encodes the sum as sRGB. The console adds values that are encoded
already, and its point lights are at full strength within a radius and fall off as 1/d^2 beyond.
So each light gets the colour and radius that come nearest on the surfaces round it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...model.pixels import srgb_to_linear
from ...model.scene import Array, Light, Object, Vector, transformed

_TYPICAL_SLANT = 0.7  # the cosine at which light falls on surfaces that face every way
_LEAST_SLANT = 0.5
_MOST_NORMAL = (15 / 16, 31 / 32, 15 / 16)
_GAINS = 1 + np.array(sorted(range(-7, 8), key=abs)) / 100  # in a tie, the nearest to 1 wins
_SAMPLES = 512
_EVEN_STEPS = np.array([0.7548776662, 0.5698402910])  # of the R2 sequence, which fills a square
_SWEEP = np.array([*_EVEN_STEPS, 1])  # faces are met along it, so their own order does not count


class FittedLight(NamedTuple):
    color: int
    radius: float
    """Zero for a sun."""


def _encode(linear: ArrayLike) -> Array:
    linear = np.clip(linear, 0.0, 1.0)
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def _pack(encoded: Array) -> int:
    return int.from_bytes(bytes([*(encoded.clip(0, 1) * 255).round().astype(int), 255]))


def pack_color(linear: Vector) -> int:
    """Return a linear colour as opaque 0xRRGGBBAA."""
    return _pack(_encode(linear))


def surface_samples(objects: list[Object]) -> Array:
    """Return points spread over the visible surfaces, by area, each followed by its normal."""
    corners, strides = [np.zeros((1, 3, 3))], [np.ones(1)]
    for obj in objects:
        if obj.mesh and not obj.hidden and not obj.follows_camera:
            positions, triangles = obj.mesh.positions, obj.mesh.triangles
            stride = len(triangles) // _SAMPLES + 1
            swept = (positions @ _SWEEP)[triangles].sum(axis=1).argsort()[::stride]
            corners.append(transformed(obj.world, positions[triangles[swept]]))
            strides.append(np.full(len(corners[-1]), stride))
    a, b, c = np.concatenate(corners).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    sizes = np.linalg.norm(normals, axis=1).clip(1e-30)
    running = (sizes * np.concatenate(strides)).cumsum()
    rows = np.searchsorted(running, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * running[-1])
    shares = np.arange(_SAMPLES)[:, None] * _EVEN_STEPS % 1
    shares = np.where(shares.sum(axis=1, keepdims=True) > 1, 1 - shares, shares)
    points = a[rows] + (b - a)[rows] * shares[:, :1] + (c - a)[rows] * shares[:, 1:]
    return np.hstack([points, normals[rows] / sizes[rows, None]])


def _slant(toward: Array, normals: Array) -> float:
    """Return the cosine at which most of the light falls, where the two are made to agree.

    The vectors `toward` the light are as long as it is far, or all alike for a sun.
    """
    distances = np.linalg.norm(toward, axis=-1).clip(0.01)
    cosines = np.abs((toward * normals).sum(axis=1)) / distances
    weights = cosines / distances
    if not weights.any():
        return _TYPICAL_SLANT
    return max(float(weights @ cosines / weights.sum()), _LEAST_SLANT)


def _gain(shown: Array, true: Array, ambient: Vector, weights: Array) -> float:
    """Return what to multiply a lamp by, so that the surfaces near it get the true sum of light.

    `shown` is what it adds to each on the console, encoded. `true` is linear, with the ambient.
    """
    each = srgb_to_linear((_encode(ambient) + _GAINS[:, None, None] * shown).clip(0, 1))
    misses = (each - true.clip(0, 1)).sum(axis=2) @ weights
    return float(_GAINS[np.abs(misses).argmin()])


def _reception(toward: Array, normals: Array) -> float:
    """Return the share of a sun that surfaces take, since a stored normal stops short of +1."""
    toward = toward / np.linalg.norm(toward).clip(1e-9)
    cosines = (normals * toward).sum(axis=1).clip(0)
    stored = (np.minimum(normals, _MOST_NORMAL) * toward).sum(axis=1)
    return float(cosines @ stored / (cosines @ cosines)) if cosines.max() > 0.1 else 1.0


def fit(
    light: Light, world: Array, ambient: Vector, samples: Array, radius: float | None = None
) -> FittedLight:
    """Return the console's light that comes nearest at `samples` of the surfaces.

    With a `radius`, only its colour is chosen.
    """
    position, surfaces = world[:3, 3], samples[:, :3]
    slant = _slant(world[:3, 2] if light.is_sun else position - surfaces, samples[:, 3:])

    def added(linear: Array) -> Array:
        return (_encode(ambient + slant * linear) - _encode(ambient)) / slant

    if light.is_sun:
        color = added(np.array(light.color)) / _reception(world[:3, 2], samples[:, 3:])
        return FittedLight(_pack(color), 0.0)
    distances = np.linalg.norm(surfaces - position, axis=1).clip(0.01)
    wanted = added(np.array(light.color) / distances[:, None] ** 2)
    radii = np.geomspace(distances.min() / 4, distances.max(), 48)
    radii = radii if radius is None else np.array([radius])
    falloffs = np.minimum(1, radii[:, None] / distances) ** 2
    # Where the light hardly reaches, there is usually a wall in the way or another light at work.
    weights = falloffs * wanted.max(axis=1)
    colors = weights @ wanted / ((weights * falloffs).sum(axis=1, keepdims=True) + 1e-30)
    colors = colors.clip(0, 1)
    misses = ((falloffs[:, :, None] * colors[:, None] - wanted) ** 2).sum(axis=2)
    best = int((misses @ wanted.max(axis=1)).argmin())
    toward = (position - surfaces) / distances[:, None]
    cosines = (samples[:, 3:] * toward).sum(axis=1).clip(0)
    stored = (np.minimum(samples[:, 3:], _MOST_NORMAL) * toward).sum(axis=1).clip(0)
    true = ambient + np.outer(cosines / distances**2, light.color)
    shown = np.outer(stored * falloffs[best], colors[best])
    gain = _gain(shown, true, ambient, falloffs[best])
    return FittedLight(_pack(gain * colors[best]), float(radii[best]))


def fit_takes(light: Light, world: Array, ambient: Vector, samples: Array) -> dict[str, Array]:
    """Return, for each take of a light that changes, rows of red, green, blue and radius.

    The radius is fitted at a few brightnesses and grows evenly between them, so it never flickers.
    """

    def fitted(color: ArrayLike, radius: float | None = None) -> FittedLight:
        return fit(Light(tuple(np.array(color)), light.is_sun), world, ambient, samples, radius)

    levels = np.geomspace(1 / 256, 1, 5)
    radii = np.maximum.accumulate(
        [fitted(level * np.array(light.color)).radius for level in levels]
    )
    takes = {}
    for name, take in light.takes.items():
        colors, which = np.unique(take.colors, axis=0, return_inverse=True)
        own = np.interp(np.sqrt(colors.sum(axis=1) / sum(light.color)), np.sqrt(levels), radii)
        rows = [(*fitted(c, r).color.to_bytes(4)[:3], r) for c, r in zip(colors, own, strict=True)]
        takes[name] = np.array(rows)[which.ravel()]
    return takes
