"""What a simulation prints, read back. runtime/harness/simulation.c is the other end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from mathutils import Matrix, Vector

from ...addon.problems import LiminalError
from ..model.scene import Array
from ..model.typography import unjoined
from ..write.ids import Roster
from .process import Process

_WIDTH, _HEIGHT = 320, 240
_SILENCE = 180.0  # seconds without a line, after which the game is taken to hang
_LAST_WORDS = 3.0  # seconds that a crashed console gets to finish its report
_CRASHES = ("CPU EXCEPTION", "ASSERTION FAILED", "RSP CRASH")


@dataclass(frozen=True)
class ObjectState:
    matrix: Matrix
    visible: bool
    asleep: bool
    velocity: Vector | None = None
    """Only bodies and the player have this and the next two."""
    spin: Vector | None = None
    gravity: Vector | None = None


@dataclass
class State:
    step: int
    mean_step_us: int
    """Since the last state, as is the worst."""
    worst_step_us: int
    clock: float
    eye: Matrix
    level: str = ""
    """Empty for a scene that is exported alone."""
    objects: dict[str, ObjectState] = field(default_factory=dict)
    """A spawned copy has its original's name, then # and a number."""
    variables: dict[str, int] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    """The lines on the screen."""


@dataclass(frozen=True)
class FiredRule:
    step: int
    owner: str | None
    """None for the scene."""
    number: int
    """Its place in its owner's list, from 1."""
    level: str = ""


@dataclass
class Frame:
    """What a platform cannot measure is zero."""

    step: int
    views: int
    triangles: int
    dropped: int
    step_us: int
    """The CPU's time for the last step; then to plan the frame, and to turn that into commands."""
    plan_us: int
    issue_us: int
    rsp_us: int
    pixels: int
    memory: int
    fill_us: int
    """An estimate of a real console's time to fill the pixels, on every platform."""
    rows: list[bytes] = field(default_factory=list)

    @property
    def cpu_us(self) -> int:
        return self.step_us + self.plan_us + self.issue_us

    @property
    def picture(self) -> Array:
        """sRGB bytes, in rows from the top."""
        return np.frombuffer(b"".join(self.rows), np.uint8).reshape(_HEIGHT, _WIDTH, 3)


def _floats(text: str) -> Array:
    return np.frombuffer(bytes.fromhex(text), ">f4").astype(float)


def _text(digits: str) -> str:
    return bytes.fromhex(digits).decode(errors="replace")


def _matrix(floats: Array) -> Matrix:
    return Matrix([*floats.reshape(4, 3).T.tolist(), (0, 0, 0, 1)])


class Transcript:
    def __init__(self, rosters: Sequence[Roster]) -> None:
        self._rosters = rosters
        self._names: Sequence[str] = ()  # of the last state's level
        self.states: list[State] = []
        self.frames: list[Frame] = []
        self.fired: list[FiredRule] = []
        self.mix_us: list[int] = []
        """The time that each chunk of sound took to mix."""
        self._chunks: list[bytes] = []
        self.log: list[str] = []
        """Every other line that the game prints."""
        self.save = b""
        """The save chip, if it was asked for and there is one."""
        self.ended = False

    @property
    def sound(self) -> Array:
        """What was heard, as rows of a left and a right sample of 16 bits."""
        return np.frombuffer(b"".join(self._chunks), ">i2").reshape(-1, 2)

    def read(self, line: str) -> None:
        """Take in one line. Raise a LiminalError if it is the runtime's error."""
        kind, _, rest = line.partition(" ")
        words = rest.split()
        if kind == "@state":
            step, mean, worst, level = map(int, words[:4])
            floats, roster = _floats(words[4]), self._rosters[level]
            clock, eye, self._names = float(floats[0]), _matrix(floats[1:]), roster.names
            self.states.append(State(step, mean, worst, clock, eye, roster.level))
        elif kind == "@object":
            self._read_object(words)
        elif kind == "@variable":
            value, _, name = rest.partition(" ")
            self.states[-1].variables[_text(name)] = int(value)
        elif kind == "@text":
            self.states[-1].text.append(unjoined(_text(rest)))
        elif kind == "@rule":
            step, owner, number, level = map(int, words)
            roster = self._rosters[level]
            whose = roster.names[owner] if owner >= 0 else None
            self.fired.append(FiredRule(step, whose, number, roster.level))
        elif kind == "@save":
            self.save += bytes.fromhex(rest)
        elif kind == "@frame":
            numbers: list[Any] = [int(word) for word in words]
            self.frames.append(Frame(*numbers))
        elif kind == "@row":
            self.frames[-1].rows.append(bytes.fromhex(rest))
        elif kind == "@sound":
            self.mix_us.append(int(words[0]))
            self._chunks.append(bytes.fromhex(words[1]))
        elif kind == "@error":
            raise LiminalError(rest)
        elif kind == "@start":
            self.log.clear()
        elif kind == "@end":
            self.ended = True
        elif kind != "@alive" and not line.startswith("[WARN]: Stalled compile"):  # from ares
            self.log.append(line)

    def _read_object(self, words: list[str]) -> None:
        objects, floats = self.states[-1].objects, _floats(words[3])
        name = original = self._names[int(words[0])]
        copies = 1
        while name in objects:
            copies += 1
            name = f"{original}#{copies}"
        motion = [Vector(row) for row in floats[12:].reshape(-1, 3).tolist()]
        objects[name] = ObjectState(_matrix(floats[:12]), words[1] == "1", words[2] == "1", *motion)


def listen(process: Process, rosters: Sequence[Roster]) -> Transcript:
    """Read a simulation to its end. If it stops short, raise a LiminalError with its last lines."""
    transcript, patience, crashed_at = Transcript(rosters), _SILENCE, 0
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
