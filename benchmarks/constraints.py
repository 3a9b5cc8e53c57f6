"""Console time for one step of a scene with 256 constraints, measured in ares.

Each owner follows the one before it, and the first a keyframed object, so all move on every step.
The time is that of the whole step.
"""

import bpy

from support.build import add, add_camera
from support.game import play, require
from support.playback import key

COUNT, STEPS = 256, 60
TARGET = "target: under 1 ms"

# What is measured: its types in turn, and whether they take rotation and scale too.
# A fourth value gives the leader a keyed scale, which rules out the runtime's shortcuts.
CASES = {
    "Copy Object, position": (["COPY_OBJECT"], False, False),
    "Relative Offset, position": (["RELATIVE_OFFSET"], False, False),
    "the three types in turn, position": (
        ["COPY_OBJECT", "RELATIVE_OFFSET", "COPY_CAMERA"],
        False,
        False,
    ),
    "Copy Object, all channels": (["COPY_OBJECT"], True, True),
    "Copy Object, position and rotation": (["COPY_OBJECT"], True, False),
    "Relative Offset, all channels": (["RELATIVE_OFFSET"], True, True),
    "Relative Offset, all channels, changing size": (["RELATIVE_OFFSET"], True, True, True),
}


def step_time(types: list[str], use_rotation: bool, use_scale: bool, grows: bool = False) -> float:
    """Return the mean time of a step, in milliseconds."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.scene.frame_end = 25
    add_camera()
    target = add("Leader")
    key(target, "location", {1: (0, 0, 0), 25: (3, 2, 1)})
    key(target, "rotation_euler", {1: (0, 0, 0), 25: (1, 2, 3)})
    if grows:
        key(target, "scale", {1: (1, 1, 1), 25: (2, 2, 2)})
    for number in range(COUNT):
        owner = add(f"Owner {number:03}", location=(number / 10, 0, 0))
        entry = owner.liminal64.constraints.add()
        entry.type, entry.target = types[number % len(types)], target
        entry.use_rotation, entry.use_scale = use_rotation, use_scale
        target = owner
    return play(STEPS, on="ares").last.mean_step_us / 1000


def main() -> None:
    require("ares")
    for name, case in CASES.items():
        print(f"{COUNT} constraints, {name}: {step_time(*case):.2f} ms a step ({TARGET})")
