"""The showcase's worst frame in each level, over its whole playthrough, in ares."""

from collections import defaultdict

from support import examples
from support.game import play, prepare, require

EVERY = 10  # steps from one measured frame to the next
_TIMES = ("cpu", "rsp", "fill")


def main() -> None:
    require("ares")
    examples.build("showcase")
    steps = range(EVERY, max(examples.legs(examples.SHOWCASE_SCRIPT).values()) + 1, EVERY)
    script, contents = examples.SHOWCASE_SCRIPT.read_text(), prepare().checked()
    run = play(steps[-1], on="ares", script=script, contents=contents, states=steps, frames=steps)
    assert run.last.variables["won"] == 1
    frames = defaultdict(list)
    for state, frame in zip(run.states, run.frames, strict=True):
        if frame.step_us < 1e5:  # a step that loads the level is no frame
            frames[state.level].append(frame)
    print(f"One frame in {EVERY}. Targets: 16.7 ms each, and 3 MB")
    for level, seen in frames.items():
        worst = {name: max(seen, key=lambda f: getattr(f, f"{name}_us")) for name in _TIMES}
        times = (
            f"{name} {getattr(f, f'{name}_us') / 1000:.1f} ms (step {f.step})"
            for name, f in worst.items()
        )
        print(f"{level}: {', '.join(times)}, {max(f.memory for f in seen) / 2**20:.2f} MB")
    print(f"The slowest level loads in {max(s.worst_step_us for s in run.states) / 1e6:.2f} s")
