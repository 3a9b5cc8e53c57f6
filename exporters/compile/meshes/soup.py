"""A mesh's triangles, with all that each corner carries, and their subdivision."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...model.scene import Array

POSITION, NORMAL, TEXEL, COLOR = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 12)
"""The parts of a corner."""
CORNER_SIZE = 12

_NEXT = [1, 2, 0]


@dataclass
class Soup:
    """Each array has a row for each triangle."""

    corners: Array
    vertices: Array
    """Corners with the same number here share a position, so their edges must split alike."""
    materials: Array
    runs: Array
    """Triangles are stored in the order of these, and then by material."""

    def __len__(self) -> int:
        return len(self.materials)

    def select(self, rows: Array) -> "Soup":
        return Soup(self.corners[rows], self.vertices[rows], self.materials[rows], self.runs[rows])

    @staticmethod
    def join(*soups: "Soup") -> "Soup":
        return Soup(
            np.concatenate([soup.corners for soup in soups]),
            np.concatenate([soup.vertices for soup in soups]),
            np.concatenate([soup.materials for soup in soups]),
            np.concatenate([soup.runs for soup in soups]),
        )


EdgeTest = Callable[[Array, Array, Array], Array]
"""Given the corners at which edges start and end, and the materials: which edges are too long."""


def _edge_keys(vertices: Array) -> Array:
    ends = vertices[:, _NEXT]
    return np.minimum(vertices, ends) << 32 | np.maximum(vertices, ends)


def _halve(soup: Soup, edges: Array, first_vertex: int) -> Soup:
    """Split each triangle on the longest of its edges that is in the sorted keys `edges`."""
    keys = _edge_keys(soup.vertices)
    found = np.searchsorted(edges, keys).clip(0, len(edges) - 1)
    marked = edges[found] == keys
    due = marked.any(axis=1)
    split = soup.select(due)
    positions = split.corners[..., POSITION]
    lengths = ((positions[:, _NEXT] - positions) ** 2).sum(axis=2)
    edge = np.where(marked[due], lengths, -1).argmax(axis=1)
    rows = np.arange(len(split))
    middle = (split.corners[rows, edge] + split.corners[rows, (edge + 1) % 3]) / 2
    halves = split.select(rows), split.select(rows)
    for half, corner in zip(halves, (edge, (edge + 1) % 3), strict=True):
        half.corners[rows, corner] = middle
        half.vertices[rows, corner] = first_vertex + found[due][rows, edge]
    return Soup.join(soup.select(~due), *halves)


def subdivide(soup: Soup, too_long: EdgeTest, allowance: int) -> Soup:
    """Halve edges until none is too long, or the next round would add over `allowance` triangles.

    Neighbours split together, so no crack opens.
    """
    limit = len(soup) + allowance
    while True:
        keys = _edge_keys(soup.vertices)
        edges = np.unique(keys[too_long(soup.corners, soup.corners[:, _NEXT], soup.materials)])
        if not len(edges) or len(soup) + np.isin(keys, edges).sum() > limit:
            return soup
        first_vertex = int(soup.vertices.max()) + 1
        for _ in range(3):
            soup = _halve(soup, edges, first_vertex)
