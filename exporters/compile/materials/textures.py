"""Fits a material's images into the RDP's 4 KB of texture memory.

An image is halved, along whichever side loses less, until each suitable format has a size that
fits. The result that differs least from the image wins, and among equals the smallest.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.material import Material, Texture
from ...model.pixels import MAX_SIDE, Array, decode, encode, resample, resize
from .texels import FORMATS, Format, Texels, encode_texels

# The RDP looks up both of two textures in palettes or neither, and a CI8 palette leaves no room.
_PAIRINGS = (("I4", "I8", "IA4", "IA8", "IA16", "RGBA16"), ("CI4",))
_COMPARED_TEXELS = 128 * 128  # twice the most that any format holds
_UNEVEN_PIXEL_ART = 8  # texels for each pixel, so that pixels stay near their width


@dataclass(frozen=True)
class _Wishes:
    """All that decides an image's fit, beside its pixels."""

    size: tuple[int, ...]
    smooth: bool
    threshold: int
    preferred: str | None
    forced: str | None


@dataclass(frozen=True)
class _Fit:
    texels: Texels
    error: float


class TextureFitter:
    """Fits each image once, however many materials show it."""

    def __init__(self) -> None:
        self._images: dict[tuple[object, ...], _Image] = {}

    def fit(self, material: Material) -> list[Texels]:
        """Return the texels of each of the material's textures."""
        images = [self._image(texture, material) for texture in material.textures]
        if len(set(images)) == 2:
            return _fit_pair(images)
        return [image.best(tuple(FORMATS)).texels for image in images]

    def _image(self, texture: Texture, material: Material) -> "_Image":
        wishes = _Wishes(
            tuple(_full_side(texture, material, axis) for axis in (0, 1)),
            not material.nearest,
            material.alpha_threshold,
            texture.preferred_format,
            material.texture_format,
        )
        key = (wishes, texture.pixels.shape, texture.pixels.tobytes())
        if key not in self._images:
            self._images[key] = _Image(texture.pixels, wishes)
        return self._images[key]


def _full_side(texture: Texture, material: Material, axis: int) -> int:
    """Only a power of two can repeat, or keep step with a second texture or a sphere map."""
    side = texture.pixels.shape[1 - axis]
    is_free = len(material.textures) == 1 and not material.sphere_map
    any_side = is_free and 0 < texture.clamp[axis] <= 1
    if not any_side and side & (side - 1):
        side = (1 << side.bit_length()) * (_UNEVEN_PIXEL_ART if material.nearest else 1)
    return min(side, material.texture_size or MAX_SIDE)


