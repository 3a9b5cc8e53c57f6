"""Changes several files at once, or none of them."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

_STAGE = ".export-"


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _make_folders(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir() and folder != folder.parent:
        _make_folders(folder.parent, undo)
        undo.callback(_remove_if_empty, folder)
        folder.mkdir(exist_ok=True)


def _holds(path: Path, data: bytes | None) -> bool:
    if data is None:
        return not os.path.lexists(path)
    with suppress(OSError), path.open("rb", buffering=0) as file:
        return file.read() == data
    return False


def _move(source: Path, target: Path) -> None:
    """Make `target` what `source` is, in one step. That may be nothing."""
    if os.path.lexists(source):
        source.replace(target)
    else:
        target.unlink(missing_ok=True)


def _clear_stages(directory: Path) -> None:
    """Remove what a killed export left, and nothing that only has a like name."""
    for stage in directory.glob(_STAGE + "?" * 8):
        with suppress(OSError):
            if all(re.fullmatch(r"(old|new)\d+", path.name) for path in stage.iterdir()):
                shutil.rmtree(stage)


def apply(directory: Path, files: Mapping[str, bytes | None]) -> None:
    """Give each file its bytes, or delete it for None. Whatever is raised, all stays as it was.

    Files change in order, each in one step, so even a crash leaves none of them half written. One
    that is right already is not touched, so make has no reason to build it again. A folder goes
    with its last file.
    """
    _clear_stages(directory)
    changes = {name: data for name, data in files.items() if not _holds(directory / name, data)}
    if not changes:
        return
    with ExitStack() as undo:
        _make_folders(directory, undo)
        stage = Path(tempfile.mkdtemp(prefix=_STAGE, dir=directory))
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        for number, (name, data) in enumerate(changes.items()):
            path = directory / name
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, f"{name} is a folder")
            if os.path.lexists(path):
                shutil.copy2(path, stage / f"old{number}", follow_symlinks=False)
            if data is not None:
                _make_folders(path.parent, undo)
                (stage / f"new{number}").write_bytes(data)
        for number, name in enumerate(changes):
            undo.callback(_move, stage / f"old{number}", directory / name)
            _move(stage / f"new{number}", directory / name)
        undo.pop_all()
    for name in (name for name, data in changes.items() if data is None):
        for folder in Path(name).parents[:-1]:
            _remove_if_empty(directory / folder)
    shutil.rmtree(stage, ignore_errors=True)
