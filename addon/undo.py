"""Makes an undo or a redo read the whole file again, where its usual shortcut would crash Blender.

Blender keeps, as it is in memory, each data block that is the same in the two steps. But a handler
runs after the step of an edit has been recorded. If it has since made a kept block point to one
that the undo frees, the pointer dangles. A simulation that is kept likewise goes on using the
bodies of walls that the undo replaces. With Global Undo off, Blender keeps nothing.
"""

from contextlib import ExitStack

import bpy

from . import writing

_restore = ExitStack()
_address = 0  # of the first scene, which changes only if the whole file is read again


def before(*_: object) -> None:
    global _address
    _address = bpy.data.scenes[0].as_pointer()
    if writing.has_new_pointers or any(each.liminal64.walls.enabled for each in bpy.data.scenes):
        preferences = bpy.context.preferences
        writing.keep(_restore, preferences, "is_dirty")
        writing.override(_restore, preferences.edit, {"use_global_undo": False})


def after(*_: object) -> None:
    _restore.close()
    if bpy.data.scenes[0].as_pointer() != _address:  # not so after a step of Edit Mode
        writing.has_new_pointers = False
