"""Operators that check, export, build and run the game."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.problems import LiminalError
from ..addon.properties import RELATIVE_PATH
from ..exporters import pipeline
from ..exporters.launch.build import Build, start_game
from ..exporters.launch.tools import Target, Tool, expand_home
from . import status as background
from .common import EditOperator, select_only
from .preferences import tools
from .status import status


def _folder(path: str) -> Path:
    """Return the folder that a path in Blender's notation names."""
    if not path.strip():
        raise LiminalError("The project has no folder. Choose one in the N64 tab.")
    folder = expand_home(bpy.path.abspath(path))
    if not bpy.data.filepath and (path.startswith("//") or not folder.is_absolute()):
        raise LiminalError(
            f'"{path}" is relative to the .blend file, which is not saved yet. Save it, or choose '
            "a folder by its full path."
        )
    return Path(bpy.data.filepath).parent / folder


def _check(context: Context) -> pipeline.Export:
    status.export = pipeline.prepare(context.scene, context.view_layer)
    status.scene_uid = context.scene.session_uid
    status.say("")
    return status.export


def _export(operator: Operator, context: Context, folder: Path) -> pipeline.Export:
    background.cancel_build()  # which would go on with half of each export
    export = _check(context)
    export.write(folder)
    for message in export.messages("WARNING"):
        operator.report({"WARNING"}, message)
    return export


def _fail(operator: Operator, error: LiminalError) -> set[str]:
    operator.report({"ERROR"}, str(error))
    return {"CANCELLED"}


def _is_ready(operator: type[Operator], needed: list[Tool]) -> bool:
    missing = next((tool for tool in needed if not tool.path), None)
    if missing:
        operator.poll_message_set(f"{missing.name} was not found. See the add-on's preferences")
    return not missing


class LIMINAL64_OT_check(Operator):
    """List the scene's problems and what it costs the console, without writing anything"""

    bl_idname = "liminal64.check"
    bl_label = "Check Scene"

    def execute(self, context: Context) -> set[str]:
        _check(context)
        return {"FINISHED"}


class LIMINAL64_OT_problem_select(EditOperator):
    """Select the object that has this problem"""

    bl_idname = "liminal64.problem_select"
    bl_label = "Select Object"
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty(name="Object", description="Name of the object")

    def execute(self, context: Context) -> set[str]:
        objects = context.view_layer.objects
        chosen = next((obj for obj in objects if self.name in {obj.name_full, obj.name}), None)
        if chosen is None:
            return _fail(self, LiminalError(f'"{self.name}" is not in this view layer.'))
        select_only(context, chosen)
        return {"FINISHED"}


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

    def invoke(self, context: Context, _event: Event) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[str]:
        try:
            folder = _folder(self.directory or context.scene.liminal64.directory)
            _export(self, context, folder)
        except LiminalError as error:
            return _fail(self, error)
        status.say(f"Exported to {folder}")
        return {"FINISHED"}


class _Builds(Operator):
    """A click builds in the background. A script's call returns once the build is over."""

    def invoke(self, context: Context, _event: Event) -> set[str]:
        return self._start(context, wait=False)

    def execute(self, context: Context) -> set[str]:
        return self._start(context, wait=True)

    def _start(self, context: Context, wait: bool) -> set[str]:
        try:
            folder, target, plays = self.plan(context)
            rom = _export(self, context, folder).checked().rom

            def finish() -> None:
                status.say(f"Built {folder / rom}" if target == "ares" else "")
                if plays:
                    background.follow_game(start_game(folder, rom, target, tools()))

            build = Build(folder, target, tools())
            if wait:
                build.wait()
                finish()
            else:
                background.follow_build(build, finish)
        except LiminalError as error:
            return _fail(self, error)
        return {"FINISHED"}


class LIMINAL64_OT_build(_Builds):
    """Export the project, and build its ROM"""

    bl_idname = "liminal64.build"
    bl_label = "Build ROM"

    @classmethod
    def poll(cls, _context: Context) -> bool:
        return _is_ready(cls, tools().for_rom())

    def plan(self, context: Context) -> tuple[Path, Target, bool]:
        return _folder(context.scene.liminal64.directory), "ares", False


class LIMINAL64_OT_run(_Builds):
    """Export the project, build it and play it"""

    bl_idname = "liminal64.run"
    bl_label = "Run"

    on: EnumProperty(
        name="On",
        description="Where to play",
        items=(
            ("ARES", "Emulator", "Play the ROM in ares"),
            ("DESKTOP", "Desktop", "Play the same game on this computer, with no SDK"),
        ),
    )

    @classmethod
    def description(cls, _context: Context, properties: Any) -> str:
        where = "its ROM in ares" if properties.on == "ARES" else "it on this computer"
        return f"Export the project, build it, and play {where}"

    @classmethod
    def poll(cls, _context: Context) -> bool:
        return _is_ready(cls, [tools().make])

    def plan(self, context: Context) -> tuple[Path, Target, bool]:
        path = context.scene.liminal64.directory
        if self.on == "ARES":
            tools().ares.require()
        background.stop_game()  # or Windows could not replace its program
        is_homeless = path.startswith("//") and not bpy.data.filepath
        folder = Path(bpy.app.tempdir, "liminal64") if is_homeless else _folder(path)
        return folder, "ares" if self.on == "ARES" else "desktop", True


class LIMINAL64_OT_build_cancel(Operator):
    """Stop the build"""

    bl_idname = "liminal64.build_cancel"
    bl_label = "Cancel Build"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, _context: Context) -> bool:
        cls.poll_message_set("Nothing is being built")
        return status.build is not None

    def execute(self, _context: Context) -> set[str]:
        background.cancel_build()
        return {"FINISHED"}


CLASSES = (
    LIMINAL64_OT_check,
    LIMINAL64_OT_problem_select,
    EXPORT_SCENE_OT_liminal64,
    LIMINAL64_OT_build,
    LIMINAL64_OT_run,
    LIMINAL64_OT_build_cancel,
)
