"""Finds the quadrilaterals through which each leaf of a tree sees into its neighbours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ...model.scene import Array
from . import polygons
from .polygons import Point, Polygon
from .sheets import BACK, FRONT, Sheet
from .tree import Cell

_WASTE = 0.3  # the share that a rectangle may add to the area of the holes that it stands for
_SLIVER = 0.05  # the width of one, over the side of the least occluder


class Opening(NamedTuple):
    cell: Cell
    """The leaf that it leads to."""
    normal: Point
    corners: Polygon
    is_sliver: bool


def _opening(cell: Cell, normal: Point, quad: Polygon, sliver: float) -> Opening:
    """Its corners start along its length."""
    a, b, c, d = quad
    along, across = dist(a, b) + dist(c, d), dist(b, c) + dist(d, a)
    is_sliver = min(along, across) < 2 * sliver < max(along, across)
    return Opening(cell, normal, quad if along >= across else [b, c, d, a], is_sliver)


def _rectangle(points: Array, guide: Polygon, normal: Point) -> Polygon:
    """Return the smallest one round the points that has a side along an edge of `guide`."""
    edges = np.diff([*guide, guide[0]], axis=0)
    lengths = np.linalg.norm(edges, axis=1)
    along = (edges / lengths.clip(1e-12)[:, None])[lengths > 1e-3 * lengths.max()]
    axes = np.stack([along, np.cross(normal, along)], axis=1)
    places = axes @ (points - points[0]).T
    best = np.ptp(places, axis=2).prod(axis=1).argmin()
    (left, bottom), (right, top) = places[best].min(axis=1), places[best].max(axis=1)
    flat = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return [tuple(corner) for corner in (points[0] + flat @ axes[best]).tolist()]


def _quads(holes: list[Polygon], normal: Point, most_waste: float) -> list[Polygon]:
    """Cover holes with few quadrilaterals, such as one for the many slices of an arch."""
    if len(holes) > 1 or len(holes[0]) > 4:
        points, total = np.concatenate(holes), sum(map(polygons.area, holes))
        whole = _rectangle(points, max(holes, key=polygons.area), normal)
        if polygons.area(whole) - total <= min(_WASTE * total, most_waste):
            return [whole]
    if len(holes) == 1:
        first, *rest = *holes[0], holes[0][-1]
        return [[first, *rest[n : n + 3]] for n in range(0, len(rest) - 2, 2)]
    axis = np.ptp(points, axis=0).argmax()
    holes.sort(key=lambda hole: fmean(point[axis] for point in hole))
    halves = holes[: len(holes) // 2], holes[len(holes) // 2 :]
    return [quad for half in halves for quad in _quads(half, normal, most_waste)]


class OpeningFinder:
    def __init__(self, sheets: Sequence[Sheet], least_area: float, tolerance: float) -> None:
        self._sheets, self._most_waste, self._tolerance = sheets, least_area / 4, tolerance
        self._sliver = _SLIVER * least_area**0.5
        self._used: dict[Cell, set[int]] = {}  # the sheets that divide a cell and those within it
        self._found: defaultdict[Cell, list[Opening]] = defaultdict(list)

    def openings(self, root: Cell) -> dict[Cell, list[Opening]]:
        """Return the ways out of each leaf that has any."""
        for cell in reversed(list(root.walk())):
            within = (self._used[half] for half in cell.halves)
            self._used[cell] = {cell.sheet}.union(*within) if cell.halves else set()
        holes = [
            (number, side, hole)
            for number in sorted(self._used[root])
            for side in (FRONT, BACK)
            for hole in self._sheets[number].holes(side)
        ]
        self._visit(root, holes)
        return self._found

    def _leaves(self, cell: Cell, polygon: Polygon) -> Iterator[tuple[Cell, Polygon]]:
        stack = [(cell, polygon)]
        while stack:
            cell, polygon = stack.pop()
            if cell.halves:
                parts = polygons.split(polygon, self._sheets[cell.sheet].plane, self._tolerance)
                stack += [each for each in zip(cell.halves, parts, strict=True) if each[1]]
            else:
                yield cell, polygon

    def _visit(self, cell: Cell, holes: list[tuple[int, int, Polygon]]) -> None:
        if not cell.halves:
            return
        plane = self._sheets[cell.sheet].plane
        between: defaultdict[tuple[Cell, Cell, int], list[Polygon]] = defaultdict(list)
        rest: tuple[list[tuple[int, int, Polygon]], ...] = ([], [])
        for number, side, hole in holes:
            if number == cell.sheet:
                for source, part in self._leaves(cell.halves[side], hole):
                    for target, shared in self._leaves(cell.halves[1 - side], part):
                        between[source, target, side].append(shared)
                continue
            parts = polygons.split(hole, plane, self._tolerance)
            for half, part, kept in zip(cell.halves, parts, rest, strict=True):
                if part and number in self._used[half]:
                    kept.append((number, side, part))
        for (source, target, side), gaps in between.items():
            a, b, c = (value if side == BACK else -value for value in plane[:3])
            quads = _quads(gaps, (a, b, c), self._most_waste)
            self._found[source] += [
                _opening(target, (a, b, c), quad, self._sliver) for quad in quads
            ]
        for half, kept in zip(cell.halves, rest, strict=True):
            self._visit(half, kept)
