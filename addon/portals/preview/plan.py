"""Decides which portal views a picture needs, and the camera of each. No drawing, and no bpy.

It makes the choices of the game's planner, in runtime/core/draw/views.c, and a test compares the
two. A view's window is a convex polygon of the screen: its parent's, clipped to its portal. The
points of a window are rows of (x, y, 1), from -1 to 1 across the screen, and a line is a row
whose product with a point is positive on its inner side.
"""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from .. import geometry
from ..geometry import Array, Portal
from .projection import is_perspective, scaled

_GAP = 1e-3  # at an exit of scale 1
_SMALLEST_VIEW = 1 / (320 * 240)  # one of the console's pixels, as a share of the screen
_SCREEN = np.array([(-1.0, -1.0, 1.0), (1.0, -1.0, 1.0), (1.0, 1.0, 1.0), (-1.0, 1.0, 1.0)])
_SQUARE_SIDES = np.array([(1.0, 0.0, 1.0), (-1.0, 0.0, 1.0), (0.0, 1.0, 1.0), (0.0, -1.0, 1.0)])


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
    """In world space. Only what lies in front of it is seen."""
    gap: float = 0.0
    """How far in front of the exit the picture starts, so that a wall in its plane is cut away."""
    window: Array = field(default_factory=_SCREEN.copy)
    openings: list["Opening"] = field(default_factory=list)

    @cached_property
    def view_matrix(self) -> Array:
        return np.linalg.inv(geometry.without_scale(self.camera))

    @cached_property
    def clip_plane(self) -> Array:
        return self.exit_plane - (0, 0, 0, self.gap)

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
    window: Array
    view: View | None = None

    @cached_property
    def share(self) -> float:
        """The part of the screen that the window covers."""
        x, y, _ = (self.window - self.window[0]).T
        return float(x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 8


def crop(rect: Rect, screen: Rect) -> Array:
    """Return the matrix that enlarges `rect` to fill the clip space of `screen`."""
    matrix = np.eye(4)
    for axis in (0, 1):
        start, size = rect[axis] - screen[axis], rect[axis + 2]
        matrix[axis, axis] = screen[axis + 2] / size
        matrix[axis, 3] = (screen[axis + 2] - 2 * start - size) / size
    return matrix


def corners(rect: Rect, screen: Rect) -> Array:
    """Return the corners of `rect` as a window of `screen`."""
    pixels = rect[:2] + (_SCREEN[:, :2] + 1) / 2 * rect[2:] - screen[:2]
    return np.column_stack([2 * pixels / screen[2:] - 1, _SCREEN[:, 2]])


def plan_views(root: View, world: World, depth: int, budget: int) -> None:
    """Grow the tree of openings under `root`, giving views to the largest on screen first."""
    waiting: list[tuple[float, int, View, Opening]] = []
    order = count()

    def look(view: View) -> None:
        view.openings = list(_openings(view, world, root.rect))
        for opening in view.openings:
            if view.depth < depth and opening.share >= _SMALLEST_VIEW:
                heapq.heappush(waiting, (-opening.share, next(order), view, opening))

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
    x, y, z, w = view.projection @ view.view_matrix
    ahead = -view.view_matrix[2]
    # The near plane hides no portal from an eye, or a crossing would flash. An orthographic
    # viewport is the one case that sees behind its camera.
    sees_behind = not perspective and view.projection[2, 3] > -1
    near = w + z if sees_behind else ahead
    limits = np.array([near, w - z, view.clip_plane])
    bounds = corners(view.rect, screen)
    for portal in world.portals(view.frame).values():
        if portal.partner is None or portal.plane @ viewer <= 1e-9:
            continue
        surface = portal.aperture[:, [0, 2, 3]]  # from (x, z, 1) on the aperture to the world
        if (limits @ surface @ _SCREEN.T < 0).all(axis=1).any():
            continue  # all four corners are outside one limit
        from_screen = np.linalg.inv(np.array([x, y, w]) @ surface)
        start = view.exit_plane if view.depth or perspective else near
        lines = np.vstack([_SQUARE_SIDES, start @ surface]) @ from_screen
        window = geometry.clip_polygon(view.window, lines)
        if portal.ellipse and len(window):
            distance = ahead if perspective else ahead / geometry.scale_of(view.camera)
            sides = _ellipse_sides(np.array([x, y, distance]) @ surface, perspective)
            window = geometry.clip_polygon(window, _polygon_sides(sides) @ from_screen)
        # The rectangle is not the window's own, since the preview paints a true ellipse.
        if len(window) and (rect := _pixel_bounds(geometry.clip_polygon(bounds, lines), screen)):
            yield Opening(portal, rect, window)


def _ellipse_sides(seen: Array, perspective: bool) -> int:
    """Return how many sides the game gives an ellipse, to stay within half a pixel of it.

    The columns of `seen` are its axes and its centre, each as clip x, clip y and distance.
    """
    radius = np.linalg.norm(seen[:, :2], axis=0).max()
    distance = seen[2, 2] - radius if perspective else 1
    return next((48 // n for n in (4, 3, 2) if radius * 160 * n * n <= 234 * distance), 48)


@cache
def _polygon_sides(count: int) -> Array:
    """Return the lines of a regular polygon in the unit circle, with a corner at the top."""
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.column_stack([np.sin(angles), np.cos(angles), np.full(count, np.cos(np.pi / count))])


def _pixel_bounds(points: Array, screen: Rect) -> Rect | None:
    if not len(points):
        return None
    size = np.array(screen[2:])
    pixels = (points[:, :2] + 1) / 2 * size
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
    depth = parent.depth + 1
    return View(
        camera, projection, frame, opening.rect, depth, exit_portal.plane, gap, opening.window
    )
