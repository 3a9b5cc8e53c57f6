"""Scripts of pad input, as people write them and as runtime/harness/simulation.c reads them."""

import json
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntFlag

from ...addon.problems import LiminalError

SCRIPT_FILE = "filesystem/liminal-script.bin"
MAX_STEPS = 10_000_000

# In the order of their bits in liminal.h.
_BUTTONS: tuple[str, ...] = ("a", "b", "z", "start", "l", "r")
_BUTTONS += tuple(f"{pad}-{way}" for pad in "cd" for way in ("up", "down", "left", "right"))
_STICK = {"up": (0, 1), "forward": (0, 1), "down": (0, -1), "back": (0, -1)}
_STICK |= {"left": (-1, 0), "right": (1, 0)}
_ACTION = struct.Struct(">IHbbI")


class Report(IntFlag):
    NOTHING = 0
    STATE = 1
    FRAME = 2
    """Draw a frame, and report what it cost."""
    PICTURE = 4 | FRAME
    RULES = 8
    """Report each rule that starts, from the first step to the last."""
    SAVE = 16
    """Finish writing the save, and report the chip."""
    SOUND = 32
    """Report what is heard, from the first step to the last."""


@dataclass(frozen=True)
class Action:
    """Holds the pad for some steps, and then reports."""

    steps: int
    buttons: int = 0
    stick: tuple[float, float] = (0.0, 0.0)
    report: Report = Report.NOTHING


def _tilt(words: Iterator[str]) -> float:
    word = next(words, "").replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", word) or abs(float(word)) > 1:
        raise ValueError('"stick" takes two numbers from -1 to 1, as in "stick 0.5 -1"')
    return float(word)


def _parse_line(words: Iterator[str]) -> Action:
    count = next(words)
    if not re.fullmatch(r"[0-9]{1,8}", count) or int(count) > MAX_STEPS:
        raise ValueError(f'it must start with a number of steps up to {MAX_STEPS:,}, not "{count}"')
    buttons, x, y = 0, 0.0, 0.0
    for word in words:
        name = word.casefold().replace("_", "-")
        if name in _BUTTONS:
            buttons |= 1 << _BUTTONS.index(name)
        elif name in _STICK:
            x, y = x + _STICK[name][0], y + _STICK[name][1]
        elif name == "stick":
            x, y = x + _tilt(words), y + _tilt(words)
        elif name != "wait":
            known = ", ".join([*_STICK, "stick X Y", *_BUTTONS, "wait"])
            raise ValueError(f'"{word}" is none of {known}')
    return Action(int(count), buttons, (min(1, max(-1, x)), min(1, max(-1, y))))


def decode(data: bytes) -> str:
    """Return a script's text. Its words are ASCII, so stray bytes in a comment do no harm."""
    return data.decode(json.detect_encoding(data), errors="replace")


def parse(text: str) -> list[Action]:
    """Return the actions of a script. A mistake raises a LiminalError with its line's number."""
    actions = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        if words := line.partition("#")[0].split():
            try:
                actions.append(_parse_line(iter(words)))
            except ValueError as error:
                raise LiminalError(f"Line {number} of the input script: {error}.") from None
    return actions


def schedule(actions: Sequence[Action], reports: dict[int, Report]) -> list[Action]:
    """Return the actions, split to report after the given steps, and ending at the last."""
    pending = [*reversed(actions)]
    result, now = [], 0
    for step, report in sorted(reports.items()):
        while now < step:
            action = pending.pop() if pending else Action(step - now)
            if action.steps > step - now:
                pending.append(replace(action, steps=action.steps - (step - now)))
            result.append(replace(action, steps=min(action.steps, step - now)))
            now += result[-1].steps
        last = result.pop() if result else Action(0)
        result.append(replace(last, report=report))
    return result


def pack(actions: Iterable[Action]) -> bytes:
    return b"".join(
        _ACTION.pack(a.steps, a.buttons, round(100 * a.stick[0]), round(100 * a.stick[1]), a.report)
        for a in actions
    )
