"""Reads images, and finds those whose path went stale on the way from another computer."""

import contextlib
import itertools
import os
import re
from pathlib import Path

import bpy
from bpy.types import Image

from .image_pixels import join_tiles, read_file, read_held_tile, read_sheet, tile_path
from .sequences import numbered
from .sheet import Sheet

_FOLDERS_SEARCHED = 200  # the file may lie in a home folder
_FOLDERS_ABOVE = 2


class ImageReader:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._sheets: dict[tuple[Image | str, int | None], Sheet | None] = {}
        self.numbers: dict[Image | str, int] = {}
        """The file that each image sequence is to show."""
        self._listings: dict[Path, list[Path]] = {}

    def read(self, image: Image | str) -> Sheet | None:
        """Return an image, given as such or by its name, or None if it cannot be found."""
        key = image, self.numbers.get(image)
        if key not in self._sheets:
            self._sheets[key] = self._read(image)
        return self._sheets[key]

    def open(self, name: str) -> None:
        """Add the image to the Blender file, if it is not there and can be found."""
        if _named(name) is None and (path := self._search(self._folder, name)):
            with contextlib.suppress(RuntimeError):
                bpy.data.images.load(str(path)).name = name

    def _read(self, image: Image | str) -> Sheet | None:
        if isinstance(image, str):
            if named := _named(image):
                return self.read(named)
            path = self._search(self._folder, image)
            return read_file(image, path, None) if path else None
        if image in self.numbers:
            stored = numbered(image.filepath_raw, self.numbers[image])
            path = Path(bpy.path.abspath(stored, library=image.library))
            return read_file(image.name, path, image) or self._seek(image, stored)
        if image.source == "TILED":
            tiles = {tile.number: self._read_tile(image, tile.number) for tile in image.tiles}
            found = {number: sheet for number, sheet in tiles.items() if sheet}
            return join_tiles(image.name, found) if len(found) == len(tiles) else None
        return read_sheet(image.name, image) or self._seek(image, image.filepath, image.name)

    def _read_tile(self, image: Image, number: int) -> Sheet | None:
        stored = tile_path(image.filepath_raw, number)
        path = Path(bpy.path.abspath(stored, library=image.library))
        own = read_held_tile(image, number) or read_file(image.name, path, image)
        return own or self._seek(image, stored)

    def _seek(self, image: Image, *names: str) -> Sheet | None:
        folders = [self._folder]
        if origin := image.library or image.library_weak_reference:  # linked, or appended
            folders.insert(0, Path(os.path.normpath(bpy.path.abspath(origin.filepath))).parent)
        paths = (self._search(folder, name) for folder in folders for name in names)
        path = next(filter(None, paths), None)
        return read_file(image.name, path, image) if path else None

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
