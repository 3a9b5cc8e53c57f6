"""Works the N64 tab and its menus with the mouse, for the scripts of `support.window`."""

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

PAGES = ("GAME", "SCENE", "OBJECT", "RULES", "CHECK")
LEFT, RIGHT, EDGE = 0.25, 0.65, 0.84
"""Shares of the sidebar's width, at which to look for a button."""
_STEP = 16  # pixels, less than a button's height
_TOP, _PAGES_ROW, _FIRST_HEADER = 20, 52, 86  # pixels below the sidebar's top


class Sidebar:
    """Finds buttons as a person does, by moving the mouse down them."""

    def __init__(self, window):
        self.window = window

    @property
    def region(self):
        return self.window.region("UI")

    def _hovered(self):
        """The call of the operator under the mouse, or the name of the property."""
        window = self.window
        with bpy.context.temp_override(window=window.window, area=window.area, region=self.region):
            if bpy.ops.ui.copy_python_command_button.poll():
                bpy.ops.ui.copy_python_command_button()
                return bpy.context.window_manager.clipboard
            return (bpy.context.property or (None, ""))[1].rpartition(".")[2]

    def _queue(self, key, **typed):
        """Press and release a key, with no wait for Blender to draw."""
        x, y = self.window.mouse
        self.window.window.event_simulate(key, "PRESS", x=x, y=y, **typed)
        if not key.startswith("WHEEL"):
            self.window.window.event_simulate(key, "RELEASE", x=x, y=y)

    def find(self, name, across=RIGHT, below=False):
        """Leave the mouse on a property, or on an operator whose call has `name` in it.

        The search starts at the top, or with `below` where the mouse is.
        """
        region = self.region
        yield from self.window.redraw()
        top = self.window.mouse[1] if below else region.y + region.height - _TOP
        for y in range(top, region.y, -_STEP):
            yield from self.window.move(region.x + across * region.width, y)
            hovered = self._hovered()
            if hovered == name or (hovered.startswith("bpy.ops") and name in hovered):
                return
        raise AssertionError(f"The sidebar has no {name}")

    def click(self, name, across=RIGHT, below=False):
        yield from self.find(name, across, below)
        yield from self.window.press("LEFTMOUSE")
        yield from self.window.redraw()

    def click_under(self, pixels, across=LEFT):
        """Click so far below the mouse, on a menu or a list, which does not say what it is."""
        place = (self.region.x + across * self.region.width, self.window.mouse[1] - pixels)
        yield from self.window.move(place[0] - 1, place[1])
        yield from self.window.click(*place)

    def turn_to(self, page):
        self.window.mouse = (0, self.region.y + self.region.height)
        yield from self.click_under(_PAGES_ROW, 0.14 + 0.163 * PAGES.index(page))
        yield from self.window.redraw()
        assert bpy.context.window_manager.liminal64_page == page

    def click_header(self, across):
        """Click in the header of the page's first panel."""
        self.window.mouse = (0, self.region.y + self.region.height)
        yield from self.click_under(_FIRST_HEADER, across)
        yield from self.window.redraw()

    def add(self, label):
        """Choose from the Object page's Add menu."""
        yield from self.click("LIMINAL64_MT_add", RIGHT + 0.05)
        yield from self.search(label)

    def scroll(self, notches):
        """Turn the wheel toward oneself, over the panels' left margin."""
        yield from self.window.move(self.region.x + 12, self.region.y + self.region.height / 2)
        for _ in range(abs(notches)):
            self._queue("WHEELDOWNMOUSE" if notches > 0 else "WHEELUPMOUSE")
        yield from self.window.redraw()

    def choose(self, entries, entry):
        """Go down the menu that is open, whose `entries` are known."""
        for _ in range(list(entries).index(entry) + 1):
            self._queue("DOWN_ARROW")
        yield from self.window.press("RET")
        yield from self.window.redraw()

    def search(self, label):
        """Choose from the menu that is open, or from its submenus, by typing."""
        self._queue("SPACE", unicode=" ")
        yield from self.window.redraw()
        yield from self.type(label)

    def type(self, text):
        """Type into the field that is being edited, and press Enter."""
        for letter in text:
            self._queue("A", unicode=letter)
        yield from self.window.redraw()
        yield from self.window.press("RET")
        yield from self.window.redraw()

    def fill(self, name, text, below=False):
        yield from self.click(name, below=below)
        yield from self.type(text)


def on_screen(window, point):
    """Where the viewport shows a point of the scene, in the window's pixels."""
    region = window.region()
    return location_3d_to_region_2d(region, region.data, point) + Vector((region.x, region.y))


def drag(window, start, end, release="LEFTMOUSE"):
    """Drag between two points of the scene. With another `release`, that key ends it first."""
    start, end = on_screen(window, start), on_screen(window, end)
    for nudge in (2, 0):
        yield from window.move(start.x + nudge, start.y)
    yield from window.send("LEFTMOUSE", "PRESS")
    for share in (0.5, 1):
        yield from window.move(*start.lerp(end, share))
    if release != "LEFTMOUSE":
        yield from window.press(release)
    yield from window.send("LEFTMOUSE", "RELEASE")
    yield from window.redraw()
