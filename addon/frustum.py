"""The six planes that bound a camera's view volume. Plain geometry, with no Blender in it.

A camera looks down its local -Z axis, with +X to the right of the picture and +Y up.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .problems import LiminalError

FACES = ("left", "right", "top", "bottom", "near", "far")
MIN_NEAR = 1e-6
"""The least near distance, which is also the least Clip Start that Blender allows."""

Vec3 = tuple[float, float, float]


class Plane(NamedTuple):
    """The points x with `normal . x + constant = 0`. The normal is a unit vector, and inward."""

    normal: Vec3
    constant: float

    def distance(self, point: Sequence[float]) -> float:
        """Return how far `point` is inside the plane, which is negative outside it."""
        return _dot(self.normal, point) + self.constant

    def moved(self, other: "Plane", epsilon: float) -> bool:
        """Say whether the normals or the constants are further apart than `epsilon`."""
        return (
            math.dist(self.normal, other.normal) > epsilon
            or abs(self.constant - other.constant) > epsilon
        )


class Window(NamedTuple):
    """The picture's edges in camera space: one metre ahead, or anywhere if orthographic."""

    left: float
    right: float
    top: float
    bottom: float
    orthographic: bool = False


def frame_shape(aspect: float, sensor_fit: str) -> tuple[float, float]:
    """Return the picture's width and height, as parts of the side that the sensor fits."""
    horizontal = aspect >= 1 if sensor_fit == "AUTO" else sensor_fit == "HORIZONTAL"
    return (1.0, 1 / aspect) if horizontal else (aspect, 1.0)


def window(
    span: float,
    aspect: float,
    sensor_fit: str = "AUTO",
    shift: tuple[float, float] = (0.0, 0.0),
    orthographic: bool = False,
) -> Window:
    """Return the edges of a camera's picture.

    `span` is the sensor's size over the focal length, or the orthographic scale. `aspect` is the
    picture's width over its height, pixel aspect included. `sensor_fit` (AUTO, HORIZONTAL or
    VERTICAL) says which side `span` measures, and `shift` is in units of that side.
    """
    width, height = frame_shape(aspect, sensor_fit)
    x, y = shift
    return Window(
        span * (x - width / 2),
        span * (x + width / 2),
        span * (y + height / 2),
        span * (y - height / 2),
        orthographic,
    )


def _depth_range(near: float, far: float) -> tuple[float, float]:
    """Return `near`, clamped above zero, and `far`. Raise LiminalError unless far is beyond."""
    near = max(near, MIN_NEAR)
    if not near < far < math.inf:
        raise LiminalError(f"Far ({far:g}) must be a finite distance beyond near ({near:g})")
    return near, far


def planes(
    matrix: Sequence[Sequence[float]], window: Window, near: float, far: float, margin: float = 0.0
) -> tuple[Plane, ...]:
    """Return the planes of a view volume in world space, in the order of `FACES`.

    `matrix` is the camera's world matrix, by rows. As when Blender renders, each of its axes is
    brought to unit length: scale changes nothing, while a mirror or a shear does show.
    Each of the four sides is moved outward by `margin`, along its normal.
    Raises LiminalError if far is not beyond near, or if the matrix is flat.
    """
    near, far = _depth_range(near, far)
    x, y, z, eye = zip(*matrix[:3], strict=True)
    x_length, y_length, z_length = math.hypot(*x), math.hypot(*y), math.hypot(*z)
    volume = _dot(x, _cross(y, z))
    if not abs(volume) > 1e-6 * x_length * y_length * z_length:
        raise LiminalError("The scale is zero along an axis, so there is no view")

    # The rows of the inverse matrix, which measure a world offset in camera space.
    across = _scaled(_cross(y, z), x_length / volume)
    up = _scaled(_cross(z, x), y_length / volume)
    back = _scaled(_cross(x, y), z_length / volume)

    def plane(normal: Vec3, offset: float, outward: float = 0.0) -> Plane:
        length = math.hypot(*normal)
        return Plane(_scaled(normal, 1 / length), (offset - _dot(normal, eye)) / length + outward)

    def side(axis: Vec3, sign: float, edge: float) -> Plane:
        if window.orthographic:
            return plane(_scaled(axis, sign), -sign * edge, margin)
        a, b, c = (sign * (axis[i] + edge * back[i]) for i in range(3))
        return plane((a, b, c), 0.0, margin)

    return (
        side(across, 1, window.left),
        side(across, -1, window.right),
        side(up, -1, window.top),
        side(up, 1, window.bottom),
        plane(_scaled(back, -1), -near),
        plane(back, far),
    )


def corners(planes: Sequence[Plane]) -> list[Vec3]:
    """Return the eight points where `planes` meet: round the near face, then round the far one."""
    left, right, top, bottom, near, far = planes
    ring = ((left, bottom), (right, bottom), (right, top), (left, top))
    return [_meet(side, level, end) for end in (near, far) for side, level in ring]


def _meet(a: Plane, b: Plane, c: Plane) -> Vec3:
    bc, ca, ab = _cross(b.normal, c.normal), _cross(c.normal, a.normal), _cross(a.normal, b.normal)
    x, y, z = (a.constant * bc[i] + b.constant * ca[i] + c.constant * ab[i] for i in range(3))
    return _scaled((x, y, z), -1 / _dot(a.normal, bc))


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Sequence[float], b: Sequence[float]) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _scaled(a: Sequence[float], factor: float) -> Vec3:
    return (a[0] * factor, a[1] * factor, a[2] * factor)
