"""Copies one property of every item of a Blender collection into numpy."""

from typing import Any

import numpy as np

from ..model.scene import Array


def floats(items: Any, name: str, width: int) -> Array:
    return _read(items, name, np.float32, width).reshape(-1, width)


def integers(items: Any, name: str, width: int = 1) -> Array:
    """One integer for each item gives a flat array."""
    values = _read(items, name, np.int32, width)
    return values.reshape(-1, width) if width > 1 else values


def _read(items: Any, name: str, dtype: type, width: int) -> Array:
    values: Array = np.empty(len(items) * width, dtype)
    items.foreach_get(name, values)
    return values
