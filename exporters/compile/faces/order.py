"""Divides a mesh's blended faces into pieces that the runtime can sort.

The runtime draws batches from far to near, by their middles. So each flat piece becomes a batch of
its own, cut where another passes through it. A shell, such as a box or a ball, needs no sorting:
its far side is drawn, and then its near side.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...model.material import UNSEEN, Material
from ...model.scene import Array, Mesh
from ...model.topology import area_vectors, boxes, numbered
from .shape import FRONT, Shape

_MOST_PIECES = 192  # in one mesh, since each is a draw
_MOST_CUT = 2048  # triangles that may be cut
_ONE_BATCH = 48  # triangles
_FLAT = 1e-4  # of the mesh's size


def is_sorted(material: Material) -> bool:
    return material.blended and not material.hand_tuned and material is not UNSEEN


def order_shows(mesh: Mesh) -> bool:
    """Layers of one plain colour look the same in any order."""
    blended = [surface for surface in mesh.surfaces if is_sorted(surface.material)]
    return len(blended) > 1 or any(
        each.material.lit or each.material.textures or each.colors is not None for each in blended
    )


def _is_shell(shape: Shape) -> Array:
    """Say for each island whether it is closed, and its middle sees all of it from within."""
    turns = np.where(shape.outsides == FRONT, 1, -1)[shape.islands]
    slack = _FLAT * np.abs(shape.volumes).max()
    return shape.is_closed & (np.bincount(shape.islands, turns * shape.volumes < -slack) == 0)


def _planes(points: Array) -> Array:
    """Return each triangle's unit normal and offset, the same whichever way it faces."""
    normals = area_vectors(points)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    normals *= np.where(normals @ (0.9137, 0.3719, 0.1639) < 0, -1, 1)[:, None]
    return np.column_stack([normals, -(normals * points.mean(axis=1)).sum(axis=1)])


def _size(mesh: Mesh) -> float:
    return max(float(np.ptp(mesh.corners, axis=0).max()), 1e-20)


def _flats(shape: Shape, rows: Array) -> Array:
    """Number the triangles `rows` by their island and their plane."""
    planes = _planes(shape.points[rows]) / (0.01, 0.01, 0.01, 10 * _FLAT * _size(shape.mesh))
    return numbered(np.column_stack([shape.islands[rows], np.rint(planes)]))


def _crossings(points: Array, flats: Array, slack: float) -> Iterator[tuple[int, Array]]:
    """Yield each flat piece with the plane of each other that passes through it."""
    planes = _planes(points)[np.unique(flats, return_index=True)[1]]
    below, above = boxes(points @ planes[:, :3].T + planes[:, 3], flats)
    straddles = (below < -slack) & (above > slack)
    meets = (below < slack) & (above > -slack)
    low, high = boxes(points, flats)
    is_near = ((low[:, None] <= high + slack) & (high[:, None] >= low - slack)).all(axis=2)
    for piece, other in zip(*np.nonzero(straddles & meets.T & is_near), strict=True):
        yield piece, planes[other]


def _cut(corners: Array, heights: Array, slack: float) -> list[tuple[bool, Array]]:
    """Cut a triangle where `heights` are zero, and say of each part whether it is above."""
    if heights.min() > -slack or heights.max() < slack:
        return [(heights.sum() > 0, corners)]
    parts = []
    for sign in (1, -1):
        outline = []
        for a, b in ((0, 1), (1, 2), (2, 0)):
            if sign * heights[a] >= 0:
                outline.append(corners[a])
            if heights[a] * heights[b] < 0:
                share = heights[a] / (heights[a] - heights[b])
                outline.append(corners[a] + (corners[b] - corners[a]) * share)
        fan = (np.array([outline[0], *outline[i : i + 2]]) for i in range(1, len(outline) - 1))
        parts += [(sign > 0, each) for each in fan]
    return parts


class Fragment(NamedTuple):
    row: int
    """The triangle that it is part of."""
    weights: Array
    """Of that triangle's corners, for each of its own."""
    piece: tuple[int | bool, ...]


def _fragments(shape: Shape, rows: Array, flats: Array) -> list[Fragment] | None:
    """Return the flat pieces' triangles once they are cut, or None if there would be too many."""
    slack = 10 * _FLAT * _size(shape.mesh)
    parts: dict[int, list[Fragment]] = {}
    for row, flat in zip(rows.tolist(), flats.tolist(), strict=True):
        parts.setdefault(flat, []).append(Fragment(row, np.identity(3), (flat,)))
    pieces = dict.fromkeys(parts, 1)
    for flat, plane in _crossings(shape.points[rows], flats, slack):
        parts[flat] = [
            Fragment(row, part, (*piece, is_above))
            for row, weights, piece in parts[flat]
            for is_above, part in _cut(
                weights, weights @ shape.points[row] @ plane[:3] + plane[3], slack
            )
        ]
        pieces[flat] = len({each.piece for each in parts[flat]})
        if sum(pieces.values()) > _MOST_PIECES:
            return None
    return [each for own in parts.values() for each in own]


def find_pieces(shape: Shape) -> tuple[list[Fragment], Array]:
    """Return the blended triangles that are in pieces, and say which triangles are of shells.

    A curved sheet is left as it is, since its batches sort better than the whole would.
    """
    is_blended = shape.having(is_sorted)
    is_shell = is_blended & _is_shell(shape)[shape.islands]
    if len(np.unique(shape.islands[is_blended])) > _MOST_PIECES:
        return [], is_shell & False

    def by_island(chosen: Array) -> list[Fragment]:
        whole = np.identity(3)
        return [Fragment(row, whole, (-1, shape.islands[row])) for row in np.flatnonzero(chosen)]

    rows = np.flatnonzero(is_blended & ~is_shell)
    flats = _flats(shape, rows) if 0 < len(rows) <= _MOST_CUT else rows[:0]
    cut = _fragments(shape, rows, flats) if 0 <= flats.max(initial=-1) < _MOST_PIECES else None
    is_small = shape.sizes[shape.islands] <= _ONE_BATCH
    rest = by_island(is_blended & ~is_shell & is_small) if cut is None else cut
    return by_island(is_shell) + rest, is_shell
