"""Changes several files at once, or none of them."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path


def _make_folders(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folders(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _holds(path: Path, data: bytes | None) -> bool:
    if data is None:
        return not os.path.lexists(path)
    return path.is_file() and path.read_bytes() == data


def apply(directory: Path, files: Mapping[str, bytes | None]) -> None:
    """Give each file its bytes, or delete it for None. Whatever is raised, all stays as it was.

    A file that is right already is not touched, so make has no reason to build it again.
    """
    changes = {name: data for name, data in files.items() if not _holds(directory / name, data)}
    if not changes:
        return
    with ExitStack() as undo:
        _make_folders(directory, undo)
        stage = Path(tempfile.mkdtemp(prefix=".export-", dir=directory))
        undo.callback(shutil.rmtree, stage)
        for number, data in enumerate(changes.values()):
            if data is not None:
                (stage / f"new{number}").write_bytes(data)
        for number, (name, data) in enumerate(changes.items()):
            path = directory / name
            if path.is_dir():
                raise IsADirectoryError(0, "A folder is in the way", str(path))
            if os.path.lexists(path):
                old = path.replace(stage / f"old{number}")
                undo.callback(old.replace, path)
            if data is not None:
                _make_folders(path.parent, undo)
                (stage / f"new{number}").replace(path)
                undo.callback(path.unlink)
        undo.pop_all()
    with suppress(OSError):
        shutil.rmtree(stage)
