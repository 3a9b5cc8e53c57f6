"""How a mesh's triangles hang together, whatever their materials and smoothing."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...model.material import Material
from ...model.scene import Array, Mesh
from ...model.topology import area_vectors, boxes, islands, numbered

FRONT, BACK = 0, 1
"""The columns of an array that has something for each side of each triangle."""

_WELD = 1e-5  # of the mesh's size


class Shape:
    """Rows are the mesh's triangles, or its islands: the parts that share no vertex."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh

    def having(self, test: Callable[[Material], bool]) -> Array:
        """Say for each triangle whether its material passes."""
        counts = [len(surface.vertices) for surface in self.mesh.surfaces]
        return np.repeat([test(surface.material) for surface in self.mesh.surfaces], counts)

    @cached_property
    def points(self) -> Array:
        return self.mesh.positions[self.mesh.triangles].astype(float)

    @cached_property
    def _welded(self) -> Array:
        """Importers split vertices along sharp edges."""
        size = max(float((self.mesh.corners[-1] - self.mesh.corners[0]).max()), 1e-20)
        return numbered(np.rint(self.mesh.positions / (size * _WELD)))[self.mesh.triangles]

    @cached_property
    def islands(self) -> Array:
        """The island of each triangle."""
        return islands(self._welded)

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        return boxes(self.points, self.islands)

    @cached_property
    def sizes(self) -> Array:
        """The triangles in each island."""
        return np.bincount(self.islands)

    @cached_property
    def is_closed(self) -> Array:
        """Whether each island has no hole, and no face that is flipped against the rest."""
        starts, ends = self._welded.ravel(), self._welded[:, [1, 2, 0]].ravel()
        edges, twins = np.sort(starts << 32 | ends), ends << 32 | starts
        is_loose = edges.take(np.searchsorted(edges, twins), mode="clip") != twins
        return np.bincount(self.islands.repeat(3), is_loose) == 0

    @cached_property
    def volumes(self) -> Array:
        """Six times the signed volume between each triangle and the middle of its island."""
        middles = (self.boxes[0] + self.boxes[1])[self.islands] / 2
        return (area_vectors(self.points) * (self.points[:, 0] - middles)).sum(axis=1)

    @cached_property
    def is_flat(self) -> Array:
        """Whether all of each island faces nearly one way, as a sheet of water does."""
        vectors = area_vectors(self.points)
        sums = np.array([np.bincount(self.islands, column) for column in vectors.T])
        areas = np.bincount(self.islands, np.linalg.norm(vectors, axis=1))
        return np.linalg.norm(sums, axis=0) > 0.9 * areas

    @cached_property
    def outsides(self) -> Array:
        """The side of each island that bulges."""
        return np.where(np.bincount(self.islands, self.volumes) < 0, BACK, FRONT)
