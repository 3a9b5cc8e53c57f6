"""Starts ares as a stock console, and leaves the user's own settings as they are.

Versions of ares name their settings differently, and quit on a name that they do not know, so each
is asked for its names. They also save the settings that they are given, so those go only to an ares
that can keep them in a file of ours.
"""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from ...addon.problems import LiminalError
from . import places
from .process import Process
from .tools import Tools, environment, find_program

# By the ends of their names.
_STOCK_CONSOLE = {"HomebrewMode": "true", "Nintendo64/ExpansionPak": "false"}
_UNSEEN = {
    "Audio/Driver": "None",
    "Audio/Mute": "true",
    "Video/Driver": "None",
    "DisableVideoInterfaceProcessing": "true",
    "Input/Defocus": "Allow",
}
_SETTINGS_FILE = "--settings-file"
_PATIENCE = 10.0  # seconds for ares to answer a question


def _command(program: Path, *folders: Path) -> list[str]:
    """A Flatpak sees only the folders that it is shown."""
    flatpak = program.name == places.ARES_FLATPAK and find_program("flatpak")
    if not flatpak:
        return [str(program)]
    escaped = (str(folder).replace("\\", "\\\\").replace(":", "\\:") for folder in folders)
    shown = [f"--filesystem={folder}" for folder in escaped]
    return [str(flatpak), "run", "--die-with-parent", *shown, places.ARES_FLATPAK]


def _at_home_in(folder: Path, program: Path) -> dict[str, str]:
    """Return an environment in which ares keeps its files in `folder`, if it heeds that."""
    if program.name == places.ARES_FLATPAK:  # which would no longer find itself
        return environment()
    return environment() | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))


@cache
def _vocabulary(program: Path, _modified: int) -> frozenset[str]:
    """Return the words of this ares's help and of its list of settings."""
    words: set[str] = set()
    with tempfile.TemporaryDirectory(prefix="liminal64-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for question in ("--help", "--dump-all-settings"):
            own = [_SETTINGS_FILE, str(folder / "settings.bml")] * (_SETTINGS_FILE in words)
            command = [*_command(program, folder), question, *own]
            with Process(command, folder, _at_home_in(folder, program)) as ares:
                while (line := ares.read_line(_PATIENCE)) is not None:
                    words.update(line.split())
    return frozenset(words)


def _settings(known: frozenset[str], wanted: Mapping[str, str]) -> list[str]:
    return [
        word
        for ending, value in wanted.items()
        for name in sorted(known)
        if f"/{name}".endswith(f"/{ending}")
        for word in ("--setting", f"{name}={value}")
    ]


def _copy_of_users_settings(program: Path) -> Path:
    """The copy has their controller. What they set up in it lasts until they change their own."""
    theirs, folder = places.ares_settings(program), places.cache() / "ares"
    ours, last_taken = folder / "settings.bml", folder / "taken.bml"
    with suppress(OSError):  # ares does without the file
        folder.mkdir(parents=True, exist_ok=True)
        is_known = ours.exists() and last_taken.exists()
        if not is_known or last_taken.read_bytes() != theirs.read_bytes():
            shutil.copyfile(theirs, ours)
            shutil.copyfile(theirs, last_taken)
    return ours


def play(rom: Path, tools: Tools) -> Process:
    """Start ares in a window."""
    program, rom = tools.ares.require(), rom.absolute()
    known = _vocabulary(program, program.stat().st_mtime_ns)
    folders, options = [rom.parent], []
    if _SETTINGS_FILE in known:
        file = _copy_of_users_settings(program)
        folders.append(file.parent)
        options = [_SETTINGS_FILE, str(file), *_settings(known, _STOCK_CONSOLE)]
    return Process([*_command(program, *folders), *options, rom], rom.parent, environment())


def _virtual_display() -> list[str]:
    """Return the start of a command that keeps a program's window off the screen, if possible."""
    if runner := find_program("xvfb-run"):
        return [str(runner), "--auto-servernum"]
    if places.SYSTEM == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        raise LiminalError("ares needs a display, and there is none. Install Xvfb, with xvfb-run.")
    return []


def start_unseen(rom: Path, tools: Tools) -> Process:
    """Start ares with no screen, and with settings of its own beside the ROM."""
    program, folder = tools.ares.require(), rom.absolute().parent
    known = _vocabulary(program, program.stat().st_mtime_ns)
    options = [_SETTINGS_FILE, str(folder / "settings.bml")] * (_SETTINGS_FILE in known)
    is_portable = places.ares_settings(program).parent == program.resolve().parent
    moves_home = places.SYSTEM == "linux" and program.name != places.ARES_FLATPAK
    if options or (moves_home and not is_portable):
        options += _settings(known, _STOCK_CONSOLE | _UNSEEN)
    options += ["--kiosk"] * ("--kiosk" in known)
    command = [*_virtual_display(), *_command(program, folder), *options, str(rom.absolute())]
    return Process(command, folder, _at_home_in(folder, program) | {"SDL_AUDIODRIVER": "dummy"})
