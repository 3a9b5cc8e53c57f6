"""A new user opens the starter scene. `test_starter` runs this in Blender's real window."""

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d

from support.game_panel import STARTER, click


def main(window):
    bpy.data.objects["Cube"].name = "Unsaved Work"
    bpy.ops.ed.undo_push()
    yield from window.show_sidebar()
    yield from window.screenshot("empty.png")
    yield from click(window, STARTER)
    yield from window.screenshot("starter.png")

    view, opened = window.region(), window.window.scene.name
    door = location_3d_to_region_2d(view, window.area.spaces.active.region_3d, (0, 0, 2.15))
    yield from window.move(view.x + 200, view.y + 200)
    yield from window.press("Z", ctrl=True)
    return {
        "opened": opened,
        "door": (view.x + door.x, view.y + door.y),
        "undone": [(scene.name, sorted(scene.objects.keys())) for scene in bpy.data.scenes],
    }
