"""The mathematics of a portal pair. Matrices are 4x4 and act on column vectors."""

import numpy as np
from numpy.typing import ArrayLike

_SCALE_TOLERANCE = 1e-3


def scale_fault(matrix: ArrayLike) -> str | None:
    """Say why `matrix` cannot place a portal: ZERO, NEGATIVE or UNEVEN."""
    axes = np.array(matrix)[:3, :3]
    products = axes.T @ axes
    if products.diagonal().min() < 1e-12:
        return "ZERO"
    if np.linalg.det(axes) < 0:
        return "NEGATIVE"
    if np.abs(products / products[0, 0] - np.eye(3)).max() > 2 * _SCALE_TOLERANCE:
        return "UNEVEN"
    return None
