"""Reads images, and finds those whose path went stale on the way from another computer."""

import contextlib
import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image

from ...model.pixels import MAX_SIDE, Array, resample, resize, srgb_to_linear

_BYTE_TO_LINEAR = srgb_to_linear(np.arange(256) / 255).astype(np.float32)
_SAMPLES_A_SIDE = 2048  # which is plenty for an average
_FOLDERS_SEARCHED = 200  # the file may lie in a home folder
_FOLDERS_ABOVE = 2


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    size: tuple[int, int]
    """Of the image in Blender. The arrays are reduced to what the console could use."""
    color: Array
    """Linear RGB, for a material that ignores alpha."""
    cutout: Array
    """Linear RGBA, reduced with regard to alpha."""


class ImageReader:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._pictures: dict[Image | str, Picture | None] = {}
        self._listings: dict[Path, list[Path]] = {}

    def read(self, image: Image | str) -> Picture | None:
        """Return an image, given as such or by its name, or None if it cannot be found."""
        if image not in self._pictures:
            self._pictures[image] = self._read(image)
        return self._pictures[image]

    def open(self, name: str) -> None:
        """Add the image to the Blender file, if it is not there and can be found."""
        if _named(name) is None and (path := self._search(self._folder, name)):
            with contextlib.suppress(RuntimeError):
                bpy.data.images.load(str(path)).name = name

    def _read(self, image: Image | str) -> Picture | None:
        if isinstance(image, str):
            if named := _named(image):
                return self.read(named)
            return self._load(image, self._search(self._folder, image), None)
        if all(image.size):
            return _picture(image.name, image)
        folders = [self._folder]
        if origin := image.library or image.library_weak_reference:  # linked, or appended
            folders.insert(0, Path(os.path.normpath(bpy.path.abspath(origin.filepath))).parent)
        paths = (self._search(f, name) for f in folders for name in (image.filepath, image.name))
        return self._load(image.name, next(filter(None, paths), None), image)

    def _load(self, name: str, path: Path | None, like: Image | None) -> Picture | None:
        if path is None:
            return None
        with bpy.data.temp_data() as scratch:
            try:
                image = scratch.images.load(str(path))
            except RuntimeError:
                return None
            if like:
                image.alpha_mode = like.alpha_mode
                image.colorspace_settings.is_data = like.colorspace_settings.is_data
            return _picture(name, image) if all(image.size) else None

    def _search(self, folder: Path | None, stored: str) -> Path | None:
        """Try the path, then the file below `folder` that ends most like it, in any letter case.

        Last, try the path's end in the folders above, as for a project that has moved as a whole.
        """
        parts = [part for part in re.split(r"[/\\]", stored.casefold()) if part not in ("", ".")]
        if folder is None or not parts:
            return None
        parts[-1] = re.sub(r"\.\d{3}$", "", parts[-1])  # as in "wall.png.001"
        if path := _follow(folder, parts):
            return path
        if folder not in self._listings:
            self._listings[folder] = _list(folder)
        named = (path for path in self._listings[folder] if path.name.casefold() == parts[-1])
        best = max(named, key=lambda path: (_likeness(path, parts), -len(path.parts)), default=None)
        ends = [parts[start:] for start in range(len(parts)) if ".." not in parts[start:]]
        above = (_follow(parent, end) for parent in folder.parents[:_FOLDERS_ABOVE] for end in ends)
        return best or next(filter(None, above), None)


def _named(name: str) -> Image | None:
    """glTF's exporter drops the extension from an image's name."""
    stem = re.sub(r"\.[a-zA-Z]+(\.\d{3})?$", "", name)
    return bpy.data.images.get(name) or bpy.data.images.get(stem)


def _follow(path: Path, parts: list[str]) -> Path | None:
    try:
        for part in parts:
            if part == "..":
                path = path.parent
            else:
                path = min(each for each in path.iterdir() if each.name.casefold() == part)
    except (OSError, ValueError):
        return None
    return path if path.is_file() else None


def _list(folder: Path) -> list[Path]:
    files: list[Path] = []
    for root, folders, names in itertools.islice(os.walk(folder), _FOLDERS_SEARCHED):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += (Path(root, name) for name in sorted(names))
    return files


def _likeness(path: Path, parts: list[str]) -> int:
    pairs = zip(reversed(path.parts), reversed(parts), strict=False)
    return len(list(itertools.takewhile(lambda pair: pair[0].casefold() == pair[1], pairs)))


def _picture(name: str, image: Image) -> Picture:
    width, height = image.size
    rgba = linear_pixels(image)
    size = min(width, MAX_SIDE), min(height, MAX_SIDE)
    plain = resample(rgba, *size)
    cutout = plain if rgba[..., 3].min() >= 1 else resize(rgba, *size)
    return Picture(name, (width, height), plain[..., :3], cutout)


def linear_pixels(image: Image) -> Array:
    """Blender keeps floats linear and premultiplied, and bytes as the file has them."""
    width, height = image.size
    flat = np.empty(width * height * image.channels, np.float32)
    image.pixels.foreach_get(flat)
    down, across = (max(side // _SAMPLES_A_SIDE, 1) for side in (height, width))
    rgba = flat.reshape(height, width, -1)[::-down, ::across]
    if rgba.shape[2] < 4:
        color = np.broadcast_to(rgba, (*rgba.shape[:2], 3))
        rgba = np.dstack([color, np.ones_like(color[..., 0])])
    space = image.colorspace_settings
    if image.is_float:
        np.nan_to_num(rgba, copy=False, posinf=1, neginf=0)
        alpha = rgba[..., 3:]
        if image.alpha_mode in ("STRAIGHT", "PREMUL") and not space.is_data:
            np.divide(rgba[..., :3], alpha, out=rgba[..., :3], where=alpha > 2.0**-16)
        np.clip(alpha, 0, 1, out=alpha)
    elif not (space.is_data or space.name.startswith("Linear")):
        for channel in range(3):
            levels = rgba[..., channel]
            levels[:] = _BYTE_TO_LINEAR[(levels * 255 + 0.5).astype(np.uint8)]
    if image.alpha_mode == "NONE":
        rgba[..., 3] = 1
    return rgba
