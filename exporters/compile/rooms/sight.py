"""What a view sees of the cells, as runtime/core/draw/sight.c finds it, for making estimates."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...format.constants import SCREEN_HEIGHT, SCREEN_WIDTH
from ...format.schema import NONE
from ...model.scene import Array, Camera, transformed

_COLUMNS, _ROWS = 32, 16
_TILE = np.array([2 / _COLUMNS, 2 / _ROWS])
_PIXEL = np.array([2 / SCREEN_WIDTH, 2 / SCREEN_HEIGHT])
_MIDDLES = np.array(
    [(*(_TILE * (x + 0.5, y + 0.5) - 1), 1) for y, x in np.ndindex(_ROWS, _COLUMNS)]
)
WHOLE_SCREEN = (-1.0, -1.0, 1.0, 1.0)


@dataclass(frozen=True, eq=False)
class View:
    """In view space z is the distance ahead, and the screen spans -1 to 1 in x / z and y / z."""

    eye: Array
    """It looks along -Z."""
    camera: Camera
    window: tuple[float, ...] = WHOLE_SCREEN
    """Left, bottom, right and top."""
    exit: Array | None = None
    """The matrix of a square from -1 to 1 in X and Z, out of whose -Y side it looks."""

    @cached_property
    def to_view(self) -> Array:
        left, right, bottom, top = self.camera.frame[:4]
        aspect = SCREEN_WIDTH / SCREEN_HEIGHT
        half = max((top - bottom) / 2, (right - left) / 2 / aspect)
        lens = np.diag([half * aspect, half, -1, 1])
        lens[:2, 2 + self.camera.orthographic] = (left + right) / 2, (bottom + top) / 2
        return np.linalg.inv(self.eye @ lens)

    @property
    def place(self) -> Array:
        """The eye in homogeneous coordinates, since an orthographic one is infinitely far."""
        return self.eye[:, 2] if self.camera.orthographic else self.eye[:, 3]

    def project(self, centers: Array, halves: Array) -> tuple[Array, Array]:
        """Return where upright boxes may be on the screen, and whether they may be in view."""
        center, half = transformed(self.to_view, centers), halves @ np.abs(self.to_view[:3, :3]).T
        low, high = center - half, center + half
        near, far = self.camera.frame[4:]
        boxes = np.hstack([low[:, :2], high[:, :2]])
        if not self.camera.orthographic:
            is_outward = (boxes > 0) == (False, False, True, True)
            boxes /= np.where(is_outward, low[:, 2:], high[:, 2:]).clip(near)
        in_view = (boxes[:, :2] <= self.window[2:]) & (boxes[:, 2:] >= self.window[:2])
        return boxes, in_view.all(axis=1) & (high[:, 2] >= near) & (low[:, 2] <= far)


class Glimpses(NamedTuple):
    leaves: list[int]
    tiles: Array
    """For each leaf, the rows from the bottom up, and in them where the view sees into it."""
    openings: int
    """How many the flood tried."""

    def show(self, numbers: Array, boxes: Array) -> Array:
        """Whether each box on the screen is on the tiles of the glimpse with that number."""
        sums = np.zeros((len(self.leaves), _ROWS + 1, _COLUMNS + 1), int)
        sums[:, 1:, 1:] = self.tiles.cumsum(axis=1).cumsum(axis=2)
        (x0, y0), (x1, y1) = _tile_spans(boxes)
        above = sums[numbers, y1, x1] - sums[numbers, y1, x0]
        return above > sums[numbers, y0, x1] - sums[numbers, y0, x0]


def _tile_spans(boxes: Array) -> tuple[Array, Array]:
    firsts, ends = (boxes[:, :2] + 1 - _PIXEL) / _TILE, (boxes[:, 2:] + 1 + _PIXEL) / _TILE + 1
    return firsts.clip(0, (_COLUMNS, _ROWS)).astype(int).T, ends.clip(0, (_COLUMNS, _ROWS)).astype(
        int
    ).T


class Cells:
    def __init__(self, cells: Array, openings: Array) -> None:
        self._planes = np.column_stack([cells["normal"], cells["constant"]]).astype(float)
        self._halves: list[tuple[int, int]] = cells[["front", "back"]].tolist()
        self._ranges: list[list[int]] = cells["openings"].tolist()
        self._targets: list[int] = openings["cell"].tolist()
        corners, normals = openings["corners"].astype(float), openings["normal"].astype(float)
        self._corners = np.concatenate([corners, np.ones((len(corners), 4, 1))], axis=2)
        self._facing = np.column_stack([normals, -(normals * corners[:, 0]).sum(axis=1)])

    def leaves_of(self, center: Array, axes: Array, margin: float) -> list[int]:
        """Return those that a box reaches into, whose `axes` go from its centre to its faces."""
        found, stack = [], [0]
        while stack:
            front, back = self._halves[number := stack.pop()]
            if front == NONE:
                found.append(number)
                continue
            plane = self._planes[number]
            height, reach = center @ plane[:3] + plane[3], np.abs(axes @ plane[:3]).sum() + margin
            stack += [front] * bool(height > -reach) + [back] * bool(height < reach)
        return found

    def _starts(self, view: View) -> list[int]:
        if view.exit is not None:
            margin = 0.02 * float(np.linalg.norm(view.exit[:3, 3] - view.eye[:3, 3]))
            return self.leaves_of(view.exit[:3, 3], view.exit[:3, ::2].T, margin)
        near, from_view = view.camera.frame[4], np.linalg.inv(view.to_view)
        half = (1, 1, 0) if view.camera.orthographic else (near, near, near / 2)
        return self.leaves_of(from_view[:3, 3], (from_view[:3, :3] * half).T, near / 2)

    def _edges(self, view: View) -> Array:
        """Return four lines round each opening, which are not negative on a tile that it is on."""
        corners = self._corners @ view.to_view[[0, 1, 2 + view.camera.orthographic]].T
        lines = np.cross(corners, corners[:, [1, 2, 3, 0]])
        lines *= np.sign((lines.sum(axis=1) * corners[:, 0]).sum(axis=1))[:, None, None]
        lines[..., 2] += np.abs(lines[..., :2]) @ (_TILE / 2 + _PIXEL)
        return lines

    def flood(self, view: View) -> Glimpses:
        window = np.zeros((_ROWS, _COLUMNS), bool)
        (x0, y0), (x1, y1) = (each[:, 0] for each in _tile_spans(np.array([view.window])))
        window[y0:y1, x0:x1] = True
        tiles = dict.fromkeys(self._starts(view), window.ravel())
        edges, leads_away = self._edges(view), self._facing @ view.place < 0
        in_front, stack, tried = (self._planes @ view.place > 0).tolist(), [0], 0
        while stack:
            front, back = self._halves[number := stack.pop()]
            if front != NONE:
                stack += (back, front) if in_front[number] else (front, back)
            elif number in tiles:
                first, count = self._ranges[number]
                rows = first + np.flatnonzero(leads_away[first : first + count])
                through = (edges[rows] @ _MIDDLES.T >= 0).all(axis=1) & tiles[number]
                tried += len(rows)
                for row in np.flatnonzero(through.any(axis=1)):
                    target = self._targets[rows[row]]
                    tiles[target] = tiles.get(target, False) | through[row]
        return Glimpses(list(tiles), np.reshape([*tiles.values()], (-1, _ROWS, _COLUMNS)), tried)


def in_sight(glimpses: Glimpses, held: list[Array], boxes: Array) -> tuple[Array, int]:
    """Return whether each of the boxes that the cells hold is seen, and how many were tried."""
    lists = [held[leaf] for leaf in glimpses.leaves]
    rows = np.concatenate(lists)
    numbers = np.arange(len(lists)).repeat([len(each) for each in lists])
    seen = np.zeros(len(boxes), bool)
    seen[rows[glimpses.show(numbers, boxes[rows])]] = True
    return seen, len(rows)
