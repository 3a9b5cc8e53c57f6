"""Finds the programs that build and run a game, and says how to get those that are missing."""

import os
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...addon.problems import LiminalError

Target = Literal["ares", "desktop"]

LIBDRAGON_PAGE = "https://github.com/DragonMinded/libdragon/wiki/Installing-libdragon"
TINY3D_PAGE = "https://github.com/HailToDodongo/tiny3d#build"
ARES_PAGE = "https://ares-emu.net/download"
SDL_PAGE = "https://wiki.libsdl.org/SDL2/Installation"

_WINDOWS = sys.platform == "win32"
_MSYS2 = Path(os.environ.get("MSYS2_ROOT", "C:/msys64"))
# Started from the Finder or the Start menu, Blender does not get a terminal's PATH.
_EXTRA_PATH = {
    "win32": [_MSYS2 / "ucrt64/bin", _MSYS2 / "mingw64/bin", _MSYS2 / "usr/bin"],
    "darwin": [Path("/opt/homebrew/bin"), Path("/usr/local/bin")],
}.get(sys.platform, [])
_USUAL_SDKS = [Path("/opt/libdragon"), _MSYS2 / "opt/libdragon", Path("C:/libdragon")]
_USUAL_ARES = [
    Path("/Applications/ares.app"),
    Path("/usr/games/ares"),
    Path("/var/lib/flatpak/exports/bin/dev.ares.ares"),
]


@dataclass(frozen=True)
class Tool:
    name: str
    path: Path | None
    remedy: str
    page: str = ""

    def require(self) -> Path:
        if self.path is None:
            raise LiminalError(f"{self.name} was not found. {self.remedy} {self.page}".strip())
        return self.path


def environment() -> dict[str, str]:
    """Return the environment in which to start the tools."""
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), *map(str, _EXTRA_PATH)])
    return {**os.environ, "PATH": path}


def _program(*names: str) -> Path | None:
    found = (shutil.which(name, path=environment()["PATH"]) for name in names)
    return next((Path(path).absolute() for path in found if path), None)


def expand_home(path: str) -> Path:
    """A leading ~ that names nobody's home stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _candidates(chosen: str, variable: str, usual: Iterable[Path]) -> list[Path]:
    """What the user has named is not second-guessed, even if it is wrong."""
    named = chosen or os.environ.get(variable)
    return [expand_home(named)] if named else list(usual)


@dataclass(frozen=True)
class Tools:
    """An empty path stands for the environment variable, or else the usual places."""

    sdk_path: str = ""
    ares_path: str = ""

    @property
    def libdragon(self) -> Tool:
        folders = _candidates(self.sdk_path, "N64_INST", _USUAL_SDKS)
        found = next((f.absolute() for f in folders if (f / "include/n64.mk").is_file()), None)
        remedy = "Install its preview branch, and name its folder in N64_INST or the preferences."
        return Tool("libdragon", found, remedy, LIBDRAGON_PAGE)

    @property
    def tiny3d(self) -> Tool:
        sdk, source = self.libdragon.path, os.environ.get("T3D_INST")
        libraries = [sdk / "mips64-elf/lib/libt3d.a"] if sdk else []
        libraries += [Path(source) / "build/libt3d.a"] if source else []
        found = next((library for library in libraries if library.is_file()), None)
        return Tool("Tiny3D", found, "Build it, and install it beside libdragon.", TINY3D_PAGE)

    @property
    def ares(self) -> Tool:
        paths = _candidates(self.ares_path, "ARES", [Path("ares"), *_USUAL_ARES])
        inside = [p / "Contents/MacOS/ares" if p.suffix == ".app" else p for p in paths]
        remedy = "Install it, and put it on PATH or name it in ARES or the preferences."
        return Tool("ares", _program(*map(str, inside)), remedy, ARES_PAGE)

    @property
    def make(self) -> Tool:
        remedy = "Install it from MSYS2." if _WINDOWS else "Install your system's developer tools."
        return Tool("GNU Make", _program("gmake", "make"), remedy)

    @property
    def compiler(self) -> Tool:
        remedy = "Install GCC or Clang to play and simulate on this computer."
        return Tool("A C compiler", _program("cc", "gcc", "clang"), remedy)

    @property
    def sdl(self) -> Tool:
        scripts = [folder / "sdl2-config" for folder in _EXTRA_PATH]  # Windows sees no program
        found = _program("sdl2-config") or next((s for s in scripts if s.is_file()), None)
        remedy = "Install its development package, such as libsdl2-dev, to play on this computer."
        return Tool("SDL2", found, remedy, SDL_PAGE)

    def for_rom(self) -> list[Tool]:
        return [self.make, self.libdragon, self.tiny3d]

    def for_desktop(self) -> list[Tool]:
        return [self.make, self.compiler, self.sdl]

    def usual_target(self) -> Target:
        """Return ares, unless something that it needs is missing and the desktop lacks nothing."""
        has_ares = all(tool.path for tool in (*self.for_rom(), self.ares))
        return (
            "ares" if has_ares or not all(tool.path for tool in self.for_desktop()) else "desktop"
        )

    def every(self) -> list[Tool]:
        return [*self.for_rom(), self.ares, self.compiler, self.sdl]


def virtual_display() -> list[str]:
    """Return the start of a command that keeps a program's window off the screen, if possible."""
    if runner := _program("xvfb-run"):
        return [str(runner), "--auto-servernum"]
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        raise LiminalError("ares needs a display, and there is none. Install Xvfb, with xvfb-run.")
    return []
