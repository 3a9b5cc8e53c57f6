"""A level's cells and openings. Only its occluders decide them, so they outlast an export."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ...format.rooms import CELLS, OPENINGS
from ...format.schema import NONE, Row
from ...model.scene import Array
from . import occluders
from .openings import OpeningFinder
from .sheets import sheets_of
from .sight import Cells
from .tree import Cell, Divider

_REACH = 8.0  # of the openings, in radii of the faces
_ROUNDING = 1e-4, 3e-6  # a gap that is taken for it: metres, and a share of the largest coordinate
_SLACK = 0.01  # metres by which what is drawn may miss a plane
_SCREEN = 0.25  # the side of a face that hides much by itself, over the spread of the objects
_LARGE = 6.0  # or its area, over that of the least occluder
_REMEMBERED = 8  # levels


@dataclass(frozen=True, eq=False)
class Division:
    """Records of cells, with no contents yet, and of their openings."""

    cells: Array
    openings: Array

    @cached_property
    def finder(self) -> Cells:
        return Cells(self.cells, self.openings)


class Layout:
    def __init__(self, faces: Array) -> None:
        points = faces["corners"].reshape(-1, 3)
        self.center: Array = (points.min(axis=0) + points.max(axis=0)) / 2
        self.radius = _REACH * float(np.linalg.norm(np.ptp(points, axis=0))) / 2
        self.tolerance = _ROUNDING[0] + _ROUNDING[1] * float(np.abs(points).max())
        self.slack = _SLACK + self.tolerance
        self._sheets = list(sheets_of(faces, self.center, self.radius, self.tolerance))
        self._least_area = least_area = occluders.least_area_for(points)
        self._root = Divider(self._sheets, least_area, self.tolerance).tree()
        self._kept: set[Cell] = set()
        self._division: Division | None = None

    def divide(self, places: Array) -> Division | None:
        """Return the cells that may pay, if any do, with other objects at these places.

        A cell is left whole unless there is a room in it, or a large face between objects.
        """
        spread = float(np.linalg.norm(np.ptp(places, axis=0))) if len(places) else 0.0
        kept: set[Cell] = set()
        self._keep(
            self._root, places, min((_SCREEN * spread) ** 2, _LARGE * self._least_area), kept
        )
        if kept != self._kept:
            self._division = self._compile(_pruned(self._root, kept)) if kept else None
            self._kept = kept
        return self._division

    def _keep(self, cell: Cell, places: Array, screen_area: float, kept: set[Cell]) -> bool:
        if not cell.halves:
            return cell.is_enclosed and (not cell.is_solid or len(places) > 0)
        plane = self._sheets[cell.sheet].plane
        heights = places @ plane[:3] + plane[3]
        sides = places[heights > occluders.THICKNESS], places[heights < -occluders.THICKNESS]
        pays = cell.covered >= screen_area and all(map(len, sides))
        for half, within in zip(cell.halves, sides, strict=True):
            pays |= self._keep(half, within, screen_area, kept)
        if pays:
            kept.add(cell)
        return pays

    def _compile(self, root: Cell) -> Division:
        numbers = {cell: number for number, cell in enumerate(root.walk())}
        found = OpeningFinder(self._sheets, self._least_area, self.tolerance).openings(root)
        cells: list[Row] = []
        openings: list[Row] = []
        for cell in numbers:
            plane = self._sheets[cell.sheet].plane if cell.halves else (0, 0, 0, 0)
            front, back = [numbers[half] for half in cell.halves] or (NONE, NONE)
            own = [{**o._asdict(), "cell": numbers[o.cell]} for o in found.get(cell, ())]
            cells.append(
                {
                    "normal": plane[:3],
                    "constant": plane[3],
                    "front": front,
                    "back": back,
                    "openings": (len(openings), len(own)),
                    "contents": (0, 0),
                }
            )
            openings += own
        return Division(CELLS.table(cells), OPENINGS.table(openings))


def _pruned(cell: Cell, kept: set[Cell]) -> Cell:
    if cell not in kept:
        return Cell()
    return replace(cell, halves=tuple(_pruned(half, kept) for half in cell.halves))


@lru_cache(_REMEMBERED)
def layout_of(faces: bytes) -> Layout:
    """`faces` holds one or more of occluders.FACE."""
    return Layout(np.frombuffer(faces, occluders.FACE))
