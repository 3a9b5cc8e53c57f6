"""Runs the real runtime by a script, with no window, and returns what it reports."""

from collections.abc import Sequence
from pathlib import Path

from ...addon.problems import LiminalError
from ..write.project import Contents
from . import scratch, script
from .build import DESKTOP_GAME, ares_command
from .process import Process
from .report import Transcript
from .script import SCRIPT_FILE
from .tools import Target, Tools, environment, virtual_display

_SILENCE = 180.0  # seconds without a line, after which the game is taken to hang
_LAST_WORDS = 3.0  # seconds that a crashed console gets to finish its report
_CRASHES = ("CPU EXCEPTION", "ASSERTION FAILED", "RSP CRASH")
_UNSEEN = (
    "Audio/Driver=None",
    "Video/Driver=None",
    "Video/DisableVideoInterfaceProcessing=true",
    "Input/Defocus=Allow",
)


def listen(process: Process, names: Sequence[str]) -> Transcript:
    """Read a simulation to its end. If it stops short, raise a LiminalError with its last lines."""
    transcript, patience, crashed_at = Transcript(names), _SILENCE, 0
    while not transcript.ended and (line := process.read_line(patience)) is not None:
        transcript.read(line)
        if any(crash in line for crash in _CRASHES):
            patience, crashed_at = _LAST_WORDS, crashed_at or len(transcript.log)
    if not transcript.ended:
        hangs = process.status is None and not crashed_at
        what = "stopped answering" if hangs else "crashed"
        said = (
            transcript.log[max(0, crashed_at - 10) :][:60] if crashed_at else transcript.log[-60:]
        )
        raise LiminalError("\n".join([f"The game {what}. It last said:", *said]))
    return transcript


def start_ares(rom: Path, tools: Tools) -> Process:
    """Start ares with no screen, and with settings of its own beside the ROM."""
    settings = {
        **environment(),
        "XDG_DATA_HOME": str(rom.parent),
        "XDG_CONFIG_HOME": str(rom.parent),
    }
    command = [*virtual_display(), *ares_command(tools, rom, _UNSEEN), "--kiosk"]
    return Process(command, rom.parent, settings)


def simulate(
    contents: Contents,
    actions: Sequence[script.Action],
    target: Target,
    tools: Tools,
    code: Path | None = None,
) -> Transcript:
    if target == "ares":
        tools.ares.require()
    with scratch.built(
        contents, target, tools, code, {SCRIPT_FILE: script.pack(actions)}
    ) as folder:
        if target == "ares":
            process = start_ares(folder / contents.rom, tools)
        else:
            process = Process([folder / DESKTOP_GAME], folder, environment())
        with process:
            return listen(process, contents.names)
