"""Writes to Blender's data, for good or for a while.

Those that change nothing are left out, since each would outdate the rigid-body cache.
"""

from contextlib import ExitStack
from typing import Any

from bpy.types import ID

has_new_pointers = False
"""Whether `assign` has made something point to a data block, of which `undo` must know."""


def assign(target: object, /, **values: object) -> None:
    """Set those of the properties that differ. A handler sets pointers only through this."""
    global has_new_pointers
    for name, value in values.items():
        if getattr(target, name) != value:
            setattr(target, name, value)
            has_new_pointers |= isinstance(value, ID)


def keep(undo: ExitStack, target: Any, *names: str) -> None:
    """Put the properties back as they are now when `undo` closes."""
    for name in names:
        value = getattr(target, name)
        undo.callback(setattr, target, name, value.copy() if hasattr(value, "copy") else value)


def override(undo: ExitStack, target: Any, values: dict[str, Any]) -> None:
    """Set those of the properties that differ, until `undo` closes."""
    for name, value in values.items():
        old = getattr(target, name)
        old = tuple(old) if isinstance(value, tuple) else old
        if old != value:
            setattr(target, name, value)
            undo.callback(setattr, target, name, old)
