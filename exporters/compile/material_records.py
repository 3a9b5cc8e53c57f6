"""The material and texture records of scene.l64. runtime/core/format_material.h is their twin."""

import numpy as np

from .records import U32

LIT, CULL_BACK, CULL_FRONT, TWO_CYCLES, NEAREST, CLIP, BLEND, FOG, DECAL, SPHERE_MAP = (
    1 << bit for bit in range(10)
)
SPHERE_MAP_SPAN = 64

TILE = np.dtype(
    [
        ("texture", U32),
        ("mirror", U32, 2),
        ("clamp", U32, 2),
        ("shift", ">i4", 2),
        ("offset", ">f4", 2),
    ]
)
MATERIAL = np.dtype(
    [
        ("flags", U32),
        ("color", U32, 2),
        ("alpha", U32, 2),
        ("primitive", U32),
        ("environment", U32),
        ("alpha_threshold", U32),
        ("fraction", U32),
        ("tiles", TILE, 2),
    ]
)
TEXTURE = np.dtype(
    [(name, U32) for name in ("format", "width", "height", "texels", "palette", "colors")]
)
