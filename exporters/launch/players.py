"""The runtime, built beforehand with the template's code. `make dist` puts these into the zip."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..write.project import RUNTIME, runtime_files
from .tools import Target

FOLDER = RUNTIME.with_name("players")
_FILES = {"ares": ("n64", "z64"), "web": ("web", "wasm")}
_SOURCES = (".c", ".h", ".S", ".mk", "Makefile")


@cache
def _sources_hash() -> str:
    sources = [item for item in runtime_files().items() if item[0].endswith(_SOURCES)]
    digest = hashlib.sha256()
    for name, data in sources:
        digest.update(b"%s %d %s" % (name.encode(), len(data), data))
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Player:
    program: Path
    """Its name has the hash of the sources, so that one built from any others is not found."""
    notices: Path
    """The licences of all that is linked into it."""


def place(target: Target) -> Player:
    """Return where the player for this runtime belongs, whether or not it is there."""
    name, suffix = _FILES[target]
    return Player(FOLDER / f"{name}-{_sources_hash()}.{suffix}", FOLDER / f"{name}-notices.txt")


def find(target: Target) -> Player | None:
    return place(target) if target in _FILES and place(target).program.is_file() else None


def has_stale(target: Target) -> bool:
    return not find(target) and any(FOLDER.glob("{}-*.{}".format(*_FILES[target])))