def _fit_pair(images: list["_Image"]) -> list[Texels]:
    """The smaller image has up to half of the memory, and the other has the rest."""
    small, large = sorted(images, key=lambda image: image.pixels.size)
    options = []
    for names in _PAIRINGS:
        room = FORMATS[names[0]].room
        first = small.best(names, room // 2)
        second = large.best(names, room - len(first.texels.data))
        options.append({small: first, large: second})
    best = min(
        options,
        key=lambda fits: (
            sum(fit.texels.format.name != image.wishes.forced for image, fit in fits.items()),
            sum(fit.error for fit in fits.values()),
            sum(fit.texels.byte_count for fit in fits.values()),
        ),
    )
    return [best[image].texels for image in images]


class _Image:
    def __init__(self, pixels: Array, wishes: _Wishes) -> None:
        self.pixels, self.wishes = pixels, wishes
        alpha = pixels[..., 3]
        self._gray = np.ptp(pixels[..., :3], axis=-1).max() <= 2
        self._opaque = alpha.min() == 255
        self._alpha_is_gray = self._gray and np.array_equal(alpha, pixels[..., 0])
        self._soft = not wishes.threshold and bool(((alpha > 0) & (alpha < 255)).any())
        self._rungs = [self._resized(*wishes.size)]
        self._fits: dict[tuple[str, int], _Fit] = {}

    def best(self, names: tuple[str, ...], room: int | None = None) -> _Fit:
        wishes = self.wishes
        if wishes.forced in names:
            return self._fit(FORMATS[wishes.forced], room)
        if wishes.preferred in names and self._holds(FORMATS[wishes.preferred], room):
            return _Fit(self._fit(FORMATS[wishes.preferred], room).texels, 0)
        suitable = [name for name in self._suitable() if name in names] or names
        fits = (self._fit(FORMATS[name], room) for name in suitable)
        return min(fits, key=lambda fit: (fit.error, fit.texels.byte_count))

    def _suitable(self) -> tuple[str, ...]:
        if self._gray:
            return ("I4", "I8") if self._opaque or self._alpha_is_gray else ("IA4", "IA8", "IA16")
        return ("CI4", "CI8", "RGBA16", "RGBA32") if self._soft else ("CI4", "CI8", "RGBA16")

    def _holds(self, format: Format, room: int | None) -> bool:
        keeps_alpha = format.alpha_bits != 1 or not self._soft
        return keeps_alpha and format.memory(*self.wishes.size) <= (room or format.room)

    def _fit(self, format: Format, room: int | None) -> _Fit:
        rung = 0
        while format.memory(*self._rung(rung).shape[1::-1]) > (room or format.room):
            rung += 1
        if (format.name, rung) not in self._fits:
            pixels = self._rungs[rung]
            if not (self._opaque or self._alpha_is_gray):
                pixels = _bleed(pixels)
            elif not format.alpha_bits and not self._opaque:
                pixels = pixels[..., [3, 3, 3, 3]]
            texels = encode_texels(pixels, format, self.wishes.threshold or 128)
            self._fits[format.name, rung] = _Fit(texels, self._error(texels.shown))
        return self._fits[format.name, rung]

    def _rung(self, index: int) -> Array:
        if index == len(self._rungs):
            last = self._rungs[-1].astype(np.int32)
            height, width = last.shape[:2]
            across, down = (_roughness(last, axis) for axis in (1, 0))
            if (across, height) < (down, width):
                self._rungs.append(self._resized(_halve(width), height))
            else:
                self._rungs.append(self._resized(width, _halve(height)))
        return self._rungs[index]

    @cached_property
    def _linear(self) -> Array:
        return decode(self.pixels)

    def _resized(self, width: int, height: int) -> Array:
        if self.pixels.shape[:2] == (height, width):
            return self.pixels
        scale = resample if self._alpha_is_gray else resize
        return encode(scale(self._linear, width, height, self.wishes.smooth))

    def _error(self, shown: Array) -> float:
        height, width = self._ideal.shape[:2]
        enlarged = resample(shown.astype(np.float64), width, height, self.wishes.smooth)
        return round(float(((self._seen(enlarged) - self._ideal) ** 2).mean()), 6)

    @cached_property
    def _ideal(self) -> Array:
        rung = 0
        while self._rung(rung)[..., 0].size > _COMPARED_TEXELS:
            rung += 1
        return self._seen(self._rung(rung).astype(np.float64))

    def _seen(self, pixels: Array) -> Array:
        """Return what a viewer can tell of an image: not the colour where it is transparent."""
        if self._opaque or self._alpha_is_gray:
            return pixels[..., :3] if self._opaque else pixels
        alpha = pixels[..., 3:]
        share = alpha >= self.wishes.threshold if self.wishes.threshold else alpha / 255
        return np.concatenate([pixels[..., :3] * share, 255.0 * share], axis=-1)


def _halve(side: int) -> int:
    """Return the power of two below `side`."""
    return 1 << (side - 1).bit_length() - 1


def _roughness(pixels: Array, axis: int) -> float:
    if pixels.shape[axis] == 1:
        return np.inf
    return float((np.diff(pixels, axis=axis) ** 2).mean())


def _bleed(pixels: Array) -> Array:
    """Colour transparent texels like their visible neighbours, with which the filter mixes them."""
    hidden = pixels[..., 3] == 0
    if hidden.all() or not hidden.any():
        return pixels
    visible = np.dstack([pixels[..., :3], np.ones(hidden.shape)]) * ~hidden[..., None]
    near = sum(np.roll(visible, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    sums = np.where(np.asarray(near)[..., 3:] > 0, near, visible.sum(axis=(0, 1)))[hidden]
    result = pixels.copy()
    result[hidden, :3] = np.rint(sums[:, :3] / sums[:, 3:])
    return result
