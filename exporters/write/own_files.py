"""Reads back the user's part of a project: whether it has code, and what lies in filesystem/."""

import codecs
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from ...addon.problems import LiminalError
from .project import runtime_files

# The digests of each released template, which stays in the projects that were made from it.
_RELEASED = {
    "Makefile": {"fa2216e02642a854"},
    "src/main.c": {"8e73d19e3d4a5357"},
}
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # which file managers leave


def _digest(data: bytes) -> str:
    """An editor, or Git on Windows, may change a file's mark, line ends and blank space."""
    lines = (line.strip() for line in data.removeprefix(codecs.BOM_UTF8).splitlines())
    return hashlib.sha256(b"\n".join(filter(None, lines))).hexdigest()[:16]


def _is_template(name: str, path: Path) -> bool:
    today = runtime_files().get(f"template/{name}")
    if today is None:
        return False
    try:
        return _digest(path.read_bytes()) in {_digest(today), *_RELEASED.get(name, ())}
    except OSError:  # compiling it will say what is wrong
        return False


def _raise(error: OSError) -> None:
    raise error


def _files_in(folder: Path, strict: bool = False) -> Iterator[Path]:
    for parent, _, names in os.walk(folder, onerror=_raise if strict else None, followlinks=True):
        yield from (Path(parent, name) for name in sorted(names) if name not in _LITTER)


def own_code(project: Path) -> str | None:
    """Name a file by which the project differs from the template, so that no player can run it."""
    makefiles = (project / name for name in ("Makefile", "GNUmakefile"))
    for path in (*_files_in(project / "src"), *filter(os.path.exists, makefiles)):
        name = path.relative_to(project).as_posix()
        is_an_editors = path.name.startswith(".") or path.name.endswith("~")
        if not is_an_editors and not _is_template(name, path):
            return name
    return None


def game_files(project: Path) -> dict[str, bytes]:
    """Return all that is in filesystem/, by its paths within that."""
    folder = project / "filesystem"
    try:
        paths = _files_in(folder, strict=True)
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    except OSError as error:
        raise LiminalError(
            f'Cannot read "{error.filename}": {error.strerror}. Mend it, or move it out of '
            "filesystem/."
        ) from None
