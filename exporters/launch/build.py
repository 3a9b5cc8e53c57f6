"""Builds an exported project with make, or for the web with Zig."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ...addon.problems import LiminalError
from ..web import compiler
from . import places
from .process import Process
from .tools import ZIG_PAGE, Target, Tool, Tools, environment

DESKTOP_GAME = "build/desktop/game"
_COLOR = re.compile(r"\x1b\[[0-9;]*[mK]")
_STEP = re.compile(r"\s*\[(CC|CXX|LD|DFS|Z64)\]")
_ROUTINE = re.compile(r"^\s*\[\w+\] |\] Error \d+$|Waiting for unfinished jobs")
_FAULT = re.compile(r"\berror\b|undefined reference|\*\*\* .*Stop", re.IGNORECASE)


def zig() -> Tool:
    command = compiler.zig()
    remedy = "Put zig 0.17 on PATH, or for the command from pip, run `pip install ziglang`."
    return Tool("Zig", Path(command[0]) if command else None, remedy, ZIG_PAGE)


def compilers(target: Target, tools: Tools) -> list[Tool]:
    """Return the tools that compile a project for `target`."""
    if target == "web":
        return [zig()]
    return tools.for_rom() if target == "ares" else tools.for_desktop()


def _start(
    folder: Path, target: Target, tools: Tools, variables: Sequence[str], simulation: bool
) -> Process:
    settings = environment()
    if target == "web":
        return Process(compiler.command(folder, simulation), folder, settings)
    settings.pop("MAKEFLAGS", None)  # those of a make that started us are not for this one
    if target == "ares":
        settings["N64_INST"] = tools.libdragon.require().as_posix()
        if source := settings.get("T3D_INST"):
            settings["T3D_INST"] = places.native(source).absolute().as_posix()
    elif program := tools.compiler.path:
        settings.setdefault("CC", program.name)
    goal = "all" if target == "ares" else "desktop"
    command = [str(tools.make.require()), f"-j{os.cpu_count() or 1}", goal, *variables]
    command += ["LIMINAL_SIMULATION=1"] * simulation
    return Process(command, folder, settings)


class Build:
    """A run of the compiler. Call `poll` until it is true, or `wait`."""

    def __init__(
        self,
        folder: Path,
        target: Target,
        tools: Tools,
        variables: Sequence[str] = (),
        simulation: bool = False,
    ) -> None:
        brings_own_screen = any(each.startswith("DESKTOP_LIBS=") for each in variables)
        for tool in [tools.make] if brings_own_screen else compilers(target, tools):
            tool.require()
        self._process = _start(folder, target, tools, variables, simulation)
        self._most_steps = len([*folder.glob("liminal/**/*.c"), *folder.glob("src/*.c*")])
        self.output: list[str] = []

    @property
    def progress(self) -> float:
        """From 0 to 1. A build that compiles only part of the project ends early."""
        steps = sum(bool(_STEP.match(line)) for line in self.output)
        return min(1.0, steps / max(1, self._most_steps))

    def poll(self, timeout: float | None = 0) -> bool:
        """Say whether the build is over. If it failed, raise a LiminalError with the cause."""
        while (line := self._process.read_line(timeout)) is not None:
            self.output.append(_COLOR.sub("", line))
        if self._process.status:
            said = [*dict.fromkeys(line for line in self.output if not _ROUTINE.search(line))]
            causes = [line for line in said if _FAULT.search(line)] or said[-3:] or self.output[-1:]
            raise LiminalError("\n".join(["The build failed:", *causes[:6]]))
        return self._process.status is not None

    def wait(self) -> None:
        with self._process:
            self.poll(None)

    def cancel(self) -> None:
        self._process.stop()
