"""A program that runs in the background, with all that it starts."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from ...addon.problems import LiminalError

_PATIENCE = 3.0  # seconds that a program gets to end by itself


def _own_group() -> dict[str, Any]:
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def _start(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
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
        self._popen = _start(command, folder, environment)
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.status: int | None = None
        """The exit status, once the last line has been read."""
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as output:
            for line in output:
                self._lines.put(line.decode(errors="replace").rstrip("\r\n"))
        self._popen.wait()
        self._lines.put(None)

    def read_line(self, timeout: float | None) -> str | None:
        """Return the next line of output. None means that the time is up, or the program over."""
        if self.status is not None:
            return None
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        if line is None:
            self.status = self._popen.returncode
        return line

    def stop(self) -> None:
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
