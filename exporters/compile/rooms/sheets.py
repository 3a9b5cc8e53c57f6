"""The occluding faces of one plane, as the few polygons that they cover or leave open."""

from collections.abc import Iterator

import numpy as np

from ...model.scene import Array
from . import sweep
from .polygons import Plane, Polygon

FRONT, BACK = 0, 1


class Sheet:
    def __init__(self, faces: Array, center: Array, reach: float, tolerance: float) -> None:
        """Its polygons tile at least the part of the plane that is within `reach` of `center`."""
        self._faces, self._reach, self._tolerance = faces, reach, tolerance
        self.plane: Plane = tuple(faces["plane"][0].tolist())
        normal = faces["plane"][0, :3]
        self._origin = center - normal * (center @ normal + self.plane[3])
        self._axes = _axes(faces["corners"], normal)
        self._tilings: dict[bytes, list[tuple[Polygon, bool]]] = {}

    def _tiling(self, chosen: Array) -> list[tuple[Polygon, bool]]:
        key = chosen.tobytes()
        if key not in self._tilings:
            flat = (self._faces["corners"][chosen] - self._origin) @ self._axes.T
            edges = sweep.outline([tuple(point) for point in each] for each in flat.tolist())
            tiles = sweep.trapezoids(edges, self._reach, self._tolerance)
            corners = np.array([tile.corners() for tile in tiles]) @ self._axes + self._origin
            self._tilings[key] = [
                ([tuple(point) for point in polygon], tile.is_covered)
                for polygon, tile in zip(corners.tolist(), tiles, strict=True)
            ]
        return self._tilings[key]

    def covers(self, side: int) -> list[Polygon]:
        """Return where there are faces that look to that side."""
        chosen = self._faces["looks_front"] == (side == FRONT)
        return [each for each, covered in self._tiling(chosen) if covered] if chosen.any() else []

    def holes(self, side: int) -> list[Polygon]:
        """Return where an eye on that side sees through."""
        return [
            each for each, covered in self._tiling(self._faces["hides"][:, side]) if not covered
        ]


def _axes(corners: Array, normal: Array) -> Array:
    """Return two axes in the plane. Square corners decide them, so that few edges are slanted."""
    after, before = corners[:, [1, 2, 0]] - corners, corners[:, [2, 0, 1]] - corners
    lengths = np.linalg.norm(after, axis=2)
    is_square = np.abs((after * before).sum(axis=2)) < 1e-4 * lengths * lengths[:, [2, 0, 1]]
    edge = after.reshape(-1, 3)[(lengths * np.where(is_square, 1, 1e-3)).argmax()]
    x, y, z = normal
    turn = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    up = turn @ edge
    up /= np.linalg.norm(up)
    return np.array([-turn @ up, up])


def sheets_of(faces: Array, center: Array, reach: float, tolerance: float) -> Iterator[Sheet]:
    """`faces` are in the order of their planes."""
    starts = np.flatnonzero(np.diff(faces["plane"], axis=0).any(axis=1)) + 1
    return (Sheet(each, center, reach, tolerance) for each in np.split(faces, starts))
