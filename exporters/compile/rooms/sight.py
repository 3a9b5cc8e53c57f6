"""What a view sees of the cells, as runtime/core/draw/sight.c finds it, for making estimates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...format.constants import SCREEN_HEIGHT, SCREEN_WIDTH
from ...format.schema import NONE
from ...model.scene import Array, Camera, transformed
from .fixtures import Contents

_COLUMNS, _ROWS = 32, 16
_TILE = np.array([2 / _COLUMNS, 2 / _ROWS])
_PIXEL = np.array([2 / SCREEN_WIDTH, 2 / SCREEN_HEIGHT])
_MIDDLES = np.array(
    [(*(_TILE * (x + 0.5, y + 0.5) - 1), 1) for y, x in np.ndindex(_ROWS, _COLUMNS)]
)
_PLAY = 2 * _PIXEL
_PORTAL_PLAY = 0.02  # of its distance and its size
_SIGNS = 1, 1, -1, -1
_MOST_IN_LEAF = 4  # glimpses
_WIDE = -1  # in place of a sliver's number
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

    @property
    def to_screen(self) -> Array:
        """Its rows give x, y and w."""
        return self.to_view[[0, 1, 2 + self.camera.orthographic]]

    def project(self, centers: Array, axes: Array) -> tuple[Array, Array]:
        """Return where boxes may be on the screen, and whether they may be in view."""
        center = transformed(self.to_view, centers)
        half = np.abs(axes @ self.to_view[:3, :3].T).sum(axis=1)
        low, high = center - half, center + half
        near, far = self.camera.frame[4:]
        boxes = np.hstack([low[:, :2], high[:, :2]])
        if not self.camera.orthographic:
            is_outward = (boxes > 0) == (False, False, True, True)
            boxes /= np.where(is_outward, low[:, 2:], high[:, 2:]).clip(near)
        in_view = (boxes[:, :2] <= self.window[2:]) & (boxes[:, 2:] >= self.window[:2])
        return boxes, in_view.all(axis=1) & (high[:, 2] >= near) & (low[:, 2] <= far)


class Glimpse(NamedTuple):
    """Where a view sees into a leaf, as in runtime/core/draw/glimpse.h."""

    tiles: Array
    """Row by row, from the bottom up."""
    box: Array
    """Left, bottom, and then right and top negated."""

    def add(self, other: Glimpse) -> Glimpse:
        return Glimpse(self.tiles | other.tiles, np.minimum(self.box, other.box))


class Sight(NamedTuple):
    leaves: list[int]
    """That of each glimpse."""
    tiles: Array
    sides: Array
    """Six planes that face in round each glimpse."""
    openings: int
    """How many the flood went through."""

    def shows(self, view: View, contents: Contents) -> Array:
        """Return whether any part of each box is seen."""
        firsts, counts = contents.ranges[self.leaves].T
        numbers = np.arange(len(counts)).repeat(counts)
        rows = np.arange(len(numbers)) + (firsts - counts.cumsum() + counts)[numbers]
        spans, sides = contents.spans[rows], self.sides[numbers]
        centers = spans.mean(axis=1) @ contents.turn
        axes = (spans[:, 1] - spans[:, 0])[:, :, None] / 2 * contents.turn
        reaches = np.abs(sides[..., :3] @ axes.transpose(0, 2, 1)).sum(axis=2)
        heights = np.einsum("ijk,ik->ij", sides[..., :3], centers) + sides[..., 3]
        is_seen = (heights + reaches >= 0).all(axis=1)
        is_seen &= self._meet(numbers, view.project(centers, axes)[0])
        return np.bincount(contents.boxes[rows], is_seen, contents.box_count) > 0

    def meets(self, leaves: list[int], window: tuple[float, ...]) -> bool:
        """Whether any of these leaves is seen in that part of the screen."""
        numbers = np.flatnonzero(np.isin(self.leaves, leaves))
        return bool(self._meet(numbers, np.array([window])).any())

    def _meet(self, numbers: Array, boxes: Array) -> Array:
        """Whether each box on the screen is on the tiles of the glimpse with that number."""
        sums = np.zeros((len(self.leaves), _ROWS + 1, _COLUMNS + 1), int)
        sums[:, 1:, 1:] = self.tiles.cumsum(axis=1).cumsum(axis=2)
        (x0, y0), (x1, y1) = _tile_spans(boxes)
        above = sums[numbers, y1, x1] - sums[numbers, y1, x0]
        return above > sums[numbers, y0, x1] - sums[numbers, y0, x0]


def _tile_spans(boxes: Array) -> tuple[Array, Array]:
    firsts, ends = (boxes[:, :2] + 1 - _PIXEL) / _TILE, (boxes[:, 2:] + 1 + _PIXEL) / _TILE + 1
    first, end = (each.clip(0, (_COLUMNS, _ROWS)).astype(int).T for each in (firsts, ends))
    return first, end


def _edges(corners: Array) -> Array:
    """Return four lines round each quadrilateral of x, y and w, which are positive within it."""
    lines = np.cross(corners, corners[:, [1, 2, 3, 0]])
    return lines * np.sign((lines.sum(axis=1) * corners[:, 0]).sum(axis=1))[:, None, None]


def _grown(lines: Array, margin: Array) -> Array:
    return lines + (np.abs(lines[..., :2]) @ margin)[..., None] * (0, 0, 1)


def _boxes(corners: Array, near: float) -> Array:
    """Return a box, as a glimpse has it, round as much of each quadrilateral as is past `near`."""
    ends = corners[:, [1, 2, 3, 0]]
    is_past, rises = corners[..., 2] >= near, ends[..., 2] - corners[..., 2]
    crosses = is_past != is_past[:, [1, 2, 3, 0]]
    shares = (near - corners[..., 2]) / np.where(crosses, rises, 1)
    points = np.hstack([corners, corners + (ends - corners) * shares[..., None]])
    places = points[..., :2] / points[..., 2:].clip(near)
    counts = np.hstack([is_past, crosses])[..., None]
    return np.where(counts, np.dstack([places, -places]), 1e9).min(axis=1)


def _lines(box: Array, sliver: Array) -> Array:
    """Return six lines round a glimpse. `sliver` is two more, which may be zero."""
    square = np.column_stack([(1, 0, -1, 0), (0, 1, 0, -1), -box])
    return _grown(np.vstack([square, sliver]), _PLAY)


class Cells:
    def __init__(self, cells: Array, openings: Array) -> None:
        self._planes = np.column_stack([cells["normal"], cells["constant"]]).astype(float)
        self._halves: list[tuple[int, int]] = cells[["front", "back"]].tolist()
        self._ranges: list[list[int]] = cells["openings"].tolist()
        self._targets: list[int] = openings["cell"].tolist()
        self._is_sliver: list[int] = openings["is_sliver"].tolist()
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

    def round_aperture(self, view: View, aperture: Array) -> list[int]:
        """Return the leaves that it is in or near. Its matrix is as that of a view's exit."""
        center, axes = aperture[:3, 3], aperture[:3, ::2].T
        reach = np.linalg.norm([center - view.eye[:3, 3], *axes], axis=1).sum()
        return self.leaves_of(center, axes, _PORTAL_PLAY * reach)

    def _starts(self, view: View) -> list[int]:
        if view.exit is not None:
            return self.round_aperture(view, view.exit)
        near, from_view = view.camera.frame[4], np.linalg.inv(view.to_view)
        half = (1, 1, 0) if view.camera.orthographic else (near, near, near / 2)
        return self.leaves_of(from_view[:3, 3], (from_view[:3, :3] * half).T, near / 2)

    def _near_to_far(self, view: View) -> Iterator[int]:
        in_front, stack = (self._planes @ view.place > 0).tolist(), [0]
        while stack:
            front, back = self._halves[number := stack.pop()]
            if front == NONE:
                yield number
            else:
                stack += (back, front) if in_front[number] else (front, back)

    def flood(self, view: View) -> Sight:
        window = np.zeros((_ROWS, _COLUMNS), bool)
        (x0, y0), (x1, y1) = (each[:, 0] for each in _tile_spans(np.array([view.window])))
        window[y0:y1, x0:x1] = True
        whole, starts = (
            Glimpse(window.ravel(), np.multiply(view.window, _SIGNS)),
            self._starts(view),
        )
        # By leaf, and then by the sliver that it is past.
        found = defaultdict[int, dict[int, Glimpse]](dict, {n: {_WIDE: whole} for n in starts})
        corners, leads_away = self._corners @ view.to_screen.T, self._facing @ view.place < 0
        edges = _edges(corners)
        boxes = _boxes(corners, 1 if view.camera.orthographic else view.camera.frame[4])
        slivers = np.concatenate([edges[:, ::2], np.zeros((1, 2, 3))])
        leaves, tiles, lines, tried = [], [], [], 0
        for leaf in self._near_to_far(view):
            for sliver, glimpse in found.get(leaf, {}).items():
                leaves.append(leaf)
                tiles.append(glimpse.tiles.reshape(_ROWS, _COLUMNS))
                lines.append(_lines(glimpse.box, slivers[sliver]))
                first, count = self._ranges[leaf]
                rows = first + np.flatnonzero(leads_away[first : first + count])
                rows = rows[(corners[rows] @ lines[-1].T >= 0).any(axis=1).all(axis=1)]
                tried += len(rows)
                on_tiles = _grown(edges[rows], _TILE / 2 + _PIXEL) @ _MIDDLES.T >= 0
                for row, through in zip(rows, on_tiles.all(axis=1) & glimpse.tiles, strict=True):
                    if through.any() and self._targets[row] not in starts:
                        past = row if sliver == _WIDE and self._is_sliver[row] else sliver
                        flow = Glimpse(through, np.maximum(glimpse.box, boxes[row]))
                        others = found[self._targets[row]]
                        if past not in others and len(others) + 1 >= _MOST_IN_LEAF:
                            past = _WIDE
                        others[past] = flow.add(others.get(past, flow))
        return Sight(leaves, np.array(tiles), np.array(lines) @ view.to_screen, tried)
