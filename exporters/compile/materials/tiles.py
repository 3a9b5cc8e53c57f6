"""Places a material's textures under one set of vertex coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...format.constants import SPHERE_MAP_SPAN
from ...format.materials import TILE
from ...model.material import Material
from ...model.pixels import Array
from .texels import Texels

_MAX_COORDINATE = 1024
_MAX_DOUBLINGS, _MAX_HALVINGS = 5, 10


@dataclass(frozen=True)
class Mapping:
    scale: tuple[float, ...]
    bias: tuple[float, ...]
    period: tuple[float, ...]
    """By how many texels coordinates can move with no change of look. Zero on a clamped axis."""

    def to_texels(self, uv: Array) -> Array:
        """Return Blender's UVs as the coordinates that a vertex stores."""
        (across, down), (left, top) = self.scale, self.bias
        u, v = np.moveaxis(np.asarray(uv, float), -1, 0)
        return np.stack([u * across + left, (1 - v) * down + top], -1)


def place_tiles(
    material: Material, fitted: Sequence[Texels], shared: Mapping | None = None
) -> tuple[Array, Mapping]:
    """Return a record for each texture, less its index, and the material's mapping.

    Vertices count in texels of the coarser texture. Each array here has a row for each texture
    and a column for each axis. A variant is given its original's mapping, as `shared`.
    """
    textures = material.textures
    size = np.array([texels.size for texels in fitted])
    mirror = np.array([texture.mirror for texture in textures])
    clamp = np.ceil(size * [texture.clamp for texture in textures])
    density = size * [texture.scale for texture in textures]
    start = size * [texture.offset for texture in textures] - (0 if material.nearest else 0.5)

    scale = np.full(2, SPHERE_MAP_SPAN) if material.sphere_map else _coarsest(density)
    scale = np.array(shared.scale) if shared else scale
    shift = np.rint(np.log2(np.abs(scale / density))).clip(-_MAX_DOUBLINGS, _MAX_HALVINGS)
    # The RDP's offsets cannot be negative.
    bias = np.zeros(2) if material.sphere_map else (start * 2**shift).max(axis=0)
    bias = np.array(shared.bias) if shared else bias
    offset = bias / 2**shift - start
    period = size * (1 + mirror)

    records = np.zeros(len(textures), TILE.dtype)
    records["mirror"], records["shift"] = mirror, shift
    records["clamp"] = clamp = np.minimum(clamp, _MAX_COORDINATE)
    offset = np.rint(np.where(clamp > 0, offset.clip(0), offset % period) * 4) / 4
    records["offset"] = np.minimum(offset, _MAX_COORDINATE - np.where(clamp > 0, clamp, size))
    common_period = np.where(clamp.any(axis=0), 0, (period * 2**shift).max(axis=0))
    return records, Mapping(*(tuple(row.tolist()) for row in (scale, bias, common_period)))


def _coarsest(density: Array) -> Array:
    """Return the lowest density on each axis from which the RDP can shift to the highest."""
    finest = np.abs(density).max(axis=0)
    return np.sign(density[0]) * np.maximum(np.abs(density).min(axis=0), finest / 2**_MAX_DOUBLINGS)
