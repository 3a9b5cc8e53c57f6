"""Cuts space along the sheets, largest first, into a binary tree of convex cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

import numpy as np

from ...format.constants import MAX_CELL_DEPTH, MAX_CELLS
from . import polygons
from .polygons import Plane, Polygon
from .sheets import BACK, FRONT, Sheet

_CANDIDATES = 24  # planes, of which the one that divides a cell most evenly is favoured
_THICKEST_WALL = 0.5  # over the side of the least occluder
_ENCLOSED = 0.5  # the share of a room's faces that others are opposite to
_LOOKING_IN = 0.1  # the share of its faces that tells a room from the inside of a solid


@dataclass(frozen=True, eq=False)
class Cell:
    sheet: int = -1
    halves: tuple[Cell, ...] = ()
    """In front of the sheet and behind it, unless it is a leaf."""
    covered: float = 0.0
    """The area of the sheet's faces within it."""
    is_enclosed: bool = False
    is_solid: bool = False
    """The faces round a leaf look away from it, as those of a box do."""

    def walk(self) -> Iterator[Cell]:
        """Yield it and all within it, each before its halves."""
        stack = [self]
        while stack:
            yield (cell := stack.pop())
            stack += cell.halves[::-1]


class _Piece(NamedTuple):
    polygon: Polygon
    area: float
    sheet: int
    looks: int
    """FRONT or BACK."""
    borders: int = FRONT
    """The side of it that the cell in hand is on, once it is that cell's border."""


class Divider:
    def __init__(self, sheets: Sequence[Sheet], least_area: float, tolerance: float) -> None:
        self._sheets, self._least_area, self._tolerance = sheets, least_area, tolerance
        self._planes = np.array([sheet.plane for sheet in sheets])
        self._thickest = _THICKEST_WALL * least_area**0.5

    def tree(self) -> Cell:
        pieces = [
            _Piece(polygon, polygons.area(polygon), number, side)
            for number, sheet in enumerate(self._sheets)
            for side in (FRONT, BACK)
            for polygon in sheet.covers(side)
        ]
        return self._divide(pieces, [], set(), 0, MAX_CELLS)[0]

    def _split(self, pieces: list[_Piece], plane: Plane) -> tuple[list[_Piece], list[_Piece]]:
        fronts, backs = [], []
        for piece in pieces:
            front, back = polygons.split(piece.polygon, plane, self._tolerance)
            if front and back:
                area = polygons.area(front)
                fronts.append(piece._replace(polygon=front, area=area))
                backs.append(piece._replace(polygon=back, area=piece.area - area))
            else:
                (fronts if front else backs).append(piece)
        return fronts, backs

    def _twins(self, sheet: int) -> set[int]:
        """Return the sheets that may be the other face of the same wall."""
        apart = np.abs(self._planes - self._planes[sheet])
        is_twin = (apart[:, :3].max(axis=1) < 1e-3) & (apart[:, 3] < self._thickest)
        return set(np.flatnonzero(is_twin).tolist())

    def _choose(self, inside: list[_Piece], twins: set[int]) -> tuple[int, float] | None:
        """The twins of earlier cuts come last, so that no thin cell runs all along a building."""
        totals: Counter[int] = Counter()
        for piece in inside:
            totals[piece.sheet] += piece.area  # type: ignore[assignment]
        large = [each for each in totals.most_common() if each[1] >= self._least_area]
        large = ([each for each in large if each[0] not in twins] or large)[:_CANDIDATES]
        if len(large) < 2:
            return large[0] if large else None
        numbers, areas = zip(*large, strict=True)
        planes = self._planes[list(numbers)]
        middles = np.array([(*p.polygon[0], *p.polygon[2]) for p in inside]).reshape(-1, 2, 3)
        in_front = (middles.mean(axis=1) @ planes[:, :3].T + planes[:, 3] > 0).mean(axis=0)
        return large[int((areas * (1 + np.minimum(in_front, 1 - in_front))).argmax())]

    def _leaf(self, border: list[_Piece]) -> Cell:
        total = sum(piece.area for piece in border)
        x = y = z = steep = 0.0
        for piece in border:
            a, b, c, _ = self._sheets[piece.sheet].plane
            area = piece.area if piece.borders == FRONT else -piece.area
            x, y, z = x + a * area, y + b * area, z + c * area
            steep += piece.area * (abs(c) < 0.5)
        looking_in = sum(piece.area for piece in border if piece.looks == piece.borders)
        is_enclosed = steep >= 3 * self._least_area and hypot(x, y, z) <= (1 - _ENCLOSED) * total
        return Cell(is_enclosed=is_enclosed, is_solid=looking_in < _LOOKING_IN * total)

    def _divide(
        self, inside: list[_Piece], border: list[_Piece], twins: set[int], depth: int, room: int
    ) -> tuple[Cell, int]:
        """Return a tree of at most `room` cells, and how many it has."""
        choice = self._choose(inside, twins) if depth < MAX_CELL_DEPTH and room >= 3 else None
        if choice is None:
            return self._leaf(border), 1
        sheet, covered = choice
        plane = self._sheets[sheet].plane
        twins = twins | self._twins(sheet)
        own = [piece for piece in inside if piece.sheet == sheet]
        insides = self._split([piece for piece in inside if piece.sheet != sheet], plane)
        borders = self._split(border, plane)
        front, used = self._divide(insides[FRONT], borders[FRONT] + own, twins, depth + 1, room - 2)
        behind = borders[BACK] + [piece._replace(borders=BACK) for piece in own]
        back, more = self._divide(insides[BACK], behind, twins, depth + 1, room - 1 - used)
        return Cell(sheet, (front, back), covered), 1 + used + more
