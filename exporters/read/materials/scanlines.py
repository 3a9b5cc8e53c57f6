"""Reads a very large image's file a few rows at a time, where Blender would load all of it.

This takes OpenImageIO, which Blender's own builds have and some others lack.
"""

import importlib
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...model.pixels import Array

_ROWS_AT_ONCE = 64
_TO_RGBA = {1: [0, 0, 0], 2: [0, 0, 0, 1], 3: [0, 1, 2], 4: [0, 1, 2, 3]}
_FORMATS = ("png", "jpeg", "tiff", "targa", "bmp")


@cache
def _library() -> Any:
    if hasattr(bpy.utils, "expose_bundled_modules"):  # which the bpy module hides
        bpy.utils.expose_bundled_modules()
    try:
        return importlib.import_module("OpenImageIO")
    except ImportError:
        return None


def read_reduced(path: Path, side: int) -> tuple[tuple[int, int], Array] | None:
    """Return the file's size, and its RGBA bytes at about `side` a side.

    Returns None for a file that is not over twice that size, or is better left to Blender.
    """
    library = _library()
    if library is None:
        return None
    settings = library.ImageSpec()
    settings["oiio:UnassociatedAlpha"] = 1
    file = library.ImageInput.open(str(path), settings)
    if file is None:
        library.geterror()  # or it is printed at exit
        return None
    try:
        spec = file.spec()
        is_plain = file.format_name() in _FORMATS and str(spec.format) in {"uint8", "uint16"}
        is_plain = is_plain and spec.nchannels in _TO_RGBA and not spec.tile_width
        if not is_plain or spec.width * spec.height <= (2 * side) ** 2:
            return None
        texels = _rows(file, max(spec.height // side, 1), max(spec.width // side, 1))
        return None if texels is None else ((spec.width, spec.height), texels)
    finally:
        file.close()


def _rows(file: Any, down: int, across: int) -> Array | None:
    spec, parts = file.spec(), []
    for start in range(0, spec.height, _ROWS_AT_ONCE * down):
        end = min(start + _ROWS_AT_ONCE * down, spec.height)
        rows = file.read_scanlines(0, 0, start, end, 0, 0, spec.nchannels, "uint8")
        if rows is None:
            return None
        parts.append(rows[::down, ::across][..., _TO_RGBA[spec.nchannels]])
    texels = np.concatenate(parts)
    return texels if texels.shape[2] == 4 else np.insert(texels, 3, 255, axis=2)
