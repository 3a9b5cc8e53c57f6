"""A program that runs in the background, with all that it starts.

It prints into a temporary file. A pipe would stall it while Blender is busy, and on Windows takes
a thread to read, which Blender does not support.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import IO, Any

from ...addon.problems import LiminalError

_PATIENCE = 3.0  # seconds that a program gets to end by itself
_PAUSE = 0.003  # seconds between looks at its output


def _own_group() -> dict[str, Any]:
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def _sharing(path: str, flags: int) -> int:
    """Windows opens a file that is deleted on closing only for those who ask for the same."""
    return os.open(path, flags | getattr(os, "O_TEMPORARY", 0))


def _start(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str], output: IO[bytes]
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            **_own_group(),
        )
    except OSError as error:
        raise LiminalError(f'Cannot start "{command[0]}": {error.strerror}.') from None


class Process:
    """No shell is involved, so every word of the command stays as it is."""

    def __init__(
        self, command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
    ) -> None:
        with tempfile.NamedTemporaryFile("ab", prefix="liminal64-") as output:
            self._popen = _start(command, folder, environment, output)
            self._output = open(output.name, "rb", opener=_sharing)  # noqa: SIM115
        self._unfinished = b""
        self.status: int | None = None
        """The exit status, once the last line has been read."""

    def read_line(self, timeout: float | None) -> str | None:
        """Return the next line of output. None means that the time is up, or the program over."""
        start = time.monotonic()
        while not self._output.closed:
            status = self._popen.poll()  # before reading, so that no last words are missed
            line = self._unfinished + self._output.readline()
            if line.endswith(b"\n") or (line and status is not None):
                self._unfinished = b""
                return line.decode(errors="replace").rstrip("\r\n")
            self._unfinished = line
            if status is not None:
                self.status = status
                self._output.close()
            elif timeout is not None and time.monotonic() - start >= timeout:
                break
            else:
                time.sleep(_PAUSE)
        return None

    def stop(self) -> None:
        """End the program. What it has printed and nobody has read is lost."""
        self._output.close()
        if self._popen.poll() is not None:
            return
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self._popen.pid)], capture_output=True
            )
        else:
            for request in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError):
                    os.killpg(self._popen.pid, request)
                with suppress(subprocess.TimeoutExpired):
                    self._popen.wait(_PATIENCE)
                    break

    def __enter__(self) -> "Process":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.stop()
