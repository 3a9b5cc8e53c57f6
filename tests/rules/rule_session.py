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
from support.sidebar import EDGE, Sidebar

FOUND = "You found a key."
NEXT_ROW = 31  # pixels down to a menu, which does not say what it is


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
    yield from sidebar.click_header(0.4)
    yield from sidebar.click_under(NEXT_ROW)
    yield from sidebar.choose(EVENTS, "ENTER")
    actions = (("SET", "variable", "key"), ("SAY", "text", FOUND), ("PLAY_SOUND",), ("DESTROY",))
    for kind, *field in actions:
        yield from sidebar.find("rule_condition_add")
        yield from sidebar.click_under(NEXT_ROW, 0.4)
        yield from sidebar.choose(kinds, kind)
        if field:
            yield from sidebar.fill(*field, below=True)
        elif kind == "PLAY_SOUND":
            yield from sidebar.find("sound.open", below=True)
            yield from sidebar.click_under(0, 0.12)
            yield from sidebar.type("Key")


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
    yield from window.show_sidebar("RULES")
    yield from write_the_keys_rule(window, sidebar)
    seen["by hand"] = read("Key")
    yield from window.screenshot("key.png")
    yield from window.press("Z", ctrl=True)
    seen["undone"] = read("Key")

    yield from sidebar.click("rule_condition_add")
    yield from sidebar.fill("variable", "ke", below=True)
    seen["typed"] = variables.names()
    yield from sidebar.scroll(10)
    yield from sidebar.click("variable_rename", EDGE, below=True)
    yield from sidebar.type("room")
    if "room" not in variables.names():  # the first Enter only left the field
        yield from window.press("RET")
    seen["renamed"] = variables.names()

    activate(bpy.data.objects["Plate"])
    yield from window.screenshot("arrows.png")
    window.area.spaces.active.overlay.show_relationship_lines = False
    yield from window.screenshot("no_arrows.png")
    yield from draw_every_row(window)
    return seen
