"""Operators that add, open and mark levels."""

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Scene

from ..addon import handlers, levels
from ..addon.library import why_locked
from ..addon.pieces import new_level
from ..exporters.pipeline import recent
from ..exporters.read.scene import title_of
from .common import EditOperator, scene_obstacle


class LIMINAL64_OT_level_add(EditOperator):
    """Add a level to the game, and open it. If there is none yet, this scene becomes the first"""

    bl_idname = "liminal64.level_add"
    bl_label = "Add Level"
    bl_options = {"UNDO"}

    type: EnumProperty(
        name="Type",
        description="What the new level starts with",
        items=(
            ("ROOM", "Level", "A floor, a player and a sun", "SCENE_DATA", 0),
            (
                "TITLE",
                "Title Screen",
                "A menu with New Game and Continue, shown first",
                "PRESET",
                1,
            ),
        ),
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return scene_obstacle(context)

    def execute(self, context: Context) -> set[str]:
        if self.type == "TITLE":
            scene = new_level.add_title_screen(context.scene, title_of(context.scene))
        else:
            scene = new_level.add_room(context.scene)
        if context.window:
            context.window.scene = scene
        return {"FINISHED"}


class _OnLevel(EditOperator):
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty(name="Level", description="Name of the level's scene")

    def change(self, context: Context, scene: Scene) -> str | None:
        """Do the operator's work, or say why that cannot be done."""
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        scene = next((each for each in bpy.data.scenes if each.name_full == self.name), None)
        if reason := self.change(context, scene) if scene else f'There is no scene "{self.name}"':
            self.report({"ERROR"}, reason)
        return {"CANCELLED" if reason else "FINISHED"}


class LIMINAL64_OT_level_open(_OnLevel):
    """Show this scene in the window. Run starts in the level that is open"""

    bl_idname = "liminal64.level_open"
    bl_label = "Open Level"

    def change(self, context: Context, scene: Scene) -> str | None:
        if not context.window:
            return "There is no window to open it in"
        context.window.scene = scene
        return None


class LIMINAL64_OT_level_set_first(_OnLevel):
    """Start the shipped game in this level"""

    bl_idname = "liminal64.level_set_first"
    bl_label = "Make First Level"
    needs_object_mode = False

    def change(self, _context: Context, scene: Scene) -> str | None:
        if not (reason := why_locked(scene)):
            levels.make_first(scene)
        return reason


CLASSES = (LIMINAL64_OT_level_add, LIMINAL64_OT_level_open, LIMINAL64_OT_level_set_first)

_STEPS: list[tuple[str, handlers.Step]] = [
    ("depsgraph_update_post", recent.after_edit),
    *((event, recent.forget) for event in ("undo_post", "redo_post", "load_pre")),
]


def register() -> None:
    for event, step in _STEPS:
        handlers.subscribe(event, step, early=True)


def unregister() -> None:
    for event, step in _STEPS:
        handlers.unsubscribe(event, step)
    recent.forget()
