"""The mathematics of a portal pair. Matrices are 4x4 and act on column vectors."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_SCALE_TOLERANCE = 1e-3
_HALF_TURN = np.diag([-1.0, -1.0, 1.0, 1.0])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Portal:
    """One end of a pair at one moment. It lies in its local XZ plane and faces -Y."""

    matrix: Array
    width: float
    height: float
    ellipse: bool = False
    partner: str | None = None
    """Key of the other end, or None if nothing can enter this one."""
    carry_gravity: bool = False
    time_offset: float = 0.0

    @cached_property
    def scale(self) -> float:
        return scale_of(self.matrix)

    @cached_property
    def aperture(self) -> Array:
        """The matrix that takes the square of x and z from -1 to 1 onto the aperture."""
        return self.matrix @ np.diag([self.width / 2, 1, self.height / 2, 1])

    @cached_property
    def plane(self) -> Array:
        """The plane whose product with (x, y, z, 1) is the distance in front of the portal."""
        front = -self.matrix[:3, 1] / np.linalg.norm(self.matrix[:3, 1])
        return np.append(front, -front @ self.matrix[:3, 3])

    @cached_property
    def _inverse_aperture(self) -> Array:
        return np.linalg.inv(self.aperture)

    def local(self, point: Any) -> Array:
        """Return a world point in the space of `aperture`."""
        return transform(self._inverse_aperture, point)


def outline(ellipse: bool) -> Array:
    """Return the corners of the unit aperture as (x, 0, z, 1), anticlockwise from the front."""
    x, z = (_CIRCLE if ellipse else _SQUARE).T
    return np.column_stack([x, np.zeros_like(x), z, np.ones_like(x)])


def transform(matrix: Array, point: Any) -> Array:
    """Apply `matrix` to a point, or to each row of an array of them."""
    return np.asarray(point) @ matrix[:3, :3].T + matrix[:3, 3]


def scale_of(matrix: Array) -> float:
    return float(np.linalg.norm(matrix[:3, 0]))


def without_scale(matrix: Array) -> Array:
    return matrix / np.append(np.linalg.norm(matrix[:3, :3], axis=0), 1)


def scale_fault(matrix: Any) -> str | None:
    """Say why `matrix` cannot place a portal: ZERO, NEGATIVE or UNEVEN."""
    axes = np.array(matrix)[:3, :3]
    products = axes.T @ axes
    if products.diagonal().min() < 1e-12:
        return "ZERO"
    if np.linalg.det(axes) < 0:
        return "NEGATIVE"
    if np.abs(products / products[0, 0] - np.eye(3)).max() > 2 * _SCALE_TOLERANCE:
        return "UNEVEN"
    return None


def transfer(entry: Portal, exit_portal: Portal) -> Array:
    """Return the matrix that carries whatever goes into `entry` out of `exit_portal`."""
    return exit_portal.matrix @ _HALF_TURN @ np.linalg.inv(entry.matrix)


def crossing(start: Array, end: Array, ellipse: bool) -> float | None:
    """Return how far along a path it goes from front to back inside the aperture, if it does.

    Each end is given by `Portal.local` at its own moment, so the portal may move as well.
    """
    if not start[1] < 0 <= end[1]:
        return None
    fraction = start[1] / (start[1] - end[1])
    x, _, z = start + fraction * (end - start)
    inside = x * x + z * z <= 1 if ellipse else max(abs(x), abs(z)) <= 1
    return float(fraction) if inside else None


def clip_polygon(points: Array, planes: Array) -> Array:
    """Return the part of a convex polygon on the positive side of every plane, or line."""
    for plane in planes[(points @ planes.T < 0).any(axis=0)]:
        heights = points @ plane
        if (heights >= 0).all():
            continue
        kept = []
        for i, j in pairwise([*range(len(points)), 0]):
            if heights[i] >= 0:
                kept.append(points[i])
            if (heights[i] >= 0) != (heights[j] >= 0):
                share = heights[i] / (heights[i] - heights[j])
                kept.append(points[i] + share * (points[j] - points[i]))
        points = np.array(kept).reshape(-1, len(plane))
    return points
