"""What test_portal_placing.py does in Blender's real window, in the starter scene."""

import bpy

from support.game_panel import STARTER
from support.sidebar import LEFT, Sidebar, drag, on_screen

HUT, IN_THE_DOOR = (1.25, 0, 1), (-0.7, 0, 1.5)


def blocks():
    return [sorted(each.keys()) for each in (bpy.data.objects, bpy.data.meshes, bpy.data.materials)]


def place(name):
    return bpy.data.objects[name].location[:]


def main(window):
    sidebar, seen = Sidebar(window), {}
    yield from window.show_sidebar()
    yield from sidebar.click(*STARTER)
    yield from sidebar.turn_to("OBJECT")

    seen["heights"] = []
    for end, release in ((2.9, "LEFTMOUSE"), (3.3, "ESC")):
        yield from drag(window, (0, 0, bpy.context.object.dimensions.z), (0, 0, end), release)
        seen["heights"].append(bpy.data.objects["Hall Door"].liminal64.portal.height)
    yield from window.press("Z", ctrl=True)
    seen["heights"].append(bpy.data.objects["Hall Door"].liminal64.portal.height)

    before = blocks()
    yield from sidebar.add("Portals on Walls")
    yield from window.click(*on_screen(window, HUT))
    yield from window.press("ESC")
    seen["cancelled"] = blocks() == before and bpy.context.object.name == "Hut Door"

    yield from sidebar.add("Portals on Walls")
    yield from window.click(*on_screen(window, HUT))
    yield from window.move(*on_screen(window, IN_THE_DOOR))
    yield from window.screenshot("placing.png")
    yield from window.press("LEFTMOUSE")
    seen["on the hut"], seen["through the door"] = place("Portal A"), place("Portal B")

    for name, key in (("put back", "ESC"), ("moved", "LEFTMOUSE")):
        yield from sidebar.click("portal_place", LEFT)
        yield from window.move(*on_screen(window, (-1.3, 0, 2)))
        yield from window.press(key, ctrl=key == "LEFTMOUSE")
        seen[name] = place("Portal B")
    for _ in range(2):
        yield from window.press("Z", ctrl=True)
    seen["undone"] = blocks()[0] == before[0]
    return seen
