"""Data that comes from other files: linked, which cannot be edited, and library overrides."""

from importlib import import_module
from typing import TypeVar

import bpy
from bpy.types import ID, PropertyGroup

_Group = TypeVar("_Group", bound=type[PropertyGroup])

# The bpy 4.2 module never frees a property's callback, and crashes at exit if its globals
# still lead to `bpy`. They lead here, and Python empties every module that is still held at exit.
_ADD_ON = import_module("...", __name__)


def overridable(group: _Group) -> _Group:
    """Let a library override keep its own value of every property. Every settings class needs it.

    Blender puts any other property back to the library's value when the file is opened, and that
    includes a pointer that should lead to another override.
    """
    for each in group.__annotations__.values():
        is_list = each.function is bpy.props.CollectionProperty
        extra = {"USE_INSERTION", "NO_PROPERTY_NAME"} if is_list else set()
        each.keywords["override"] = {"LIBRARY_OVERRIDABLE", *extra}
    return group


def is_local(block: ID) -> bool:
    """Say whether `block` is this file's alone, so that any change to it is saved."""
    return not (block.library or block.override_library)


def why_locked(block: ID) -> str | None:
    """Say why the settings of `block` cannot be edited, if they cannot."""
    if block.library:
        return f'"{block.name}" comes from a library. Override it, or make it local'
    if block.override_library and block.override_library.is_system_override:
        return f'"{block.name}" is a locked override. Use Library Override > Make on it'
    return None
