"""Draws a font's characters at the console's resolution, and packs them into textures."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...model.hud import Font, Outline
from ...model.pixels import Array

PAGE_SIDE = 64
"""A page of this size fills texture memory, at a byte a texel."""

_SAMPLES = 4  # along each side of a pixel
_WEIGHT = 0.75  # the power that thickens thin strokes, which a television would blur away


class Glyph(NamedTuple):
    coverage: Array
    left: int
    top: int
    advance: int


def _coverage(edges: Array, low: Array, high: Array) -> Array:
    """Return how much of each pixel the edges wind round, in rows from the top."""
    xs, ys = (low[i] + (np.arange((high[i] - low[i]) * _SAMPLES) + 0.5) / _SAMPLES for i in (0, 1))
    (x0, y0), (x1, y1) = edges[:, 0].T, edges[:, 1].T
    directions = (y1 > ys[:, None]).astype(np.int8) - (y0 > ys[:, None])
    crossings = x0 + (ys[:, None] - y0) * (x1 - x0) / np.where(y1 == y0, 1, y1 - y0)
    winding = ((crossings[:, None] < xs[:, None]) * directions[:, None]).sum(axis=2)
    return (winding != 0)[::-1].reshape(high[1] - low[1], _SAMPLES, -1, _SAMPLES).mean(axis=(1, 3))


def _draw(outline: Outline, size: int) -> Glyph:
    """The advance is a whole number of pixels, and the character stands in the middle of it."""
    advance = min(round(outline.advance * size), 255)
    edges = outline.edges * size + ((advance - outline.advance * size) / 2, 0)
    if len(edges):
        low = np.floor(edges.min(axis=(0, 1))).astype(int).clip(-PAGE_SIDE, PAGE_SIDE)
        high = np.minimum(np.ceil(edges.max(axis=(0, 1))).astype(int), low + PAGE_SIDE)
        if (high > low).all():
            return Glyph(_coverage(edges, low, high) ** _WEIGHT, low[0], high[1], advance)
    return Glyph(np.zeros((0, 0)), 0, 0, advance)


def draw(font: Font) -> dict[str, Glyph]:
    """Return the glyphs, in the order of their characters."""
    return {each: _draw(font.outlines[each], font.size) for each in sorted(font.outlines)}


def pages(glyphs: dict[str, Glyph]) -> Iterator[tuple[Array, dict[str, tuple[int, int]]]]:
    """Yield each page's coverage, and where its characters lie. They go in shelves, by height."""
    pending = sorted(
        (c for c in glyphs if glyphs[c].coverage.size), key=lambda c: len(glyphs[c].coverage)
    )
    while pending:
        page, places = np.zeros((PAGE_SIDE, PAGE_SIDE)), {}
        x = y = bottom = 0
        while pending:
            coverage = glyphs[pending[-1]].coverage
            height, width = coverage.shape
            if x + width > PAGE_SIDE:
                x, y = 0, bottom
            if y + height > PAGE_SIDE:
                break
            page[y : y + height, x : x + width] = coverage
            places[pending.pop()] = x, y
            x, bottom = x + width, max(bottom, y + height)
        yield page[:bottom], places
