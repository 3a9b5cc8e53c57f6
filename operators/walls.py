"""Operators that add and remove the frustum walls."""

from bpy.types import Context

from ..addon.problems import LiminalError
from ..addon.walls import api, query
from .common import EditOperator, fail, scene_obstacle


class LIMINAL64_OT_walls_add(EditOperator):
    """Enclose the active camera's view in six walls that keep rigid bodies in shot"""

    bl_idname = "liminal64.walls_add"
    bl_label = "Keep in Shot"
    needs_object_mode = False

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        no_camera = "The scene has no active camera for the walls to follow"
        return scene_obstacle(context) or (None if context.scene.camera else no_camera)

    def execute(self, context: Context) -> set[str]:
        try:
            api.update(context.scene)
        except LiminalError as error:
            return fail(self, error)
        return {"FINISHED"}


class LIMINAL64_OT_walls_remove(EditOperator):
    """Delete the walls round the camera's view. Their settings are kept"""

    bl_idname = "liminal64.walls_remove"
    bl_label = "Stop Keeping in Shot"
    needs_object_mode = False

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        no_walls = "Keep in Shot is off"
        return scene_obstacle(context) or (None if query.has_walls(context.scene) else no_walls)

    def execute(self, context: Context) -> set[str]:
        api.remove(context.scene)
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_walls_add, LIMINAL64_OT_walls_remove)
