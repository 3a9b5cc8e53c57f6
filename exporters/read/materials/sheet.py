"""An image at its full detail, from which a part can be taken or single colours read."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...model.pixels import MAX_SIDE, Array, resample, resize, srgb_to_linear

_BYTE_TO_LINEAR = srgb_to_linear(np.arange(256) / 255).astype(np.float32)


class Crop(NamedTuple):
    """A part of an image, in UVs."""

    low: tuple[float, ...] = (0.0, 0.0)
    high: tuple[float, ...] = (1.0, 1.0)

    def cuts(self, axis: int) -> bool:
        return self.high[axis] - self.low[axis] < 1


WHOLE = Crop()


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    size: tuple[int, int]
    """In Blender's pixels. The arrays are reduced to what the console could use."""
    color: Array
    """Linear RGB, for a material that ignores alpha."""
    cutout: Array
    """Linear RGBA, reduced with regard to alpha."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    size: tuple[int, int]
    """In Blender's pixels, of which a very large image keeps only some."""
    texels: Array
    """RGBA rows from the top: bytes, or linear floats."""
    is_srgb: bool = False
    tiles: tuple[int, int] | None = None
    """How many UDIM tiles lie side by side in it, across and up."""
    _pictures: dict[Crop, Picture] = field(default_factory=dict)

    @property
    def resolution(self) -> Array:
        """Its texels across and up."""
        return np.array(self.texels.shape[1::-1])

    @cached_property
    def is_opaque(self) -> bool:
        return bool(self.texels[..., 3].min() >= (255 if self.texels.dtype == np.uint8 else 1))

    @cached_property
    def is_past_white(self) -> bool:
        return bool(self.texels.dtype != np.uint8 and self.texels[..., :3].max() > 1)

    @cached_property
    def over_black(self) -> "Sheet":
        """How Blender shows an image whose alpha is not used. Cycles dims bytes as they are."""
        if self.is_opaque:
            return self
        texels, full = self.texels.copy(), 255 if self.texels.dtype == np.uint8 else 1
        for row in texels:
            row[:, :3] = row[:, :3] * (row[:, 3:] / full) + (0.5 if full > 1 else 0)
        texels[..., 3] = full
        return replace(self, texels=texels, _pictures={})

    @property
    def has_clear_border(self) -> bool:
        alpha = self.texels[..., 3]
        return not (alpha[[0, -1]].any() or alpha[:, [0, -1]].any())

    def linear(self, texels: Array) -> Array:
        """Return some of its texels as linear floats."""
        if texels.dtype != np.uint8:
            return texels.astype(np.float32)
        if not self.is_srgb:
            return texels / np.float32(255)
        rgba = _BYTE_TO_LINEAR[texels]
        rgba[..., 3] = texels[..., 3] / np.float32(255)
        return rgba

    def picture(self, crop: Crop = WHOLE) -> Picture:
        if crop not in self._pictures:
            low = np.minimum(np.rint(self.resolution * crop.low), self.resolution - 1).astype(int)
            high = np.maximum(np.rint(self.resolution * crop.high), low + 1).astype(int)
            rgba = self.linear(self.texels[::-1][low[1] : high[1], low[0] : high[0]][::-1])
            reduced = np.minimum(high - low, MAX_SIDE).tolist()
            plain = resample(rgba, *reduced)
            cutout = plain if rgba[..., 3].min() >= 1 else resize(rgba, *reduced)
            width, height = ((high - low) * self.size // self.resolution).tolist()
            self._pictures[crop] = Picture(self.name, (width, height), plain[..., :3], cutout)
        return self._pictures[crop]

    def sample(self, uvs: Array, extensions: tuple[str, ...], nearest: bool) -> Array:
        """Return the linear RGBA at each of `uvs`."""
        width, height = self.resolution

        def at(places: Array) -> Array:
            column = _wrapped(places[..., 0], width, extensions[0])
            row = height - 1 - _wrapped(places[..., 1], height, extensions[1])
            return self.linear(self.texels[row, column])

        places = uvs.clip(-1e6, 1e6) * self.resolution - (0 if nearest else 0.5)
        first = np.floor(places).astype(np.int64)
        if nearest:
            return at(first)
        across, up = np.moveaxis((places - first).astype(np.float32), -1, 0)[..., None]
        below, above = (
            at(first + np.array([0, y])) * (1 - across) + at(first + np.array([1, y])) * across
            for y in (0, 1)
        )
        return below + (above - below) * up


def _wrapped(indices: Array, side: int, extension: str) -> Array:
    if extension == "REPEAT":
        return indices % side
    if extension == "MIRROR":
        return np.minimum(indices % (2 * side), (-1 - indices) % (2 * side))
    return indices.clip(0, side - 1)
