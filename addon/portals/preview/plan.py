"""Decides which portal views a picture needs, and the camera of each. No drawing, and no bpy."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from .. import geometry
from ..geometry import Array, Portal
from .projection import is_perspective, scaled

_GAP = 1e-3  # how far in front of an exit its view starts, so that the wall behind it is cut away
_CORNERS = geometry.outline(ellipse=False)


class World(Protocol):
    def portals(self, frame: float) -> Mapping[str, Portal]:
        """Return the portals that exist at a frame."""

    def shift(self, frame: float, seconds: float) -> float:
        """Return the frame that is `seconds` after `frame` on the world clock."""


class Rect(NamedTuple):
    """A rectangle of whole pixels, from the lower left corner."""

    x: int
    y: int
    width: int
    height: int


@dataclass(eq=False)
class View:
    """One camera's picture of the world, within a rectangle of the screen."""

    camera: Array
    """From camera space to the world. Its scale is the viewer's size."""
    projection: Array
    """From camera space without its scale to the whole screen, with an upright near plane."""
    frame: float
    rect: Rect
    depth: int = 0
    """How many portals lie between the viewer and this view."""
    exit_plane: Array = field(default_factory=lambda: np.array([0.0, 0.0, 0.0, 1.0]))
    """The clip plane, in world space. Whatever lies behind it is cut away."""
    openings: list["Opening"] = field(default_factory=list)

    @cached_property
    def view_matrix(self) -> Array:
        return np.linalg.inv(geometry.without_scale(self.camera))

    def descendants(self) -> Iterator["View"]:
        for opening in self.openings:
            if opening.view:
                yield opening.view
                yield from opening.view.descendants()


@dataclass(eq=False)
class Opening:
    """A portal that a view can see. With no view of its own it shows a flat colour."""

    portal: Portal
    rect: Rect
    view: View | None = None


def crop(rect: Rect, screen: Rect) -> Array:
    """Return the matrix that enlarges `rect` to fill the clip space of `screen`."""
    matrix = np.eye(4)
    for axis in (0, 1):
        start, size = rect[axis] - screen[axis], rect[axis + 2]
        matrix[axis, axis] = screen[axis + 2] / size
        matrix[axis, 3] = (screen[axis + 2] - 2 * start - size) / size
    return matrix


def plan_views(root: View, world: World, depth: int, budget: int) -> None:
    """Grow the tree of openings under `root`, giving views to the largest on screen first."""
    waiting: list[tuple[int, int, View, Opening]] = []
    order = count()

    def look(view: View) -> None:
        view.openings = list(_openings(view, world, root.rect))
        for opening in view.openings:
            if view.depth < depth:
                area = opening.rect.width * opening.rect.height
                heapq.heappush(waiting, (-area, next(order), view, opening))

    look(root)
    while waiting and budget:
        *_, parent, opening = heapq.heappop(waiting)
        opening.view = _view_through(opening, parent, world)
        if opening.view:
            budget -= 1
            look(opening.view)


def _openings(view: View, world: World, screen: Rect) -> Iterator[Opening]:
    perspective = is_perspective(view.projection)
    viewer = view.camera[:, 3 if perspective else 2]  # a point, or the direction that it is in
    to_clip = view.projection @ view.view_matrix
    x, y, z, w = crop(view.rect, screen) @ to_clip
    # The near plane hides no portal from an eye, or a crossing would flash.
    bounds = np.array([w + x, w - x, w + y, w - y, w - z, view.exit_plane, w + z])
    bounds = bounds[:-1] if perspective else bounds
    for portal in world.portals(view.frame).values():
        if portal.partner is None or portal.plane @ viewer <= 1e-9:
            continue
        corners = geometry.clip_polygon(_CORNERS @ portal.aperture.T, bounds)
        if len(corners) >= 3 and (rect := _pixel_bounds(corners @ to_clip.T, screen)):
            yield Opening(portal, rect)


def _pixel_bounds(corners: Array, screen: Rect) -> Rect | None:
    size = np.array(screen[2:])
    pixels = (corners[:, :2] / np.maximum(corners[:, 3:], 1e-12) + 1) / 2 * size
    low = np.floor(pixels.min(axis=0) + 1e-3).clip(0, size).astype(int)
    high = np.ceil(pixels.max(axis=0) - 1e-3).clip(0, size).astype(int)
    return Rect(*low.tolist(), *(high - low).tolist()) if (high > low).all() else None


def _view_through(opening: Opening, parent: View, world: World) -> View | None:
    entry = opening.portal
    frame = world.shift(parent.frame, entry.time_offset) if entry.time_offset else parent.frame
    exit_portal = world.portals(frame).get(entry.partner or "")
    if exit_portal is None:
        return None
    camera = geometry.transfer(entry, exit_portal) @ parent.camera
    gap = _GAP * exit_portal.scale + 1e-6 * np.abs(exit_portal.matrix[:3, 3]).max()
    projection = scaled(parent.projection, exit_portal.scale / entry.scale)
    return View(
        camera,
        projection,
        frame,
        opening.rect,
        parent.depth + 1,
        exit_portal.plane - (0, 0, 0, gap),
    )
