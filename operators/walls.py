"""Operators that add and remove the frustum walls."""

from bpy.types import Context, Operator

from ..addon.problems import LiminalError
from ..addon.walls import api, query


class LIMINAL64_OT_walls_add(Operator):
    """Enclose the active camera's view in six walls that keep rigid bodies in shot"""

    bl_idname = "liminal64.walls_add"
    bl_label = "Add Walls"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        if context.scene.library:
            cls.poll_message_set("The scene is linked from another file")
            return False
        if context.scene.camera is None:
            cls.poll_message_set("The scene has no active camera for the walls to follow")
            return False
        return True

    def execute(self, context: Context) -> set[str]:
        try:
            api.update(context.scene)
        except LiminalError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class LIMINAL64_OT_walls_remove(Operator):
    """Delete the frustum walls. Their settings are kept"""

    bl_idname = "liminal64.walls_remove"
    bl_label = "Remove Walls"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        if context.scene.library:
            cls.poll_message_set("The scene is linked from another file")
            return False
        if not query.has_walls(context.scene):
            cls.poll_message_set("The scene has no walls")
            return False
        return True

    def execute(self, context: Context) -> set[str]:
        api.remove(context.scene)
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_walls_add, LIMINAL64_OT_walls_remove)
