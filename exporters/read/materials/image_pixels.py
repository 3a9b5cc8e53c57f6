"""Takes an image's pixels out of Blender, in little memory."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Image

from ...model.pixels import Array, resample
from .scanlines import read_reduced
from .sheet import Sheet

_MOST_SIDE = 2048
_SCALING_ROOM = 8 << 20  # pixels; Blender scales the width first, into a buffer of its own
_FIRST_TILE, _TILES_A_ROW = 1001, 10
_MISSING_TILE = (1, 0, 1, 1)  # as in Blender
_LARGEST = np.finfo(np.float16).max


def read_sheet(name: str, image: Image) -> Sheet | None:
    """Return None if the image cannot be loaded."""
    was_loaded = image.has_data
    if not was_loaded and (streamed := _streamed(image)):
        size, texels = streamed
    elif all(image.size):
        size = image.size[0], image.size[1]
        with _reduced(image, was_loaded) as small:
            texels = _texels(small)
    else:
        return None
    space = image.colorspace_settings
    return Sheet(name, size, texels, not (space.is_data or space.name.startswith("Linear")))


def read_file(name: str, path: Path, like: Image | None) -> Sheet | None:
    """Read a file with the settings of `like`, and add nothing to the open .blend."""
    with bpy.data.temp_data() as scratch:
        try:
            image = scratch.images.load(str(path))
        except RuntimeError:
            return None
        if like:
            image.alpha_mode = like.alpha_mode
            image.colorspace_settings.is_data = like.colorspace_settings.is_data
            if like.source == "TILED" and like.colorspace_settings.name:
                image.colorspace_settings.name = like.colorspace_settings.name
        return read_sheet(name, image)


def linear_pixels(image: Image) -> Array:
    """Return the RGBA of an image that can be loaded, in rows from the top."""
    sheet = read_sheet(image.name, image)
    assert sheet
    return sheet.linear(sheet.texels)


@contextmanager
def _unpacked(packed: Any) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "image")
        path.write_bytes(packed.data)
        yield path


def _streamed(image: Image) -> tuple[tuple[int, int], Array] | None:
    if image.source != "FILE" or image.alpha_mode not in {"STRAIGHT", "CHANNEL_PACKED"}:
        return None
    if image.packed_file:
        with _unpacked(image.packed_file) as path:
            return read_reduced(path, _MOST_SIDE)
    return read_reduced(Path(bpy.path.abspath(image.filepath, library=image.library)), _MOST_SIDE)


@contextmanager
def _reduced(image: Image, was_loaded: bool) -> Iterator[Image]:
    """Blender hands out pixels only all at once, as floats, so it first scales a large image down.

    Paint that is not saved is in no copy, and has to be read as it is.
    """
    width, height = image.size
    if width * height <= _MOST_SIDE**2 or image.is_dirty:
        yield image
        return
    small = image.copy() if was_loaded else image
    try:
        small.scale(min(width, _MOST_SIDE, _SCALING_ROOM // height), min(height, _MOST_SIDE))
    except RuntimeError:  # its file has gone since it was loaded
        yield image
    else:
        yield small
    finally:
        if was_loaded:
            bpy.data.images.remove(small)
        else:
            image.buffers_free()


def _texels(image: Image) -> Array:
    """Blender keeps floats linear and premultiplied, and bytes as the file has them."""
    width, height = image.size
    flat = np.empty(width * height * image.channels, np.float32)
    image.pixels.foreach_get(flat)
    down, across = (max(side // _MOST_SIDE, 1) for side in (height, width))
    rgba = flat.reshape(height, width, -1)[::-down, ::across]
    if rgba.shape[2] < 4:
        color = np.broadcast_to(rgba, (*rgba.shape[:2], 3))
        rgba = np.dstack([color, np.ones_like(color[..., 0])])
    if image.alpha_mode == "NONE":
        rgba[..., 3] = 1
    if not image.is_float:
        rgba *= 255
        return np.rint(rgba, out=rgba).astype(np.uint8)
    np.nan_to_num(rgba, copy=False, posinf=1, neginf=0)
    alpha = rgba[..., 3:]
    if image.alpha_mode in ("STRAIGHT", "PREMUL") and not image.colorspace_settings.is_data:
        np.divide(rgba[..., :3], alpha, out=rgba[..., :3], where=alpha > 2.0**-16)
    np.clip(alpha, 0, 1, out=alpha)
    return rgba.clip(-_LARGEST, _LARGEST, out=rgba).astype(np.float16)


def tile_path(pattern: str, number: int) -> str:
    row, column = divmod(number - _FIRST_TILE, _TILES_A_ROW)
    return pattern.replace("<UDIM>", str(number)).replace("<UVTILE>", f"u{column + 1}_v{row + 1}")


def read_held_tile(image: Image, number: int) -> Sheet | None:
    """Return a UDIM tile that is packed or generated. Python sees the pixels of only the first."""
    for packed in image.packed_files:
        if packed.tile_number == number:
            with _unpacked(packed.packed_file) as path:
                return read_file(image.name, path, image)
    tile = image.tiles.get(number)
    if not getattr(tile, "is_generated_tile", not image.filepath_raw):  # which 4.2 lacks
        return None
    with bpy.data.temp_data() as scratch:
        twin = scratch.images.new("Tile", *tile.size, alpha=True)
        twin.use_generated_float = tile.use_generated_float
        twin.generated_type, twin.generated_color = tile.generated_type, tile.generated_color
        return read_sheet(image.name, twin)


def join_tiles(name: str, tiles: dict[int, Sheet]) -> Sheet:
    """Lay UDIM tiles side by side, by their numbers."""
    places = np.array([divmod(number - _FIRST_TILE, _TILES_A_ROW)[::-1] for number in tiles])
    counts = places.max(axis=0) + 1
    largest = np.max([tile.size for tile in tiles.values()], axis=0)
    width, height = np.minimum(largest, _MOST_SIDE // counts).tolist()
    texels = np.full((counts[1], height, counts[0], width, 4), _MISSING_TILE, np.float16)
    for (column, row), tile in zip(places, tiles.values(), strict=True):
        texels[-1 - row, :, column] = resample(tile.linear(tile.texels), width, height, False)
    size, span = tuple((largest * counts).tolist()), tuple(counts.tolist())
    return Sheet(name, size, texels.reshape(counts[1] * height, -1, 4), tiles=span)
