"""Builds an exported project with make, and starts what it makes."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ...addon.problems import LiminalError
from .process import Process
from .tools import Target, Tools, environment

DESKTOP_GAME = "build/desktop/game"
_COLOR = re.compile(r"\x1b\[[0-9;]*[mK]")
_STEP = re.compile(r"\s*\[(CC|CXX|LD|DFS|Z64)\]")
_ROUTINE = re.compile(r"^\s*\[\w+\] |\] Error \d+$|Waiting for unfinished jobs")
_FAULT = re.compile(r"\berror\b|undefined reference|\*\*\* .*Stop", re.IGNORECASE)


class Build:
    """A run of make. Call `poll` until it is true, or `wait`."""

    def __init__(
        self,
        folder: Path,
        target: Target,
        tools: Tools,
        variables: Sequence[str] = (),
        simulation: bool = False,
    ) -> None:
        needed = tools.for_rom() if target == "ares" else tools.for_desktop()
        for tool in needed if not variables else [tools.make]:
            tool.require()
        settings = environment()
        settings.pop("MAKEFLAGS", None)  # those of a make that started us are not for this one
        if target == "ares":
            settings["N64_INST"] = tools.libdragon.require().as_posix()
        elif compiler := tools.compiler.path:
            settings.setdefault("CC", compiler.name)
        goal = "all" if target == "ares" else "desktop"
        command = [str(tools.make.require()), f"-j{os.cpu_count() or 1}", goal, *variables]
        command += ["LIMINAL_SIMULATION=1"] * simulation
        self._process = Process(command, folder, settings)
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


def ares_command(tools: Tools, rom: Path, more: Sequence[str] = ()) -> list[str]:
    """Return the command that plays `rom` on a console with 4 MB."""
    settings = ["General/HomebrewMode=true", "Nintendo64/ExpansionPak=false", *more]
    words = [word for setting in settings for word in ("--setting", setting)]
    return [str(tools.ares.require()), *words, str(rom.absolute())]


def start_game(folder: Path, rom: str, target: Target, tools: Tools) -> Process:
    """Start a game that has been built, in a window."""
    command = (
        ares_command(tools, folder / rom) if target == "ares" else [str(folder / DESKTOP_GAME)]
    )
    return Process(command, folder, environment())
