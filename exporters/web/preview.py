"""The page that Run opens, which follows later exports. web/page/preview.js is the other end."""

import os
import time
import uuid
from collections.abc import Mapping
from pathlib import Path

from ...addon.problems import LiminalError
from ..write import transaction
from .page import page

_PAGE = "index.html"
_LATEST = "latest.js"
_PATIENCE = 0.25  # seconds, in which a tab that is in sight reads _LATEST three times


def _is_read_soon(path: Path) -> bool:
    """Systems that skip most updates of the access time still make one that is long overdue."""
    os.utime(path, ns=(0, path.stat().st_mtime_ns))
    deadline = time.monotonic() + _PATIENCE
    while not path.stat().st_atime_ns and time.monotonic() < deadline:
        time.sleep(0.005)
    return path.stat().st_atime_ns != 0


def _is_watched(path: Path) -> bool:
    """One reading might be a virus scanner's. A disk that keeps no access times shows none."""
    return path.exists() and _is_read_soon(path) and _is_read_soon(path)


def publish(
    folder: Path, wasm: bytes, title: str, files: Mapping[str, bytes], keep_place: bool = True
) -> Path | None:
    """Write the page to `folder`. Return it if it must be opened, or None if a tab will load it.

    With `keep_place`, the player goes on from where it is in a tab that shows the same folder.
    """
    stamp = uuid.uuid4().hex
    text = page(wasm, title, files, preview={"stamp": stamp, "keepsPlace": keep_place})
    try:
        is_watched = _is_watched(folder / _LATEST)
        # The page comes first, since a tab loads it as soon as the stamp changes.
        transaction.apply(folder, {_PAGE: text, _LATEST: f'latestExport = "{stamp}";\n'.encode()})
    except OSError as error:
        raise LiminalError(f'Cannot write the game to "{folder}": {error.strerror}.') from None
    return None if is_watched else folder / _PAGE
