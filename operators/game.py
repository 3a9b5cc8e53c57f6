"""Operators that build and run the game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty
from bpy.types import Context, Event, Operator
from mathutils import Matrix

from ..addon.levels import first_of
from ..addon.problems import LiminalError
from ..exporters.launch import scratch, ways
from ..exporters.launch.game import Game
from ..exporters.launch.ways import Way
from . import replacing
from . import status as background
from .common import fail
from .export import export_to
from .preferences import PLAY_ITEMS
from .project import folder_of, is_homeless, path_of, ways_for
from .status import status


def _viewport_eye(context: Context) -> Matrix:
    """Return the eye of the viewport under the mouse, or else of the largest."""
    areas = [a for a in context.screen.areas if a.type == "VIEW_3D"] if context.screen else []
    if not areas:
        raise LiminalError("Run from View needs a 3D viewport. Open one.")
    area = context.area if context.area in areas else max(areas, key=lambda a: a.width * a.height)
    space = area.spaces.active
    view = space.region_3d
    camera = space.camera if space.use_local_camera else context.scene.camera
    if view.view_perspective == "CAMERA" and camera:
        place, turn, _ = camera.matrix_world.decompose()
        return Matrix.LocRotScale(place, turn, None)
    pivot = Matrix.LocRotScale(view.view_location, view.view_rotation, None)
    return pivot @ Matrix.Translation((0, 0, view.view_distance))


class _Builds(Operator):
    """A click compiles in the background. A script's call returns once the build is over."""

    choices = ways.PLAYS

    @classmethod
    def poll(cls, context: Context) -> bool:
        here = ways_for(context.scene)
        if any(not here.missing(way) for way in cls.choices.values()):
            return True
        reason = here.why_compiled("web") if here.own_code else "There is no player for this."
        needs = "; or ".join(map(here.lacks, cls.choices.values()))
        cls.poll_message_set(f"{reason} It needs {needs}. Exporting works without them")
        return False

    def invoke(self, context: Context, event: Event) -> set[str]:
        is_copy = getattr(self, "from_view", False)
        other = not is_copy and replacing.other_game(context, path_of(context.scene))
        return replacing.ask(self, context, event, other) if other else self.execute(context)

    def execute(self, context: Context) -> set[str]:
        return self._try(context, wait=not self.options.is_invoke)

    def _try(self, context: Context, wait: bool) -> set[str]:
        try:
            game, finish = self.plan(context)
            build = game.compile()
            if build and not wait:
                background.follow_build(build, finish)
                return {"FINISHED"}
            if build:
                build.wait()
            finish()
        except LiminalError as error:
            status.say(str(error), failed=True)
            return fail(self, error)
        return {"FINISHED"}


def _described(context: Context, text: str, way: Way) -> str:
    """The tooltip of a button that is greyed out says why."""
    here = ways_for(context.scene)
    return f"{text}.\n{here.summary(way).rstrip('.')}" if here.missing(way) else text


class LIMINAL64_OT_build(_Builds):
    """Export the project, and build its ROM or its web page"""

    bl_idname = "liminal64.build"
    bl_label = "Build"
    choices = ways.BUILDS

    target: EnumProperty(
        name="Target",
        description="What to build",
        items=(
            ("ROM", "ROM", "A .z64 file for an emulator or a flash cartridge"),
            ("WEB", "Web Page", "One HTML file that plays in any browser"),
        ),
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        if properties.target == "WEB":
            text = "Export the project, and build one HTML file that plays it in any browser"
            return _described(context, text, ways.BUILDS["web"])
        return _described(context, "Export the project, and build its ROM", ways.BUILDS["ares"])

    def plan(self, context: Context) -> tuple[Game, Callable[[], None]]:
        way, here = ways.BUILDS["web" if self.target == "WEB" else "ares"], ways_for(context.scene)
        folder = folder_of(path_of(context.scene))
        here.require(way)
        game = Game(folder, export_to(self, context, folder).checked(), way.target, here)
        return game, lambda: status.show_result(game.ship())


class LIMINAL64_OT_run(_Builds):
    """Export the project, build it and play it"""

    bl_idname = "liminal64.run"
    bl_label = "Run"

    on: EnumProperty(
        name="On",
        description="Where to play. If it is not given, the first of these that works",
        items=PLAY_ITEMS,
        options={"SKIP_SAVE"},
    )
    from_view: BoolProperty(
        name="From View",
        description="Start at the 3D viewport's eye. The exported project keeps the true start",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def _way(cls, context: Context, properties: Any) -> Way:
        if properties.is_property_set("on"):
            return ways.PLAYS[properties.on.lower()]
        return ways_for(context.scene).best()

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        way = cls._way(context, properties)
        where = {"ares": "in ares", "desktop": "on this computer", "web": "in the browser"}
        start = ", starting at the viewport's eye" if properties.from_view else ""
        return _described(context, f"Export the game, and play it {where[way.target]}{start}", way)

    def plan(self, context: Context) -> tuple[Game, Callable[[], None]]:
        scene = context.scene
        way, here = self._way(context, self.properties), ways_for(scene)
        here.require(way)
        eye = _viewport_eye(context) if self.from_view else None
        background.stop_game()  # or Windows could not replace its program
        background.cancel_build()
        path, first = path_of(scene), first_of(scene)
        folder = Path(bpy.app.tempdir, "liminal64") if is_homeless(path) else folder_of(path)
        # A start that is not the true one must never be shipped.
        if eye is not None or scene != first:
            folder = scratch.mirror(folder, Path(bpy.app.tempdir))
        export = export_to(self, context, folder, eye, to_play=True)
        game = Game(folder, export.checked(), way.target, here)
        tab = f"{bpy.data.filepath or (bpy.app.tempdir, first.session_uid)} {first.name_full}"

        def finish() -> None:
            if process := game.play(tab, keep_place=eye is None):
                background.follow_game(process)
            status.say("Playing in the browser." if process is None else "")

        return game, finish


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


CLASSES = (LIMINAL64_OT_build, LIMINAL64_OT_run, LIMINAL64_OT_build_cancel)
