"""The operator that exports the project."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, Operator
from mathutils import Matrix

from ..addon.problems import LiminalError
from ..addon.properties import RELATIVE_PATH
from ..exporters import pipeline
from . import replacing
from . import status as background
from .check import check_scene
from .common import fail
from .project import folder_of, path_of
from .status import status


def export_to(
    operator: Operator,
    context: Context,
    folder: Path,
    eye: Matrix | None = None,
    to_play: bool = False,
) -> pipeline.Export:
    background.cancel_build()  # which would go on with half of each export
    export = check_scene(context, eye, to_play)
    export.write(folder)
    for message in export.messages("WARNING"):
        operator.report({"WARNING"}, message)
    return export


class EXPORT_SCENE_OT_liminal64(Operator):
    """Write the scene and its runtime as a libdragon project"""

    bl_idname = "export_scene.liminal64"
    bl_label = "Export Project"

    directory: StringProperty(
        name="Folder",
        description="Folder of the project. Empty uses the scene's",
        subtype="DIR_PATH",
        options={"SKIP_SAVE", *RELATIVE_PATH},
    )
    use_browser: BoolProperty(
        name="Choose Folder",
        description="Open the file browser first",
        default=True,
        options={"HIDDEN", "SKIP_SAVE"},
    )

    def _path(self, context: Context) -> str:
        return self.directory or path_of(context.scene)

    def invoke(self, context: Context, event: Event) -> set[str]:
        if self.use_browser:
            context.window_manager.fileselect_add(self)
            return {"RUNNING_MODAL"}
        other = replacing.other_game(context, self._path(context))
        return replacing.ask(self, context, event, other) if other else self.execute(context)

    def execute(self, context: Context) -> set[str]:
        was_browsed = self.use_browser and self.options.is_invoke
        if was_browsed and replacing.other_game(context, self._path(context)):
            # Only `invoke` can open a question.
            again = bpy.ops.export_scene.liminal64
            again("INVOKE_DEFAULT", directory=self._path(context), use_browser=False)
            return {"CANCELLED"}
        try:
            folder = folder_of(self._path(context))
            export_to(self, context, folder)
        except LiminalError as error:
            return fail(self, error)
        status.say(f"Exported to {folder}")
        return {"FINISHED"}


CLASSES = (EXPORT_SCENE_OT_liminal64,)
