"""The operator that opens the starter scene."""

import bpy
from bpy.types import Context, Operator, SpaceView3D

from ..addon import starter


class LIMINAL64_OT_starter_add(Operator):
    """Add a scene with a hut that is bigger inside, and switch to it. Your own scenes are kept"""

    bl_idname = "liminal64.starter_add"
    bl_label = "Open Starter Scene"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        if context.mode != "OBJECT":
            cls.poll_message_set("Switch to Object Mode")
        return context.mode == "OBJECT" and context.window is not None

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
