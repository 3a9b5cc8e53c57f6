"""Works the Game panel in Blender's real window, for the scripts of `support.window`."""

import sys

import bpy

from liminal64.operators.preferences import ADD_ON

# Where the buttons are: across the sidebar as a share, and down from its top in pixels.
STARTER, RUN, FROM_VIEW = (0.45, 52), (0.28, 84), (0.68, 84)
BUILD_ROM, BUILD_WEB, EXPORT, CANCEL = (0.28, 160), (0.68, 160), (0.45, 180), (0.84, 205)
STARTER_HEIGHT = 32  # by which the others move up once that button has gone


def click(window, button, up=0):
    region = window.region("UI")
    yield from window.redraw()
    yield from window.click(
        region.x + button[0] * region.width, region.y + region.height - button[1] + up
    )


def show_preferences(window):
    for name in [name for name in sys.modules if name.startswith("liminal64")]:
        del sys.modules[name]  # the tests' aliases, which Blender would list as faults
    bpy.ops.preferences.addon_show(module=ADD_ON)
    yield 3
    yield from window.screenshot("preferences.png")
