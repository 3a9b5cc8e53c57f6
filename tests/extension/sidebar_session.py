"""What test_sidebar.py does in Blender's real window. It leaves a picture of every page."""

import bpy

from liminal64.addon.walls.query import has_walls
from support.build import activate
from support.game_panel import show_preferences
from support.sidebar import LEFT, PAGES, Sidebar

BOX = 0.16  # the share of the sidebar's width at which a header's check box is


def main(window):
    sidebar, seen = Sidebar(window), {}
    yield from window.show_sidebar("SCENE")
    seen["walls"] = []
    for switch in ("walls_add", "walls_remove"):
        yield from sidebar.click(switch, BOX)
        seen["walls"].append(has_walls(bpy.context.scene))

    yield from sidebar.turn_to("GAME")
    yield from sidebar.click("example_open")
    yield from window.press("RET")  # which discards the changes
    yield 1
    seen["opened"] = window.window.scene.name

    for scene in bpy.data.scenes:
        scene.liminal64.portals.use_preview = False
    bpy.data.objects["Big Door"].scale.x *= 2
    yield from sidebar.turn_to("CHECK")
    yield from sidebar.click("liminal64.check")
    yield from sidebar.click("problem_select", LEFT + 0.1, below=True)
    seen["selected"] = [window.window.scene.name, window.window.view_layer.objects.active.name]
    for page in PAGES:
        yield from sidebar.turn_to(page)
        yield from window.screenshot(f"{page.lower()}.png")

    yield from sidebar.turn_to("OBJECT")
    for obj in window.window.scene.objects:
        activate(obj)
        sidebar.region.tag_redraw()
        yield
    yield from show_preferences(window)
    return seen
