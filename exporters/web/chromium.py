"""Runs a simulation's page in Chromium, with no window, and reads what it logs."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...addon.problems import LiminalError
from ..launch.places import expand_home
from ..launch.process import Process
from ..launch.report import Transcript, listen
from ..launch.tools import environment
from ..write.ids import Roster

_USUAL = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
_QUIET = (
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
)
# Drawing in software needs no graphics card, and gives the same picture on any machine.
_SOFTWARE = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")
_LOGGED = re.compile(r'\[[^]]*:CONSOLE\W\d+\)?\] "(.*)", source: .*')


def find() -> Path | None:
    """Return the browser that CHROMIUM names, or else the first of the usual ones."""
    named = os.environ.get("CHROMIUM")
    names = [str(expand_home(named))] if named else _USUAL
    found = (shutil.which(name, path=environment()["PATH"]) for name in names)
    return next((Path(path).absolute() for path in found if path), None)


def flags() -> list[str]:
    """Return what makes Chromium draw in software, and keep off the network."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # whom its sandbox refuses
    return [*_QUIET, *_SOFTWARE, *["--no-sandbox"] * is_root]


class _Browser(Process):
    """Its lines are those that the page logs. The browser's own come last, if it ends."""

    def __init__(self, command: Sequence[str | Path], folder: Path) -> None:
        super().__init__(command, folder, environment())
        self._own_lines: list[str] = []

    def read_line(self, timeout: float | None) -> str | None:
        while (line := super().read_line(timeout)) is not None:
            if logged := _LOGGED.fullmatch(line):
                return logged[1]
            self._own_lines.append(line)
        return self._own_lines.pop(0) if self._own_lines and self.status is not None else None


def simulate(page: Path, rosters: Sequence[Roster]) -> Transcript:
    """`page` holds a simulation's player and its script."""
    program = find()
    if program is None:
        raise LiminalError(
            "Chromium was not found. Install it or Chrome, and put it on PATH or name it in "
            "CHROMIUM."
        )
    with tempfile.TemporaryDirectory(dir=page.parent, ignore_cleanup_errors=True) as profile:
        command = [str(program), "--headless", "--enable-logging=stderr", *flags()]
        command += [f"--user-data-dir={profile}", page.absolute().as_uri()]
        with _Browser(command, page.parent) as browser:
            return listen(browser, rosters)
