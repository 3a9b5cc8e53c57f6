"""Projections whose near plane is a portal's exit, in a form that Blender's viewport accepts.

Blender culls objects against a frustum that it rebuilds from a few entries of the matrix, as if
the near plane were upright. With the textbook oblique matrix that frustum ends far too soon, and
floors and walls vanish. A multiple of a matrix projects alike but is rebuilt differently, so these
are scaled until the rebuilt frustum has no end.
"""

import numpy as np

from .geometry import Array

MARGIN = 1.1
"""The rebuilt frustum is narrower by at most this factor, so a view is drawn this much too wide."""

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def is_perspective(projection: Array) -> bool:
    return bool(projection[3, 3] == 0)


def oblique(upright: Array, plane: Array) -> Array:
    """Return a projection with a view-space plane as its near plane, keeping the positive side.

    In perspective the eye must be behind the plane, and nothing is too far to see. An
    orthographic view keeps its depth range, measured from the plane.
    """
    result = upright.copy()
    if not is_perspective(upright):
        result[2] = abs(upright[2, 2]) * plane - upright[3]
        return result / 2
    # The depth of a ray at infinity is greatest in one corner, and must not pass the far plane.
    corners = (_CORNERS + upright[:2, 2]) / upright.diagonal()[:2]
    deepest = (corners @ plane[:2]).max() - plane[2]
    steepness = 1 / max(deepest / 2, -plane[2] / (1 - 1 / MARGIN), 0.1)
    result[2] = steepness * plane - upright[3]
    return result * (1 - 1e-6) / result[2, 2]
