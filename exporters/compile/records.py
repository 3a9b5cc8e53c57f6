"""The records of scene.l64, as numpy types. runtime/core/format.h declares the same in C."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

NONE = 0xFFFFFFFF
"""In place of an index: nothing."""

U32, F32, U16, S16 = ">u4", ">f4", ">u2", ">i2"

SMALLEST_FLOAT, LARGEST_FLOAT = 2.0**-40, 2.0**24
"""The runtime refuses floats outside this range, other than zero."""


def storable(values: ArrayLike) -> NDArray[np.float32]:
    """Return the nearest floats that the runtime accepts."""
    floats = np.nan_to_num(np.asarray(values, float)).clip(1 - LARGEST_FLOAT, LARGEST_FLOAT - 1)
    return np.where(np.abs(floats) < SMALLEST_FLOAT, 0, floats).astype(np.float32)


def _words(*names: str) -> list[tuple[str, str]]:
    return [(name, U32) for name in names]


def _floats(*names: str) -> list[tuple[str, str]]:
    return [(name, F32) for name in names]


SCENE = np.dtype(
    _words("title", "flags", "camera", "background", "ambient")
    + _words("spare_objects", "spare_constraints", "portal_depth", "portal_views", "portal_color")
    + _floats("frames_per_second", "frame_count", "fog_start", "history")
)
OBJECT = np.dtype(
    [
        *_words("name", "flags", "parent", "mesh", "light", "camera"),
        *((name, U32, 2) for name in ("tags", "properties", "constraints", "tracks")),
        ("placement", F32, 13),
    ]
)
PROPERTY = np.dtype([*_words("name", "type"), ("integer", ">i4"), ("vector", F32, 3)])
CONSTRAINT = np.dtype([*_words("type", "channels", "target"), ("offset", F32, 10)])
CAMERA = np.dtype([("orthographic", U32), ("frame", F32, 6)])
LIGHT = np.dtype([("color", U32), ("radius", F32)])
TRACK = np.dtype(_words("channel", "first_float", "key_count"))
CUT = np.dtype([("camera", U32), ("frame", F32)])
MESH = np.dtype([("batches", U32, 2), ("origin", F32, 3), ("step", F32, 3), ("radius", F32)])
BATCH = np.dtype(
    [
        ("material", U32),
        ("pairs", U32, 2),
        ("indices", U32, 2),
        ("center", F32, 3),
        ("half", F32, 3),
    ]
)
PORTAL = np.dtype(_words("object", "partner", "flags") + _floats("width", "height", "time_offset"))
PAIR = np.dtype(
    [
        ("placed", [("position", S16, 3), ("normal", U16)], 2),
        ("color", U32, 2),
        ("texel", S16, (2, 2)),
    ]
)
"""Two vertices, as Tiny3D reads them."""
