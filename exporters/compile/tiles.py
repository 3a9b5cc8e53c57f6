"""Places a material's textures under one set of vertex coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..model.material import Material
from ..model.pixels import Array
from .material_records import TILE
from .texels import Texels

_MAX_COORDINATE = 1024
_MAX_DOUBLINGS = 5


@dataclass(frozen=True)
class Mapping:
    scale: tuple[float, ...]
    bias: tuple[float, ...]
    period: tuple[float, ...]
    """By how many texels coordinates can move with no change of look. Zero on a clamped axis."""

    def to_texels(self, uv: Array) -> Array:
        """Return Blender's UVs as the coordinates that a vertex stores."""
        return (uv * np.array([1.0, -1.0]) + (0, 1)) * self.scale + self.bias


def place_tiles(material: Material, fitted: Sequence[Texels]) -> tuple[Array, Mapping]:
    """Return a record for each texture, less its index, and the material's mapping.

    Vertices count in texels of the coarser texture. Each array here has a row for each texture
    and a column for each axis.
    """
    textures = material.textures
    size = np.array([texels.size for texels in fitted])
    mirror = np.array([texture.mirror for texture in textures])
    clamp = np.ceil(size * [texture.clamp for texture in textures])
    density = size * [texture.scale for texture in textures]
    start = size * [texture.offset for texture in textures] - (0 if material.nearest else 0.5)

    finest = np.take_along_axis(density, np.abs(density).argmax(axis=0)[None], axis=0)[0]
    halvings = np.rint(np.log2(np.abs(finest / density)))
    doublings = np.minimum(halvings.max(axis=0), _MAX_DOUBLINGS)
    shift = np.minimum(halvings - doublings, 10)
    bias = (start * 2**shift).max(axis=0)  # the RDP's offsets cannot be negative
    offset = bias / 2**shift - start
    period = size * (1 + mirror)

    records = np.zeros(len(textures), TILE)
    records["mirror"], records["shift"] = mirror, shift
    records["clamp"] = clamp = np.minimum(clamp, _MAX_COORDINATE)
    offset = np.rint(np.where(clamp > 0, offset, offset % period) * 4) / 4
    records["offset"] = np.minimum(offset, _MAX_COORDINATE - np.where(clamp > 0, clamp, size))
    common_period = np.where(clamp.any(axis=0), 0, (period * 2**shift).max(axis=0))
    return records, Mapping(
        *(tuple(row.tolist()) for row in (finest / 2**doublings, bias, common_period))
    )
