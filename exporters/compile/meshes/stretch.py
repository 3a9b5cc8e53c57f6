"""The console lights vertices as stored, so a mesh is stored as its users stretch it."""

from collections.abc import Iterator, Sequence

import numpy as np

from ....addon.problems import Problem
from ...model.scene import Array, Object
from .soup import NORMAL, POSITION, Soup

_EVEN = 0.1  # a stretch or a shear that cannot show in the light
_WRONG = 0.3  # of a lamp's light, on average over the surface
_SAMPLES = 256  # triangles


def proportions_of(users: Sequence[Object]) -> tuple[Array, float]:
    """Return how the users stretch each axis, as parts of the most, and that most."""
    each = [np.linalg.norm(user.world[:3, :3], axis=0) for user in users]
    scales = np.median(each, axis=0) if len(each) > 1 else each[0]
    if not scales.all():
        return np.ones(3), float(scales.max())
    return (scales / scales.max()).round(4).clip(1e-4), float(scales.max())


def _unit(vectors: Array, axis: int) -> Array:
    return vectors / np.linalg.norm(vectors, axis=axis, keepdims=True).clip(1e-20)


def problems(soup: Soup, users: Sequence[Object], proportions: Array) -> Iterator[Problem]:
    """Name the users whose shape is so unlike the stored one that they are lit wrongly."""
    shapes = np.array([user.world[:3, :3] for user in users]) / proportions
    squares = shapes.transpose(0, 2, 1) @ shapes
    sizes = squares.max(axis=(1, 2), keepdims=True)
    uneven = (np.abs(squares - sizes * np.identity(3)) > _EVEN * sizes).any(axis=(1, 2))
    if not uneven.any():
        return
    corners = soup.corners[:: len(soup) // _SAMPLES + 1]
    a, b, c = (corners[..., POSITION] * proportions).transpose(1, 0, 2)
    faces, stored = np.cross(b - a, c - a).T, _unit(corners[:, 0, NORMAL] / proportions, 1).T
    shapes = shapes[uneven]
    x, y, z = shapes.transpose(2, 0, 1)
    cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=2)
    true = _unit(cofactors @ stored, 1) * np.sign(np.linalg.det(shapes))[:, None, None]
    errors = np.linalg.norm(_unit(shapes, 1) @ stored - true, axis=1)
    areas = np.linalg.norm(cofactors @ faces, axis=1)
    wrong = (errors * areas).sum(axis=1) > _WRONG * areas.sum(axis=1)
    for name in dict.fromkeys(users[i].selectable_name for i in np.flatnonzero(uneven)[wrong]):
        message = (
            f'"{name}" is sheared, or stretched unlike the other users of its mesh, so light falls '
            "on it at the wrong angle. Give it a mesh of its own, and apply its parents' scale."
        )
        yield Problem("NOTE", message, name)
