"""Finds the triangles on which an image is one colour or an even gradient.

Kits colour everything from one sheet of such swatches. Vertex colours show them exactly, where a
texture that fits the console would blur them together.
"""

import numpy as np
from bpy.types import Mesh

from ...model.pixels import Array, encode
from .corners import Swatch, face_limits, read_swatch

_TOLERANCE = 6  # of 255
_FINEST = 256  # samples along an edge; a texture would hold no more
_SAMPLES_AT_ONCE = 1 << 17


def _grid(steps: int) -> Array:
    """Return barycentric weights, so many steps along each edge."""
    a, b = np.triu_indices(steps + 1)
    return np.column_stack([a, b - a, steps - b]) / steps


def find_flat(mesh: Mesh, swatch: Swatch, uvs: Array, loops: Array, charts: Array) -> Array:
    """Say for each triangle whether vertex colours can show the whole of its chart.

    `uvs` has a row for each loop of the mesh, and `loops` three of those for each triangle.
    """
    low, high = (each[loops[:, :1]] for each in face_limits(mesh, swatch, uvs))
    colors, corners = encode(read_swatch(mesh, swatch))[loops].astype(np.float32), uvs[loops]
    channels = slice(3 + swatch.needs_alpha)
    colors[..., 3] = 255
    is_uneven = np.zeros(charts.max() + 1, bool)

    def test(chosen: Array, weights: Array) -> None:
        rows = np.flatnonzero(chosen)
        for some in np.array_split(rows, len(rows) * len(weights) // _SAMPLES_AT_ONCE + 1):
            some = some[~is_uneven[charts[some]]]
            shown = encode(swatch.at((weights @ corners[some]).clip(low[some], high[some])))
            misses = np.abs(shown - weights @ colors[some])[..., channels]
            is_uneven[charts[some[(misses > _TOLERANCE).any(axis=(1, 2))]]] = True

    lengths = (np.ptp(corners, axis=1) * swatch.sheet.resolution).max(axis=1)
    steps = 2 ** np.ceil(np.log2(lengths.clip(2, _FINEST))).astype(int)
    test(steps > 0, np.array([(0.5, 0.3, 0.2)]))  # which rules out most of an ordinary texture
    for count in np.unique(steps):
        if (chosen := (steps == count) & ~is_uneven[charts]).any():
            test(chosen, _grid(count))
    return ~is_uneven[charts]
