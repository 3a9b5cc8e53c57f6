"""The tour's worst frames, over its whole playthrough.

Times and memory are the console's, in ares. It charges nothing for filling pixels, so that time is
estimated, and the pixels are counted by the desktop runtime, which carries out the same plan.
"""

from statistics import fmean

from support import examples
from support.game import play, prepare, require

EVERY = 5  # steps from one measured frame to the next
SCREEN = 320 * 240


def main() -> None:
    require("ares")
    require("desktop")
    examples.build("tour")
    legs = examples.legs(examples.TOUR_SCRIPT)
    steps = range(EVERY, max(legs.values()) + 1, EVERY)
    options = {
        "script": examples.TOUR_SCRIPT.read_text(),
        "code": examples.TOUR_CODE.read_text(),
        "contents": prepare().checked(),
        "frames": steps,
    }
    console = play(steps[-1], on="ares", states=steps, **options)
    desktop = play(steps[-1], on="desktop", **options)
    assert "reached the star" in console.log[-1], console.log

    print(f"{len(steps)} frames, one in {EVERY}")
    for label, run, field, unit, target in (
        ("CPU, ms", console, "cpu_us", 1000, 16.7),
        ("RSP, ms", console, "rsp_us", 1000, 16.7),
        ("fill, estimated ms", desktop, "fill_us", 1000, 16.7),
        ("screens filled", desktop, "pixels", SCREEN, 4),
        ("memory, MB", console, "memory", 2**20, 3),
    ):
        values = [getattr(frame, field) / unit for frame in run.frames]
        worst = run.frames[values.index(max(values))]
        leg = next(leg for leg, end in legs.items() if end >= worst.step)
        print(
            f"{label}: worst {max(values):.2f} (target {target}), mean {fmean(values):.2f}."
            f' The worst is before "{leg}": {worst.views} views, {worst.triangles:,} triangles'
        )
    over = fmean(frame.fill_us > 16_700 for frame in desktop.frames)
    print(f"Frames whose fill is estimated at over 16.7 ms: {over:.1%}")
    slowest = max(state.worst_step_us for state in console.states) / 1000
    print(f"The slowest of all {steps[-1]:,} steps, without drawing: {slowest:.2f} ms")
