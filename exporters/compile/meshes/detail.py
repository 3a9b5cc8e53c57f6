"""Adds the vertices that the console needs where a mesh has few: it lights and fogs only those."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...model.scene import Array, Object, transformed
from .soup import POSITION, Soup, subdivide

_LONGEST_EDGE = 32.0  # metres; a longer one visibly wobbles as it is clipped
_FINEST_PART = 32  # no edge need be shorter than the mesh's size over this
_LIGHT_REACH = 4.0  # in radii
_ALLOWANCE = 2048  # triangles that one mesh may gain
_MOST_USERS = 8  # of a shared mesh, whose surroundings are looked at


@dataclass(frozen=True)
class Lighting:
    lamps: Array
    """The position and radius of each point light."""
    fog_start: float
    lit: Array
    """By material, as is `hand_tuned`."""
    hand_tuned: Array


def refine(soup: Soup, users: Sequence[Object], lighting: Lighting) -> Soup:
    for user in users[:_MOST_USERS]:
        if not user.follows_camera:
            soup = _refine_for(soup, user, lighting)
    return soup


def _refine_for(soup: Soup, user: Object, lighting: Lighting) -> Soup:
    corners = user.corners()
    low, high = corners.min(axis=0), corners.max(axis=0)
    size = float(np.linalg.norm(high - low))
    places, radii = lighting.lamps[:, :3], lighting.lamps[:, 3]
    gaps = np.linalg.norm(places.clip(low, high) - places, axis=1)
    lamps = lighting.lamps[(gaps < _LIGHT_REACH * radii) & (gaps < size)]
    longest = min(_LONGEST_EDGE, lighting.fog_start or np.inf)
    if size < longest and not len(lamps):
        return soup

    def too_long(starts: Array, ends: Array, materials: Array) -> Array:
        a = transformed(user.world, starts[..., POSITION])
        b = transformed(user.world, ends[..., POSITION])
        lengths = np.linalg.norm(b - a, axis=2)
        plain = ~lighting.hand_tuned[materials, None]
        due = lengths > np.where(plain, longest, _LONGEST_EDGE)
        for lamp in lamps:
            distances = np.linalg.norm((a + b) / 2 - lamp[:3], axis=2)
            reached = distances - lengths / 2 < _LIGHT_REACH * lamp[3]
            coarse = lengths > np.maximum(distances, lamp[3] / 2)
            due |= reached & coarse & plain & lighting.lit[materials, None]
        return due & (lengths > size / _FINEST_PART)

    return subdivide(soup, too_long, _ALLOWANCE)
