"""Finds the programs that build and run a game, and says how to get those that are missing."""

import os
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ...addon.problems import LiminalError
from . import places

Target = Literal["ares", "desktop", "web"]

LIBDRAGON_PAGE = "https://github.com/DragonMinded/libdragon/wiki/Installing-libdragon"
TINY3D_PAGE = "https://github.com/HailToDodongo/tiny3d#build"
ARES_PAGE = "https://ares-emu.net/download"
ZIG_PAGE = "https://ziglang.org/download/"
SDL_PAGE = "https://wiki.libsdl.org/SDL2/Installation"

_ABSENT = "was not found"
_NEWEST_TINY3D_CALL = b"t3d_state_set_lighting_mode"  # of those that runtime/n64 makes


@dataclass(frozen=True)
class Tool:
    name: str
    path: Path | None
    """None if it cannot be used, for which `fault` has the reason."""
    remedy: str
    page: str = ""
    fault: str = _ABSENT

    @property
    def is_absent(self) -> bool:
        return self.path is None and self.fault == _ABSENT

    @property
    def problem(self) -> str:
        return f"{self.name} {self.fault}. {self.remedy} {self.page}".strip()

    def require(self) -> Path:
        if self.path is None:
            raise LiminalError(self.problem)
        return self.path


def environment() -> dict[str, str]:
    """Return the environment in which to start the tools."""
    return {**os.environ, "PATH": places.search_path()}


def find_program(*names: str | Path) -> Path | None:
    found = (shutil.which(str(name), path=places.search_path()) for name in names)
    return next((Path(path).absolute() for path in found if path), None)


def _named(chosen: str, variable: str) -> list[Path]:
    """What the user has named is not second-guessed, even if it is wrong."""
    if chosen:
        return [places.expand_home(chosen)]
    return [places.native(os.environ[variable])] if os.environ.get(variable) else []


def _unless_spaced(tool: Tool, folder: Path | None) -> Tool:
    if not (folder and len(str(folder).split()) > 1):
        return tool
    fault = f'is in "{folder}", and its makefiles cannot work in a path with a space'
    return replace(tool, path=None, fault=fault, remedy="Move it to a path with none.", page="")


def _ares_within(path: Path) -> list[Path]:
    """Its folder or its macOS bundle stands for the program."""
    inside = ("Contents/MacOS/ares", "ares.app/Contents/MacOS/ares", "ares.exe", "ares")
    return [path, *(path / name for name in inside)]


@dataclass(frozen=True)
class Tools:
    """An empty path stands for the environment variable, or else the usual places."""

    sdk_path: str = ""
    ares_path: str = ""

    def _sdk(self) -> Path | None:
        folders = _named(self.sdk_path, "N64_INST") or places.sdks()
        return next((f.absolute() for f in folders if (f / "include/n64.mk").is_file()), None)

    @property
    def libdragon(self) -> Tool:
        remedy = "Install its preview branch, and name its folder in N64_INST or the preferences."
        sdk = self._sdk()
        return _unless_spaced(Tool("libdragon", sdk, remedy, LIBDRAGON_PAGE), sdk)

    @property
    def tiny3d(self) -> Tool:
        """Its path is that of its library: in the SDK, or in build/ of its own source."""
        tool = Tool("Tiny3D", None, "Build it, and install it beside libdragon.", TINY3D_PAGE)
        sdk = self._sdk()
        layouts = [(sdk, "mips64-elf/lib", "mips64-elf/include")] if sdk else []
        layouts += [(source.absolute(), "build", "src") for source in _named("", "T3D_INST")]
        for folder, libraries, headers in layouts:
            library, header = folder / libraries / "libt3d.a", folder / headers / "t3d/t3d.h"
            if not library.is_file():
                continue
            if not header.is_file() or _NEWEST_TINY3D_CALL in header.read_bytes():
                return _unless_spaced(
                    replace(tool, path=library), None if folder == sdk else folder
                )
            remedy = "Install one from 22 April 2026 (commit bdcd946) or later."
            return replace(tool, fault="is too old", remedy=remedy)
        return tool

    @property
    def ares(self) -> Tool:
        named = _named(self.ares_path, "ARES")
        found = None if named else find_program("ares", places.ARES_FLATPAK)
        for path in () if found else named or places.emulators():
            found = found or find_program(*_ares_within(path))
        remedy = "Install it, and put it on PATH or name it in ARES or the preferences."
        return Tool("ares", found, remedy, ARES_PAGE)

    @property
    def make(self) -> Tool:
        own = [folder / "make.exe" for folder in places.msys2_programs()[-1:]]
        remedy = "Install it from MSYS2." if own else "Install your system's developer tools."
        return Tool("GNU Make", find_program(*own, "gmake", "make"), remedy)

    @property
    def compiler(self) -> Tool:
        remedy = "Install GCC or Clang to play and simulate on this computer."
        return Tool("A C compiler", find_program("cc", "gcc", "clang"), remedy)

    @property
    def sdl(self) -> Tool:
        scripts = [f / "sdl2-config" for f in places.msys2_programs()]  # Windows sees no program
        found = find_program("sdl2-config") or next((s for s in scripts if s.is_file()), None)
        remedy = "Install its development package, such as libsdl2-dev, to play on this computer."
        return Tool("SDL2", found, remedy, SDL_PAGE)

    def for_rom(self) -> list[Tool]:
        return [self.make, self.libdragon, self.tiny3d]

    def for_desktop(self) -> list[Tool]:
        return [self.make, self.compiler, self.sdl]
