"""Operators that check the game, and lead to what is wrong with it."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Operator
from mathutils import Matrix

from ..exporters import pipeline
from .common import EditOperator, fail, select_only
from .status import status


def check_scene(
    context: Context, eye: Matrix | None = None, to_play: bool = False
) -> pipeline.Export:
    scene = context.scene
    export = pipeline.prepare(scene, context.view_layer, eye, to_play=to_play, reuse=to_play)
    status.show_check(export, scene)
    return export


class LIMINAL64_OT_check(Operator):
    """List the scene's problems and what it costs the console, without writing anything"""

    bl_idname = "liminal64.check"
    bl_label = "Check Scene"

    def execute(self, context: Context) -> set[str]:
        check_scene(context)
        return {"FINISHED"}


class LIMINAL64_OT_problem_select(EditOperator):
    """Select the object that has this problem"""

    bl_idname = "liminal64.problem_select"
    bl_label = "Select Object"
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty(name="Object", description="Name of the object")
    scene: StringProperty(
        name="Level", description="Name of the level to open first", options={"SKIP_SAVE"}
    )

    def execute(self, context: Context) -> set[str]:
        level = next((each for each in bpy.data.scenes if each.name_full == self.scene), None)
        if level and context.window:
            context.window.scene = level
        objects = context.view_layer.objects
        chosen = next((obj for obj in objects if self.name in {obj.name_full, obj.name}), None)
        if chosen is None:
            return fail(self, f'"{self.name}" is not in this view layer.')
        select_only(context, chosen)
        if not chosen.visible_get():
            self.report({"INFO"}, f'"{chosen.name}" is active, but hidden in the viewport')
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_check, LIMINAL64_OT_problem_select)
