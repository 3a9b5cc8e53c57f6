"""What test_physics_window.py does in Blender's real window."""

import bpy

from support.build import activate
from support.sidebar import EDGE, LEFT, Sidebar


def main(window):
    sidebar = Sidebar(window)
    yield from window.show_sidebar("OBJECT")
    yield from sidebar.add("Rigid Body")
    yield from window.screenshot("body.png")
    yield from sidebar.turn_to("SCENE")
    yield from sidebar.click("player_add", LEFT)
    yield from window.screenshot("player.png")
    seen = {"players": [obj.name for obj in bpy.data.objects if obj.liminal64.player.enabled]}
    yield from window.press("Z", ctrl=True)
    seen["undone"] = "Player" not in bpy.data.objects

    cube = bpy.data.objects["Cube"]
    seen["body"] = cube.rigid_body.type
    cube.rigid_body.type, cube.hide_render = "PASSIVE", True
    activate(cube)
    yield from window.screenshot("barrier.png")
    yield from sidebar.click("part_remove", EDGE - 0.05)
    seen["removed"] = cube.rigid_body is None
    return seen
