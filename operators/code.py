"""The operator that opens the game's C code."""

import bpy
from bpy.types import Context, Operator

from ..addon.problems import LiminalError
from .common import fail
from .project import folder_of, path_of


class LIMINAL64_OT_code_open(Operator):
    """Open the project's src/main.c in this computer's editor for C. A game needs no code"""

    bl_idname = "liminal64.code_open"
    bl_label = "Open main.c"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        try:
            folder_of(path_of(context.scene))
        except LiminalError as error:
            cls.poll_message_set(str(error).rstrip("."))
            return False
        return True

    def execute(self, context: Context) -> set[str]:
        source = folder_of(path_of(context.scene)) / "src"
        if not source.is_dir():
            try:
                bpy.ops.export_scene.liminal64()
            except RuntimeError as error:
                return fail(self, str(error).removeprefix("Error: "))
        main = source / "main.c"  # which a game in C++ has replaced
        return set(bpy.ops.wm.path_open(filepath=str(main if main.exists() else source)))


CLASSES = (LIMINAL64_OT_code_open,)
