"""The boxes of still objects, and the cells that each reaches into."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...format.schema import NONE
from ...model.scene import Array, Mesh, Object, transformed
from ..meshes.compiler import CompiledMesh

_SMALL = 1.5  # the radius in metres up to which an object is seen or hidden as a whole


class Boxes(NamedTuple):
    """Boxes in the world, which may be turned. Each array has a row for each."""

    owners: Array
    centers: Array
    axes: Array
    """Three vectors, from the centre to the middles of the faces."""
    triangles: Array

    def halves(self) -> Array:
        """Return half the size of an upright box round each."""
        return np.abs(self.axes).sum(axis=1)


def boxes_of(objects: Sequence[Object], meshes: Mapping[Mesh, CompiledMesh]) -> Boxes:
    """Return a box for each small object, and for each batch of a large one."""
    owners, centers, axes = [], [np.zeros((0, 3))], [np.zeros((0, 3, 3))]
    counts = {mesh: compiled.batch_triangles() for mesh, compiled in meshes.items()}
    triangles = [np.zeros(0, int)]
    for number, obj in enumerate(objects):
        assert obj.mesh
        mesh = meshes[obj.mesh]
        center, half, count = mesh.batches["center"], mesh.batches["half"], counts[obj.mesh]
        steps = obj.world[:3, :3].T * mesh.step[:, None]
        if len(center) > 1 and mesh.radius * np.linalg.norm(steps, axis=1).max() <= _SMALL:
            low, high = (center - half).min(axis=0), (center + half).max(axis=0)
            center, half = (low + high)[None] / 2, (high - low)[None] / 2
            count = count.sum(keepdims=True)
        triangles.append(count)
        owners += [number] * len(center)
        centers.append(transformed(obj.world, mesh.origin + center * mesh.step))
        axes.append((half[:, :, None] + 1) * steps)  # and a step more, for rounding
    return Boxes(np.array(owners, int), *map(np.concatenate, (centers, axes, triangles)))


def contents(cells: Array, boxes: Boxes, slack: float) -> list[Array]:
    """Return, for each cell, the numbers of the boxes in it if it is a leaf."""
    held = [np.arange(len(boxes.owners))] * len(cells)
    normals, constants = cells["normal"].astype(float), cells["constant"].tolist()
    for number, (front, back) in enumerate(cells[["front", "back"]].tolist()):
        if front != NONE:
            rows, held[number] = held[number], np.zeros(0, int)
            heights = boxes.centers[rows] @ normals[number] + constants[number]
            reaches = np.abs(boxes.axes[rows] @ normals[number]).sum(axis=1) + slack
            held[front], held[back] = rows[heights > -reaches], rows[heights < reaches]
    return held
