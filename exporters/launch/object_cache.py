"""Keeps the compiled runtime between temporary projects, so that each need not build it again."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..write.project import runtime_files
from . import places

_KEPT = 8


def prune(folder: Path) -> None:
    """Of the folders within that are named by a hash, remove all but the most recent few."""
    with suppress(OSError):
        kept = sorted(folder.glob("[0-9a-f]" * 16), key=lambda path: path.stat().st_mtime)
        for old in kept[:-_KEPT]:
            shutil.rmtree(old)


class ObjectCache:
    """The runtime's object files, for one version of it, of the tools and of the settings."""

    def __init__(self, tools: Iterable[Path], settings: Iterable[str]) -> None:
        stamps = [(str(path), path.stat().st_mtime_ns) for path in tools]
        digest = hashlib.sha256(repr((runtime_files(), stamps, list(settings))).encode())
        self._folder = places.cache() / digest.hexdigest()[:16]

    def restore(self, objects: Path) -> None:
        """Copy them to `objects`, where they are newer than any source."""
        with suppress(OSError):
            os.utime(self._folder)
            shutil.copytree(
                self._folder, objects, copy_function=shutil.copyfile, dirs_exist_ok=True
            )

    def keep(self, objects: Path) -> None:
        """A cache that cannot be written only makes the next build slower."""
        if self._folder.exists():
            return
        with suppress(OSError):
            places.cache().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=places.cache(), prefix=".") as stage:
                Path(shutil.copytree(objects, Path(stage) / "objects")).rename(self._folder)
            os.utime(self._folder)
        prune(places.cache())
