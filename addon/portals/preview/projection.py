"""The projections of the views through portals."""

import numpy as np

from ..geometry import Array

_NEAREST = 2e-3  # a near plane any closer to the eye leaves the depth buffer no precision
_RANGE = 1e5  # from the nearest depth to the farthest
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def is_perspective(projection: Array) -> bool:
    return bool(projection[3, 3] == 0)


def scaled(projection: Array, ratio: float) -> Array:
    """Return the projection that shows the same picture of a world `ratio` times as large."""
    result = projection.copy()
    if is_perspective(projection):
        result[2, 3] *= ratio
    else:
        result[:3, :3] /= ratio
    return result


def oblique(upright: Array, plane: Array, size: float) -> tuple[Array, Array]:
    """Return a projection with a view-space plane as its near plane, and a skew of the view.

    The positive side is kept. In perspective the plane stays clear of the eye of a viewer of that
    `size`. An orthographic view keeps its depth range, measured from the plane.

    Blender culls as if the near and far planes were upright where the view's axis meets them, and
    so drops floors and walls that are in sight. The skew takes that axis to where the near plane is
    nearest and the far plane farthest. Blender is given `skew @ view` and `projection @ inv(skew)`.
    """
    result, skew = upright.copy(), np.eye(4)
    perspective = is_perspective(upright)
    centre = upright[:2, 2] if perspective else -upright[:2, 3]
    corners = (_CORNERS + centre) / upright.diagonal()[:2]
    lead = (corners @ plane[:2]).max()
    axis = plane[:2] * lead / max(plane[:2] @ plane[:2], 1e-12)
    if perspective:
        skew[:2, 2] = axis
        plane = np.append(plane[:3], min(plane[3], -_NEAREST * size))
        steepness = (2 + 2 / _RANGE) / max(lead - plane[2], 1e-6)
    else:
        skew[:2, 3] = -axis
        steepness = abs(upright[2, 2])
    result[2] = steepness * plane - upright[3]
    return result, skew
