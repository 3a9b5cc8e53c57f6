"""What test_physics_window.py does in Blender's real window."""

import bpy

from liminal64.panels import physics
from support.build import activate

ADD_PLAYER, ADD_RIGID_BODY = 48, 165
"""Pixels below the sidebar's top, with no other panel in it."""


def press(window, depth):
    sidebar = window.region("UI")
    yield from window.click(sidebar.x + sidebar.width / 2, sidebar.y + sidebar.height - depth)
    yield from window.redraw()


def main(window):
    panels = [getattr(bpy.types, name) for name in dir(bpy.types) if "LIMINAL64_PT_" in name]
    ours = [panel.__name__ for panel in physics.CLASSES]
    others = [panel for panel in panels if panel.__name__ not in ours]
    others.sort(key=lambda panel: bool(getattr(panel, "bl_parent_id", "")))
    for panel in reversed(others):
        bpy.utils.unregister_class(panel)

    yield from window.show_sidebar()
    yield from press(window, ADD_RIGID_BODY)
    yield from window.screenshot("body.png")
    yield from press(window, ADD_PLAYER)
    yield from window.screenshot("player.png")
    seen = {"players": [obj.name for obj in bpy.data.objects if obj.liminal64.player.enabled]}
    yield from window.press("Z", ctrl=True)
    seen["undone"] = "Player" not in bpy.data.objects

    cube = bpy.data.objects["Cube"]
    seen["body"] = cube.rigid_body.type
    cube.rigid_body.type, cube.hide_render = "PASSIVE", True
    activate(cube)
    yield from window.screenshot("barrier.png")
    for panel in others:
        bpy.utils.register_class(panel)
    return seen
