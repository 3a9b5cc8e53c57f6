"""The timeline has two halves: the present, and then the past, which the loop puts before it.

main.c keeps the clock in its half by turning it back one cycle, after which all motion repeats.
"""

from bpy.types import Object

from ..kit import stage

ERA = 2 * stage.CYCLE


def in_present(obj: Object) -> None:
    stage.show_between(obj, 1, ERA)


def in_past(obj: Object) -> None:
    stage.show_between(obj, ERA + 1, 2 * ERA + 1)
