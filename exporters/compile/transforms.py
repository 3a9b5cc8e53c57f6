"""Matrices as the scene file stores them. Every function takes a stack of them."""

import numpy as np

from ..model.scene import Array

POSITION, ROTATION, SCALE, SHEAR = slice(0, 3), slice(3, 7), slice(7, 10), slice(10, 13)
"""The parts of a placement. The rotation is a quaternion, w first."""


def _quaternions(rotations: Array) -> Array:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = rotations.transpose(1, 2, 0)
    # Each row is the quaternion times one of its own components. The longest is the most exact.
    rows = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    ).transpose(2, 0, 1)
    best = rows[np.arange(len(rows)), rows.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return best / np.linalg.norm(best, axis=1, keepdims=True)


def placements(matrices: Array) -> Array:
    """Split 4x4 matrices into position, rotation, scale and shear, with nothing left over."""
    axes = matrices[:, :3, :3].astype(float)
    # An axis of no length must not take a direction that a later one needs.
    filled = axes.copy()
    for axis in range(3):
        flat = ~filled[:, :, axis].any(axis=1)
        a, b = filled[flat, :, axis - 2], filled[flat, :, axis - 1]
        across, beside = np.cross(a, b), np.cross(a + b, np.identity(3)[abs(a + b).argmin(axis=1)])
        filled[flat, :, axis] = np.where(across.any(axis=1, keepdims=True), across, beside)
    rotations, triangles = np.linalg.qr(filled)
    rotations *= np.where(triangles.diagonal(axis1=1, axis2=2) < 0, -1, 1)[:, None]
    rotations *= np.sign(np.linalg.det(rotations))[:, None, None]
    rest = rotations.transpose(0, 2, 1) @ axes
    scales = rest.diagonal(axis1=1, axis2=2)
    slants, bases = rest[:, (0, 0, 1), (1, 2, 2)], scales[:, (0, 0, 1)]
    shears = np.divide(slants, bases, out=np.zeros_like(slants), where=np.abs(bases) > 1e-9)
    shears[np.abs(shears) < 1e-6] = 0
    return np.hstack([matrices[:, :3, 3], _quaternions(rotations), scales, shears])
