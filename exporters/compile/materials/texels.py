"""The RDP's texture formats."""

from dataclasses import dataclass

import numpy as np

from ...model.pixels import Array, luminance
from .palette import quantise

TEXTURE_MEMORY = 4096


@dataclass(frozen=True)
class Format:
    name: str
    bits: int
    alpha_bits: int
    """Zero where a texel's alpha is its intensity."""

    @property
    def has_palette(self) -> bool:
        return self.name.startswith("CI")

    @property
    def is_gray(self) -> bool:
        return self.name.startswith("I")

    @property
    def room(self) -> int:
        """The bytes of texture memory that texels can use. Palettes take the upper half."""
        return TEXTURE_MEMORY // 2 if self.has_palette else TEXTURE_MEMORY

    def memory(self, width: int, height: int) -> int:
        word = 128 if self.bits == 32 else 64
        return -(-width * self.bits // word) * word // 8 * height


FORMATS = {
    each.name: each
    for each in (
        Format("I4", 4, 0),
        Format("I8", 8, 0),
        Format("IA4", 4, 1),
        Format("IA8", 8, 4),
        Format("IA16", 16, 8),
        Format("CI4", 4, 1),
        Format("CI8", 8, 1),
        Format("RGBA16", 16, 1),
        Format("RGBA32", 32, 8),
    )
}


@dataclass(frozen=True, eq=False)
class Texels:
    format: Format
    shown: Array
    """The RGBA bytes that the RDP reads from them."""
    data: bytes
    palette: bytes = b""

    @property
    def size(self) -> tuple[int, int]:
        return self.shown.shape[1], self.shown.shape[0]

    @property
    def byte_count(self) -> int:
        return len(self.data) + len(self.palette)


def encode_texels(pixels: Array, format: Format, cutoff: int = 128) -> Texels:
    """Encode RGBA bytes. Where alpha has one bit, it is set from `cutoff` up."""
    if format.bits == 32:
        return Texels(format, pixels, _pack(np.ascontiguousarray(pixels).view(">u4")[..., 0], 32))
    opaque = pixels[..., 3] >= cutoff
    if format.is_gray:
        return _encode_gray(pixels, opaque, format)
    colors = np.dstack([_narrow(pixels[..., :3], 5), opaque])
    if not format.has_palette:
        return Texels(format, _shown(colors), _pack(_rgba16(colors), 16))
    palette, indices = _index(colors, 1 << format.bits)
    stored = _rgba16(palette).astype(">u2").tobytes()
    return Texels(format, _shown(palette)[indices], _pack(indices, format.bits), stored)


def _encode_gray(pixels: Array, opaque: Array, format: Format) -> Texels:
    gray_bits = format.bits - format.alpha_bits
    values = _narrow(luminance(pixels)[..., 0], gray_bits)
    gray = shown_alpha = _widen(values, gray_bits)
    if format.alpha_bits:
        alpha = opaque if format.alpha_bits == 1 else _narrow(pixels[..., 3], format.alpha_bits)
        values = values << format.alpha_bits | alpha
        shown_alpha = _widen(alpha, format.alpha_bits)
    return Texels(format, np.dstack([gray, gray, gray, shown_alpha]), _pack(values, format.bits))


def _index(colors: Array, size: int) -> tuple[Array, Array]:
    """Transparent texels get the entries that the others leave, and at least one."""
    opaque = colors[..., 3] == 1
    palette = np.zeros((0, 4), np.int64)
    indices = np.zeros(opaque.shape, np.int64)
    for alpha, chosen in ((1, opaque), (0, ~opaque)):
        if chosen.any():
            spare = size - len(palette) - (alpha and not opaque.all())
            entries, nearest = quantise(colors[chosen][:, :3], spare)
            indices[chosen] = len(palette) + nearest
            palette = np.vstack([palette, np.insert(entries, 3, alpha, axis=1)])
    return palette, indices


def _narrow(levels: Array, bits: int) -> Array:
    return np.rint(levels * (((1 << bits) - 1) / 255)).astype(np.int64)


def _widen(levels: Array, bits: int) -> Array:
    return np.rint(levels * (255 / ((1 << bits) - 1))).astype(np.uint8)


def _shown(colors: Array) -> Array:
    return np.concatenate([_widen(colors[..., :3], 5), _widen(colors[..., 3:], 1)], axis=-1)


def _rgba16(colors: Array) -> Array:
    return colors @ [1 << 11, 1 << 6, 1 << 1, 1]


def _pack(values: Array, bits: int) -> bytes:
    values = np.pad(values, ((0, 0), (0, -values.shape[1] % (64 // bits))))
    if bits == 4:
        values = values[:, ::2] << 4 | values[:, 1::2]
    return values.astype(f">u{max(bits // 8, 1)}").tobytes()
