"""Fits a sphere or a box to a rigid body."""

from typing import NamedTuple

import numpy as np

from ....addon.problems import Problem
from ...format.physics import Shape
from ...model.scene import Array, Object

_TOLERANCE = 0.05
"""A mesh that is within this part of its size of a sphere or a box is taken for one."""
_THINNEST = 1e-5


class FittedShape(NamedTuple):
    kind: Shape
    center: Array
    half: Array


def fit_shape(obj: Object, wanted: str, problems: list[Problem]) -> FittedShape:
    """Return the shape nearest to Blender's collision shape `wanted`, in the object's space."""
    positions = obj.mesh.positions.astype(np.float64) if obj.mesh else np.zeros((1, 3))
    low, high = positions.min(0), positions.max(0)
    center, half = (low + high) / 2, np.maximum((high - low) / 2, _THINNEST)
    if wanted in {"BOX", "SPHERE"}:  # Blender centres these on the origin
        return FittedShape(Shape[wanted], np.zeros(3), half)

    offsets = positions - center
    signs = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    box_error = 1 - ((offsets / half) @ signs.T).max(0).min() / 3
    scale = np.linalg.norm(obj.world[:3, :3], axis=0)
    radii = np.linalg.norm(offsets * scale, axis=1) / max((half * scale).max(), _THINNEST)
    sphere_error = max(abs(radii - 1).max(), 1 - (half * scale).min() / (half * scale).max())
    kind = Shape.SPHERE if sphere_error < box_error else Shape.BOX
    if min(box_error, sphere_error) > _TOLERANCE or wanted not in {"CONVEX_HULL", "MESH"}:
        name = kind.name.title()
        message = (
            f'"{obj.name}" will move as a {name.lower()}, since the runtime has only spheres and '
            f"boxes. Set its rigid body's Shape to {name} to see the same in Blender"
        )
        problems.append(Problem("WARNING", message, obj.name))
    return FittedShape(kind, center, half)
