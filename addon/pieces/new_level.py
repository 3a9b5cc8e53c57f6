"""New levels that play as they are: a room to build in, and a title screen."""

import math

import bpy
from bpy.types import Scene
from mathutils import Vector

from .. import levels
from .builder import Builder, add_rule, do
from .shapes import Shape

_SHARED = {
    "render": ("fps", "fps_base", "resolution_x", "resolution_y"),
    "view_settings": ("view_transform",),
    "liminal64": ("title", "directory"),
    "liminal64.text": ("font", "size", "characters"),
}
_MENU = "title menu"  # the variable that holds the choice


def _start(name: str, like: Scene) -> tuple[Scene, Builder]:
    """Return an empty level with the world and the settings of `like`, which becomes one too."""
    if not levels.all_levels():
        like.liminal64.is_first_level = True
    levels.make_first(levels.all_levels()[0])  # so that it stays first, whatever the new one's name
    scene = bpy.data.scenes.new(name)
    scene.world, scene.liminal64.is_level = like.world, True
    for path, names in _SHARED.items():
        for each in names:
            setattr(scene.path_resolve(path), each, getattr(like.path_resolve(path), each))
    return scene, Builder(scene.view_layers[0], scene.collection, Vector())


def add_room(like: Scene) -> Scene:
    scene, builder = _start("Level", like)
    floor = Shape()
    floor.box("Stone", (-8, 8), (-8, 8), (-0.5, 0))
    builder.add("Floor", floor)
    builder.add("Player", None, (0, -5, 0)).liminal64.player.enabled = True
    sun = builder.add("Sun", bpy.data.lights.new("Sun", "SUN"), (0, -6, 8))
    sun.rotation_euler, sun.data.energy = (0.8, 0, 0.5), 3
    return scene


def add_title_screen(like: Scene, title: str) -> Scene:
    """The game starts with it, and New Game leads to the level that was first."""
    scene, builder = _start("Title", like)
    start = levels.all_levels()[0]
    levels.make_first(scene)
    scene.camera = builder.add("Title Camera", bpy.data.cameras.new("Title Camera"), (0, -6, 1.5))
    scene.camera.rotation_euler.x = math.pi / 2
    heading = do("SAY", text=title, position="CENTER", seconds=0)
    add_rule(scene, "START", do("SHOW_IMAGE", seconds=0), heading)
    for has_save, options in enumerate(("New Game", "New Game | Continue")):
        menu = do("CHOOSE", text=options, variable=_MENU)
        add_rule(scene, "START", menu, only_if=[{"variable": "has_save", "value": has_save}])
    for choice, action in enumerate((do("NEW_GAME", level=start), do("LOAD")), 1):
        add_rule(scene, "BECOMES_TRUE", action, only_if=[{"variable": _MENU, "value": choice}])
    return scene
