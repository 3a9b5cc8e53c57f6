"""A camera and a light for scenes that have none."""

import numpy as np

from .scene import Array, Camera, Light, Object, Vector

AMBIENT = 0.12
"""The least light that reaches every surface, where the sun is a stand-in."""

_HALF_HEIGHT = 0.45  # of the picture at unit distance
_PLAYERS_HALF_HEIGHT = 0.6


def _facing_away_from(direction: Vector, position: Array) -> Array:
    """Return an upright matrix whose -Z looks against `direction`."""
    z = np.array(direction) / np.linalg.norm(direction)
    x = np.cross((0, 0, 1), z)
    x /= np.linalg.norm(x)
    matrix = np.identity(4)
    matrix[:3] = np.column_stack([x, np.cross(z, x), z, position])
    return matrix


def _bounding_sphere(objects: list[Object]) -> tuple[Array, float]:
    corners = [obj.corners() for obj in objects if obj.mesh and not obj.hidden]
    points = np.concatenate(corners) if corners else np.zeros((1, 3))
    low, high = points.min(axis=0), points.max(axis=0)
    return (low + high) / 2, float(np.linalg.norm(high - low) / 2) or 1.0


def camera(objects: list[Object], for_player: bool) -> Object:
    """Return a camera that has all of `objects` in view. A player borrows only its lens."""
    center, radius = _bounding_sphere(objects)
    half = _PLAYERS_HALF_HEIGHT if for_player else _HALF_HEIGHT
    distance = radius * np.hypot(1, 1 / half)
    matrix = _facing_away_from((1.0, -1.6, 1.2), center)
    matrix[:3, 3] += matrix[:3, 2] * distance
    clip = (0.1, max(200.0, 2 * radius)) if for_player else (radius / 100, distance + 2 * radius)
    lens = Camera((-half * 4 / 3, half * 4 / 3, -half, half, *clip))
    return Object("(camera)", matrix, matrix, is_stand_in=True, camera=lens)


def sun() -> Object:
    matrix = _facing_away_from((0.35, -0.6, 1.0), np.zeros(3))
    return Object("(sun)", matrix, matrix, is_stand_in=True, light=Light((0.85,) * 3, True))
