"""What test_rule_window.py does in Blender's real window: it gives the example's key its rule."""

import importlib

import bpy
from mathutils import Vector

from liminal64.addon.rules import sentences, variables
from liminal64.addon.rules.catalog import ACTIONS, EVENTS
from liminal64.addon.rules.settings import ACTION_ITEMS
from support import examples
from support.build import activate, add
from support.rules import do, when

FOUND = "You found a key."
STEP = 15  # pixels, less than a button's height
NEXT_ROW, NEXT_PART = 26, 38  # pixels down to a menu, which does not say what it is


class Sidebar:
    """Finds buttons as a person does, by moving the mouse down them."""

    def __init__(self, window):
        self.window = window

    def _hovered(self):
        """The name of the property under the mouse, or of the operator."""
        window = self.window
        with bpy.context.temp_override(
            window=window.window, area=window.area, region=window.region("UI")
        ):
            if bpy.ops.ui.copy_python_command_button.poll():
                bpy.ops.ui.copy_python_command_button()
                return bpy.context.window_manager.clipboard.partition("(")[0]
            return (bpy.context.property or (None, ""))[1]

    def _queue(self, key, **typed):
        """Press and release a key, with no wait for Blender to draw."""
        x, y = self.window.mouse
        self.window.window.event_simulate(key, "PRESS", x=x, y=y, **typed)
        self.window.window.event_simulate(key, "RELEASE", x=x, y=y)

    def find(self, name, across=0.6):
        """Leave the mouse on the next button down that has `name`."""
        region = self.window.region("UI")
        for y in range(self.window.mouse[1], region.y, -STEP):
            yield from self.window.move(region.x + across * region.width, y)
            if self._hovered().rpartition(".")[2] == name:
                return
        raise AssertionError(f"The sidebar has no {name}")

    def to_top(self):
        region = self.window.region("UI")
        yield from self.window.move(region.x + region.width / 2, region.y + region.height - STEP)

    def choose(self, place, entries, entry):
        """Open the menu at `place`, and choose an entry with the keyboard."""
        yield from self.window.click(*place)
        for _ in range(entries.index(entry) + 1):
            self._queue("DOWN_ARROW")
        yield from self.window.press("RET")

    def type(self, text):
        """Type into the field that is being edited, and press Enter."""
        for letter in text:
            self._queue("A", unicode=letter)
        yield from self.window.redraw()
        yield from self.window.press("RET")

    def fill(self, name, text):
        yield from self.find(name)
        yield from self.window.press("LEFTMOUSE")
        yield from self.type(text)


def read(name):
    return [sentences.of_rule(rule) for rule in bpy.data.objects[name].liminal64.rules]


def open_example(window):
    puzzle = importlib.import_module(f"{examples.MODULE}.examples.puzzle")
    with window.in_viewport():
        bpy.data.batch_remove(bpy.data.objects)
        puzzle.build()
    for name in ("Sky", "Courts"):
        bpy.data.objects[name].hide_set(True)
    bpy.context.scene.liminal64.portals.use_preview = False
    view = window.area.spaces.active.region_3d
    view.view_location, view.view_distance = (1, 3, 1), 14
    view.view_rotation = Vector((0.2, -1, 0.5)).to_track_quat("Z", "Y")


def write_the_keys_rule(window, sidebar):
    kinds = [item[0] for item in ACTION_ITEMS if item[0]]
    left = window.region("UI").x + 80
    yield from sidebar.to_top()
    yield from sidebar.find("liminal64_rules_of")
    yield from sidebar.choose((left, window.mouse[1] - NEXT_ROW), list(EVENTS), "ENTER")
    rule_top = window.mouse
    for kind, *field in (("SET", "variable", "key"), ("SAY", "text", FOUND), ("DESTROY",)):
        window.mouse = (left, rule_top[1] - 6 * NEXT_ROW)
        yield from sidebar.find("rule_condition_add")
        yield from sidebar.choose((left, window.mouse[1] - NEXT_PART), kinds, kind)
        if field:
            yield from sidebar.fill(*field)


def draw_every_row(window):
    """Any exception in the panel fails the test."""
    scene = bpy.context.scene
    gone = add("Gone")
    for owner in (add("Everything"), scene):
        actions = [do(kind) for kind in ACTIONS]
        when(owner, "START", *actions, do("SPAWN", place=gone), conditions=[("a", "LESS", 1)] * 2)
    bpy.data.objects.remove(gone)
    activate(bpy.data.objects["Everything"])
    rule = bpy.context.object.liminal64.rules[0]
    for index in range(len(rule.actions)):
        rule.active_action, rule.event = index, list(EVENTS)[index % len(EVENTS)]
        window.region("UI").tag_redraw()
        yield
    yield from window.screenshot("mistakes.png")
    bpy.context.view_layer.objects.active = None
    scene.liminal64.active_rule = 1
    yield from window.screenshot("scene.png")


def main(window):
    open_example(window)
    seen, sidebar = {"scripted": read("Key")[0]}, Sidebar(window)
    activate(bpy.data.objects["Key"])
    bpy.context.object.liminal64.rules.clear()
    with window.in_viewport():
        bpy.ops.ed.undo_push()
    yield from window.show_sidebar("N64 Rules")
    yield from write_the_keys_rule(window, sidebar)
    seen["by hand"] = read("Key")
    yield from window.screenshot("key.png")
    yield from window.press("Z", ctrl=True)
    seen["undone"] = read("Key")

    yield from sidebar.to_top()
    yield from sidebar.find("rule_condition_add")
    yield from window.press("LEFTMOUSE")
    yield from sidebar.fill("variable", "ke")
    seen["typed"] = variables.names()
    yield from sidebar.find("variable_rename", across=0.83)
    yield from window.press("LEFTMOUSE")
    yield from sidebar.type("room")
    if "room" not in variables.names():  # the first Enter only left the field
        yield from window.move(window.mouse[0], window.mouse[1] + 2 * NEXT_ROW)
        yield from window.press("RET")
    seen["renamed"] = variables.names()

    activate(bpy.data.objects["Plate"])
    yield from window.screenshot("arrows.png")
    window.area.spaces.active.overlay.show_relationship_lines = False
    yield from window.screenshot("no_arrows.png")
    yield from draw_every_row(window)
    return seen
