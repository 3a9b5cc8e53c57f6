"""The projections of the views through portals."""

import numpy as np

from .geometry import Array

MARGIN = 1.1
"""An oblique view must be drawn this much too wide, or objects at its edges may be culled."""

_NEAREST = 0.02  # a near plane any closer to the eye leaves the depth buffer no precision
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def is_perspective(projection: Array) -> bool:
    return bool(projection[3, 3] == 0)


def scaled(lens: Array, ratio: float) -> Array:
    """Return the projection that shows the same picture of a world `ratio` times as large."""
    result = lens.copy()
    if is_perspective(lens):
        result[2, 3] *= ratio
    else:
        result[:3, :3] /= ratio
    return result


def oblique(upright: Array, plane: Array, size: float) -> Array:
    """Return a projection with a view-space plane as its near plane, keeping the positive side.

    In perspective nothing is too far to see, and the plane keeps clear of the eye of a viewer of
    that `size`. An orthographic view keeps its depth range, measured from the plane.

    Blender culls against a frustum that it rebuilds from a few entries of the matrix, as if the
    near plane were upright. With the textbook matrix that frustum ends far too soon, and floors
    vanish. A multiple of a matrix projects alike, so this is scaled until the frustum has no end.
    """
    result = upright.copy()
    if not is_perspective(upright):
        result[2] = abs(upright[2, 2]) * plane - upright[3]
        return result / 2
    # A plane seen nearly edge on keeps its precision, and would show a gap if moved so far.
    plane = np.append(plane[:3], min(plane[3], -_NEAREST * size * max(plane[2] ** 2, 0.05)))
    # The depth of a ray at infinity is greatest in one corner, and must not pass the far plane.
    corners = (_CORNERS + upright[:2, 2]) / upright.diagonal()[:2]
    deepest = (corners @ plane[:2]).max() - plane[2]
    steepness = 1 / max(deepest / 2, -plane[2] / (1 - 1 / MARGIN), 0.1)
    result[2] = steepness * plane - upright[3]
    return result * (1 - 1e-6) / result[2, 2]
