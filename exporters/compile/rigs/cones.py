"""Finds the cone from within which all the triangles of a batch are seen from behind."""

import numpy as np

from ...format.schema import Row
from ...model.scene import Array

_LEAST_COSINE = 0.1  # between a face and the axis; a narrower cone would seldom hold the eye
_MARGIN = 0.02  # in the sine of that angle
_ROUNDS = 24
NO_CONE: Row = {"apex": (0, 0, 0), "axis": (0, 0, 0)}


def facings_of(corners: Array) -> Array:
    """Return the unit normals of triangles, or zero for those with no area."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-9)


def back_cone(corners: Array) -> Row:
    """Return the record for triangles that move as one. Its apex is behind them all."""
    facings = facings_of(corners)
    corners, facings = corners[facings.any(axis=1)], facings[facings.any(axis=1)]
    if not len(facings):
        return NO_CONE
    axis = facings.mean(axis=0)
    for step in range(_ROUNDS):  # toward the middle of the least ball round them
        axis += (facings[(facings @ axis).argmin()] - axis) / (step + 4)
    axis /= max(float(np.linalg.norm(axis)), 1e-9)
    cosines = facings @ axis
    if cosines.min() < _LEAST_COSINE:
        return NO_CONE
    center = corners.mean(axis=(0, 1))
    behind = (((center - corners[:, 0]) * facings).sum(axis=1) / cosines).max()
    sine = np.sqrt(max(1 - cosines.min() ** 2, 0)) + _MARGIN
    return {"apex": center - behind * axis, "axis": -axis / sine}
