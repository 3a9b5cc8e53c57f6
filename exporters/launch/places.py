"""Where each system keeps the tools, and where we keep our own files."""

import hashlib
import os
import re
import sys
from pathlib import Path

SYSTEM = sys.platform
ARES_FLATPAK = "dev.ares.ares"


def expand_home(path: str) -> Path:
    """A leading ~ that names nobody's home stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _folder(variable: str, usual: str) -> Path:
    return expand_home(os.environ.get(variable) or usual)


def _msys2() -> Path:
    return _folder("MSYS2_ROOT", "C:/msys64")


def _user_data() -> Path:
    if SYSTEM == "win32":
        return _folder("LOCALAPPDATA", "~/AppData/Local")
    if SYSTEM == "darwin":
        return expand_home("~/Library/Application Support")
    return _folder("XDG_DATA_HOME", "~/.local/share")


def cache() -> Path:
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(SYSTEM, "~/.cache")
    return _folder("XDG_CACHE_HOME", usual) / "liminal64"


def name_for(key: str) -> str:
    """Return a folder's name that is the same for the same key."""
    return hashlib.sha256(ascii(key).encode()).hexdigest()[:16]


def native(path: str) -> Path:
    """Return what a path names, which on Windows may be written as in MSYS2's shell."""
    if SYSTEM != "win32" or not re.match("/[^/]", path):
        return expand_home(path)
    if drive := re.match("/([A-Za-z])/", path):
        return Path(f"{drive[1].upper()}:/{path[drive.end() :]}")
    return _msys2() / path[1:]


def msys2_programs() -> list[Path]:
    """The folder of MSYS2's make comes last."""
    folders = ("ucrt64/bin", "mingw64/bin", "usr/bin") if SYSTEM == "win32" else ()
    return [_msys2() / folder for folder in folders]


def search_path() -> str:
    """Started from the Finder or the Start menu, Blender does not get a terminal's PATH.

    MSYS2 goes first, since Windows and other tools have a find, a sh or a make of their own.
    """
    homebrew = ["/opt/homebrew/bin", "/usr/local/bin"] if SYSTEM == "darwin" else []
    folders = [*msys2_programs(), os.environ.get("PATH", os.defpath), *homebrew]
    return os.pathsep.join(map(str, folders))


def sdks() -> list[Path]:
    """Those of libdragon's own installers come before that of Pyrite64's."""
    if SYSTEM == "win32":
        return [_msys2() / "opt/libdragon", Path("C:/libdragon"), _msys2() / "pyrite64-sdk"]
    return [Path("/opt/libdragon"), expand_home("~/pyrite64-sdk")]


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), reverse=True)


def emulators() -> list[Path]:
    """Where ares is if not on PATH. Its download unpacks into a folder such as ares-v148."""
    if SYSTEM == "win32":
        folders = [_folder("ProgramFiles", "C:/Program Files"), _user_data() / "Programs"]
        folders += [expand_home("~"), Path("C:/")]
        return [
            *(path for folder in folders for path in _newest_first(folder, "ares*/ares.exe")),
            *_newest_first(_user_data() / "Microsoft/WinGet/Packages", "ares*/ares*/ares.exe"),
            expand_home("~/scoop/apps/ares/current/ares.exe"),
        ]
    if SYSTEM == "darwin":
        return [
            path
            for folder in (Path("/Applications"), expand_home("~/Applications"))
            for path in (folder / "ares.app", *_newest_first(folder, "ares*/ares.app"))
        ]
    flatpaks = (_user_data(), Path("/var/lib"))
    return [Path("/usr/games/ares"), *(f / "flatpak/exports/bin" / ARES_FLATPAK for f in flatpaks)]


def ares_settings(program: Path) -> Path:
    """Return the file in which this ares keeps the user's settings. It may not exist yet."""
    if program.name == ARES_FLATPAK:
        return expand_home(f"~/.var/app/{ARES_FLATPAK}/data/ares/settings.bml")
    portable = program.resolve().with_name("settings.bml")
    return portable if portable.exists() else _user_data() / "ares/settings.bml"


def previews() -> Path:
    """A browser that is a Snap, as Ubuntu's are, reads neither /tmp nor a hidden folder."""
    if any(Path("/snap/bin", browser).exists() for browser in ("firefox", "chromium")):
        return expand_home("~/liminal64-previews")
    return cache() / "previews"
