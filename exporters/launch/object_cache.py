"""Keeps the compiled runtime between temporary projects, so that each need not build it again."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..write.project import runtime_files

_KEPT = 8  # builds, of which the longest unused go


def _cache() -> Path:
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or usual).expanduser() / "liminal64"


class ObjectCache:
    """The runtime's object files, for one version of it, of the tools and of the settings."""

    def __init__(self, tools: Iterable[Path], settings: Iterable[str]) -> None:
        stamps = [(str(path), path.stat().st_mtime_ns) for path in tools]
        digest = hashlib.sha256(repr((runtime_files(), stamps, list(settings))).encode())
        self._folder = _cache() / digest.hexdigest()[:16]

    def restore(self, objects: Path) -> None:
        """Copy them to `objects`, where they are newer than any source."""
        with suppress(OSError):
            os.utime(self._folder)
            shutil.copytree(self._folder, objects, copy_function=shutil.copyfile)

    def keep(self, objects: Path) -> None:
        """A cache that cannot be written only makes the next build slower."""
        if self._folder.exists():
            return
        with suppress(OSError):
            _cache().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=_cache(), prefix=".") as stage:
                Path(shutil.copytree(objects, Path(stage) / "objects")).rename(self._folder)
            os.utime(self._folder)
            builds = sorted(_cache().glob("[0-9a-f]" * 16), key=lambda path: path.stat().st_mtime)
            for old in builds[:-_KEPT]:
                shutil.rmtree(old)
