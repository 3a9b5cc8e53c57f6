"""Console time for one step of a scene with 256 constraints, measured in ares.

Each owner follows the one before it, and the first a keyframed object, so all move on every step.
The time is that of the whole step.
"""

from dataclasses import dataclass

import bpy

from support.build import add, add_camera
from support.game import play, require
from support.playback import key

COUNT, STEPS = 256, 60
TARGET = "target: under 1 ms"


@dataclass
class Case:
    types: tuple[str, ...]
    """Which the owners take in turn."""
    use_rotation: bool = False
    use_scale: bool = False
    grows: bool = False
    """The leader's scale is keyed, which rules out the solver's shortcut for rotation."""
    chained: bool = True
    """If not, every owner follows the leader."""


COPY, OFFSET = ("COPY_OBJECT",), ("RELATIVE_OFFSET",)
CASES = {
    "Copy Object, position": Case(COPY),
    "Relative Offset, position": Case(OFFSET),
    "Relative Offset, position, all from the leader": Case(OFFSET, chained=False),
    "the three types in turn, position": Case((*COPY, *OFFSET, "COPY_CAMERA")),
    "Copy Object, all channels": Case(COPY, True, True),
    "Copy Object, position and rotation": Case(COPY, True),
    "Relative Offset, all channels": Case(OFFSET, True, True),
    "Relative Offset, all channels, changing size": Case(OFFSET, True, True, grows=True),
}


def step_time(case: Case) -> float:
    """Return the mean time of a step, in milliseconds."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.scene.frame_end = 25
    add_camera()
    target = add("Leader")
    key(target, "location", {1: (0, 0, 0), 25: (3, 2, 1)})
    key(target, "rotation_euler", {1: (0, 0, 0), 25: (1, 2, 3)})
    if case.grows:
        key(target, "scale", {1: (1, 1, 1), 25: (2, 2, 2)})
    for number in range(COUNT):
        owner = add(f"Owner {number:03}", location=(number / 10, 0, 0))
        entry = owner.liminal64.constraints.add()
        entry.type, entry.target = case.types[number % len(case.types)], target
        entry.use_rotation, entry.use_scale = case.use_rotation, case.use_scale
        target = owner if case.chained else target
    return play(STEPS, on="ares").last.mean_step_us / 1000


def main() -> None:
    require("ares")
    for name, case in CASES.items():
        print(f"{COUNT} constraints, {name}: {step_time(case):.2f} ms a step ({TARGET})")
