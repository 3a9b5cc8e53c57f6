"""The timeline has two halves: the present, and then the past, which the loop puts before it.

main.c keeps the clock in its half by turning it back one cycle, after which all motion repeats.
"""

import math

from bpy.types import Object

from kit import stage

CYCLE = 180  # frames
ERA = 2 * CYCLE
PHASE = f"frame * {math.tau / CYCLE:.8f}"
"""For drivers: an angle that goes round once in a cycle."""


def in_present(obj: Object) -> None:
    stage.show_between(obj, 1, ERA)


def in_past(obj: Object) -> None:
    stage.show_between(obj, ERA + 1, 2 * ERA + 1)


def spin(obj: Object, turns: float = 1) -> None:
    stage.drive(obj, "rotation_euler", 2, f"{turns} * {PHASE}")
