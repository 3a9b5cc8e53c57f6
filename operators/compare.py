"""The operator that shows the game's picture beside Blender's."""

from pathlib import Path

import bpy
from bpy.types import Context, Operator

from ..addon.problems import LiminalError
from ..exporters import comparison
from ..exporters.launch.game import Game
from ..exporters.launch.ways import PLAYS, Ways
from ..exporters.web.page import Comparison
from ..exporters.write import project
from .common import fail
from .preferences import tools


class LIMINAL64_OT_compare(Operator):
    """Show what the console draws from the active camera beside Blender's render, in the browser"""

    bl_idname = "liminal64.compare"
    bl_label = "Compare"

    @classmethod
    def poll(cls, context: Context) -> bool:
        camera, ways = context.scene.camera, Ways(tools())
        if not (camera and camera.type == "CAMERA"):
            cls.poll_message_set("The scene has no active camera. Add one")
        elif ways.missing(PLAYS["web"]):
            cls.poll_message_set(f"{ways.why_compiled('web')} It needs {ways.lacks(PLAYS['web'])}")
        else:
            return True
        return False

    def execute(self, context: Context) -> set[str]:
        scene, layer, folder = context.scene, context.view_layer, Path(bpy.app.tempdir, "compare")
        try:
            contents = comparison.still(scene, layer)
            project.write(contents, folder)
            game = Game(folder, contents, "web", Ways(tools()))
            if build := game.compile():
                build.wait()
            game.compare(Comparison(comparison.render(scene, layer), comparison.remark(scene)))
        except LiminalError as error:
            return fail(self, error)
        self.report({"INFO"}, "The two pictures are in the browser")
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_compare,)
