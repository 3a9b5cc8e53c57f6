"""The operator that opens the starter scene."""

import bpy
from bpy.types import Context, SpaceView3D

from ..addon import starter
from .common import EditOperator


class LIMINAL64_OT_starter_add(EditOperator):
    """Open a tiny game, in a hut that is bigger inside, as a new scene. Your own scenes are kept"""

    bl_idname = "liminal64.starter_add"
    bl_label = "Open Starter Scene"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if context.window else "The new scene needs a window to open in"

    def execute(self, context: Context) -> set[str]:
        space, previous = context.space_data, context.scene.name
        if isinstance(space, SpaceView3D):
            if space.local_view:
                bpy.ops.view3d.localview(frame_selected=False)
            starter.look_at_door(space)
        context.window.scene = starter.new_scene()
        self.report({"INFO"}, f'"{previous}" is still in the scene menu, at the top right')
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_starter_add,)
