"""Console time that 500 idle rules add to a step, and that a subtitle adds to a frame, in ares.

A player walks a circle, and one more rule counts every step, so that a variable always changes.
"""

from collections.abc import Callable

import bpy

from support.game import play, require
from support.physics import add_floor, add_player
from support.rules import add_trigger, count, do, wait, when

COUNT, STEPS = 500, 120
TARGET = "target: under 0.2 ms"

Maker = Callable[[bpy.types.Object, int], object]
CASES: dict[str, Maker] = {
    "Becomes True": lambda _, n: when(
        None, "BECOMES_TRUE", count("fired"), conditions=[(f"v{n}", "EQUAL", 1)]
    ),
    "Wait Until": lambda _, n: when(
        None, "START", do("WAIT_UNTIL", variable=f"v{n}"), count("fired")
    ),
    "Timer": lambda _, n: when(None, "TIMER", count("fired"), seconds=10 + n),
    "Button": lambda *_: when(None, "BUTTON", count("fired"), button="START"),
    "Enter": lambda trigger, _: when(trigger, "ENTER", count("fired")),
    "Occupied": lambda trigger, _: when(trigger, "OCCUPIED", count("fired"), visitor="ANY"),
}
CASES["all of those in turn"] = lambda trigger, n: [*CASES.values()][n % 6](trigger, n)


def step_time(make: Maker | None) -> float:
    """Return the mean time of a step, in milliseconds. Each rule has a trigger that it may use."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_floor(200)
    add_player()
    when(None, "TIMER", count("steps"), count("fired", 0), seconds=1 / 60)
    for number in range(COUNT):
        trigger = add_trigger(f"Zone {number}", (6 + number % 25 * 3, number // 25 * 3, 1))
        if make:
            make(trigger, number)
    state = play(STEPS, on="ares", script=f"{STEPS} forward left", states=[1]).last
    assert state.variables["fired"] == 0
    return state.mean_step_us / 1000


def frame_times(text: str) -> tuple[float, float, float]:
    """Return milliseconds of CPU for the frame on which the text appears, then CPU and RSP."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_floor()
    add_player()
    when(None, "START", wait(0), do("SAY", text=text))
    _, first, later = play(2, on="ares", frames=[0, 1, 2]).frames
    return first.cpu_us / 1000, later.cpu_us / 1000, later.rsp_us / 1000


def main() -> None:
    require("ares")
    bare = step_time(None)
    for name, make in CASES.items():
        print(f"{COUNT} rules, {name}: {step_time(make) - bare:+.3f} ms a step ({TARGET})")
    bare_frame = frame_times("")
    for sentences in (3, 10):
        text = " ".join(["The quick brown fox jumps over a dog."] * sentences)
        first, cpu, rsp = (a - b for a, b in zip(frame_times(text), bare_frame, strict=True))
        print(
            f"A subtitle of {len(text)} characters: CPU {cpu:+.2f} ms and RSP {rsp:+.2f} ms "
            f"a frame (target: under 1 ms), and CPU {first:+.2f} ms as it appears"
        )
