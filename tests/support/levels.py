"""Short ways to make a game of several levels."""

import bpy

from .build import add
from .physics import add_floor
from .rules import do, when


def open_level(scene):
    bpy.context.window.scene = scene
    return scene


def add_level(name, first=False, player=(0, 0, 0)):
    """Add a level with a floor and a player, "NAME Player", and make it the current scene."""
    scene = open_level(bpy.data.scenes.new(name))
    scene.liminal64.is_level, scene.liminal64.is_first_level = True, first
    scene.liminal64.title = "Journey"
    add_floor().name = f"{name} Floor"
    if player:
        add(f"{name} Player", location=player).liminal64.player.enabled = True
    return scene


def on(button, *actions, scene=None):
    """Give a scene, by default the current one, a rule for a button."""
    return when(scene, "BUTTON", *actions, button=button)


def go(level, place=None):
    return do("GO_TO_LEVEL", level=level, place=place)


def position(state):
    """Where the level's player stands."""
    return state.objects[f"{state.level} Player"].matrix.translation
