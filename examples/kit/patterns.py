"""Small tiling images, as sRGB values with the first row at the bottom.

Most are grey, which leaves their colour to the vertices and lets one image serve many surfaces.
"""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float64]


def _grid(width: int, height: int) -> tuple[Pixels, Pixels]:
    """Return the x and y of each texel's middle, from 0 to 1."""
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return x, y


def _noise(width: int, height: int, grain_x: float, grain_y: float, seed: int = 0) -> Pixels:
    """Return noise from about -1 to 1 that tiles, with features some texels across."""
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(height, width)))
    across, up = np.meshgrid(np.fft.fftfreq(width) * grain_x, np.fft.fftfreq(height) * grain_y)
    noise = np.fft.ifft2(spectrum / (1 + 16 * (across**2 + up**2)) ** 1.5).real
    return (noise - noise.mean()) / noise.std() / 2


def _from_edge(t: Pixels) -> Pixels:
    return np.minimum(t % 1, -t % 1)


def plaster() -> Pixels:
    return 0.96 + 0.03 * _noise(32, 32, 2, 2)


def ashlar() -> Pixels:
    x, y = _grid(64, 64)
    row = (y * 4).astype(int)
    along = x * 2 + row / 2
    tones = np.random.default_rng(3).uniform(0.88, 0.98, (4, 2))[row, along.astype(int) % 2]
    joints = (along % 1 < 1 / 32) | (y * 4 % 1 < 1 / 16)
    return np.where(joints, 0.74, tones + 0.04 * (y * 4 % 1 > 0.9)) + 0.025 * _noise(64, 64, 2, 2)


def checker() -> Pixels:
    x, y = _grid(64, 64)
    veins = np.exp(-40 * _noise(64, 64, 14, 9, seed=4) ** 2)
    return np.where((x < 0.5) == (y < 0.5), 0.98 - 0.06 * veins, 0.52 + 0.06 * veins)


def planks() -> Pixels:
    x, y = _grid(64, 64)
    board = (x * 4).astype(int)
    joints = (x * 4 % 1 < 1 / 16) | ((y + board * 0.375) % 1 < 1 / 64)
    tones = np.array([0.92, 0.82, 0.96, 0.86])[board] + 0.05 * _noise(64, 64, 1, 14)
    return np.where(joints, 0.58, tones)


def shingles() -> Pixels:
    x, y = _grid(32, 32)
    across, up = _from_edge(x * 2 + (y * 2).astype(int) / 2) * 2, y * 2 % 1
    lip = 0.5 - 0.5 * np.sqrt(1 - across**2)
    return np.where(up < lip, 0.58, 1 - 0.36 * (up - lip))


def wallpaper() -> Pixels:
    x, y = _grid(32, 64)
    lattice = abs(_from_edge(x) - 0.25 - 0.23 * np.cos(2 * np.pi * y)) < 0.04
    buds = np.minimum(_from_edge(x) + _from_edge(y) * 1.2, abs(x - 0.5) + abs(y - 0.5) * 1.2)
    return np.where(lattice | (buds < 0.17), 1.0, 0.8)


def panel() -> Pixels:
    """A sunken panel between a skirting board and a rail."""
    x, y = _grid(32, 32)
    inset = np.minimum(_from_edge(x) - 0.12, np.minimum(y - 0.26, 0.8 - y))
    bevel = np.where(y - 0.53 > (x - 0.5) * 0.7, 0.6, 1.0)
    shade = np.select([inset > 0.05, inset > 0], [0.8, bevel], 0.88)
    return np.select([y > 0.93, y > 0.89, y < 0.12, y < 0.16], [1.0, 0.62, 0.7, 1.0], shade)


def flutes() -> Pixels:
    x, _ = _grid(16, 8)
    return 0.88 + 0.12 * np.cos(2 * np.pi * x)


def coffer() -> Pixels:
    """A gold star on a night-blue ceiling panel."""
    x, y = _grid(32, 32)
    star = np.sqrt(abs(x - 0.5)) + np.sqrt(abs(y - 0.5)) < 0.62
    edge = np.minimum(_from_edge(x), _from_edge(y))
    colors = np.array([(0.24, 0.27, 0.6), (0.16, 0.17, 0.42), (0.5, 0.5, 0.8), (1, 0.85, 0.45)])
    return colors[np.select([star, edge < 0.04, edge < 0.1], [3, 2, 1], 0)]


def runner() -> Pixels:
    """A red carpet, whose chevrons point along +V."""
    x, y = _grid(64, 32)
    edge = _from_edge(x)
    chevron = ((y - edge * 1.1) % 1 < 0.12) & (edge > 0.3)
    border = (abs(edge - 0.06) < 0.018) | (abs(edge - 0.15) < 0.008)
    colors = np.array([(0.8, 0.2, 0.27), (0.52, 0.12, 0.26), (0.95, 0.45, 0.36), (1, 0.8, 0.45)])
    return colors[np.select([border, chevron, edge < 0.15], [3, 2, 1], 0)]


def balusters() -> Pixels:
    x, y = _grid(32, 32)
    girth = np.interp(y, (0.1, 0.18, 0.34, 0.62, 0.74, 0.84), (0.3, 0.15, 0.33, 0.12, 0.12, 0.28))
    rail, across = (y < 0.12) | (y > 0.84), (x - 0.5) / girth
    shade = np.where(rail, np.where(y > 0.93, 1.0, 0.86), 0.9 - 0.2 * (across + 0.3) ** 2)
    shade = shade.clip(0.6, 1)
    return np.dstack([shade, shade, shade, rail | (abs(across) < 1)])


def crate() -> Pixels:
    x, y = _grid(32, 32)
    inside = np.minimum(np.minimum(_from_edge(x), _from_edge(y)) - 0.13, abs(x - y) - 0.1)
    shade = np.select([inside < 0, (inside < 0.035) | (x * 5 % 1 < 0.16)], [0.97, 0.52], 0.8)
    return shade + 0.03 * _noise(32, 32, 1, 6)


def books() -> Pixels:
    x, y = _grid(64, 32)
    random = np.random.default_rng(8)
    book = (x * 16).astype(int)
    cloths = np.array([(0.75, 0.25, 0.3), (0.2, 0.5, 0.55), (0.9, 0.7, 0.4), (0.4, 0.35, 0.65)])
    top = random.uniform(0.62, 0.92, 16)[book]
    pixels = (
        cloths[random.integers(0, 4, 16)][book] * np.where(x * 16 % 1 < 0.25, 0.6, 1)[..., None]
    )
    pixels[abs(y - top + 0.14) < 0.025] = (1, 0.88, 0.6)
    pixels[y > top] = (0.16, 0.1, 0.16)
    pixels[y < 0.12] = (0.6, 0.38, 0.28)
    return pixels


def clouds() -> Pixels:
    return 0.88 + 0.12 * np.tanh(2.5 * _noise(64, 64, 20, 5, seed=11))
