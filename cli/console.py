"""Keeps Blender's chatter out of the command's output."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

_STDOUT = 1


def _flush() -> None:
    sys.stdout.flush()
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)


def discard_output() -> None:
    """Send all that C or Python prints from now on nowhere."""
    _flush()
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STDOUT)


@contextmanager
def blender_silenced() -> Iterator[TextIO]:
    """Discard all that C or Python prints, and yield the real standard output."""
    with os.fdopen(
        os.dup(_STDOUT), "w", buffering=1, encoding=sys.stdout.encoding, errors="backslashreplace"
    ) as out:
        discard_output()
        try:
            yield out
        finally:
            _flush()
            os.dup2(out.fileno(), _STDOUT)
