"""Follows docs/first-level.md with the mouse and the keyboard, with no tool in sight."""

import sys
from pathlib import Path

import bpy

from liminal64.addon.rules.catalog import EVENTS
from liminal64.addon.rules.settings import ACTION_ITEMS
from liminal64.operators.status import status
from support.game_panel import BUILD_ROM, BUILD_WEB, RUN, STARTER, take_tools_away
from support.sidebar import LEFT, RIGHT, Sidebar, drag, on_screen

sys.path.insert(0, str(Path(__file__).parent))
from tutorial import LIFT, WALLS

SKY = (400, 600)  # a place in the viewport with nothing to click


def shift_a(window, label):
    yield from window.move(*SKY)
    yield from window.press("A", shift=True)
    yield from Sidebar(window).search(label)


def play_the_starter(window, sidebar):
    yield from window.press("N")
    yield 1
    assert sidebar.region.active_panel_category == "N64"
    yield from sidebar.click(*STARTER)
    yield from sidebar.click(*RUN)


def walk_in(window, sidebar):
    yield from sidebar.click("walk", LEFT)
    view = window.area.spaces.active.region_3d
    yield from window.send("W", "PRESS")
    while view.view_location.x < 50:
        yield
    yield from window.send("W", "RELEASE")
    yield from window.press("RET")


def lock_the_way(window, _sidebar):
    yield from shift_a(window, "Key and Door")


def hide_the_key(window, _sidebar):
    yield from window.click(*on_screen(window, bpy.data.objects["Key"].location))
    yield from window.redraw()
    for key in "GZ":
        yield from window.press(key)
    for letter in LIFT:
        yield from window.press({"2": "TWO", ".": "PERIOD", "5": "FIVE"}[letter], unicode=letter)
    yield from window.press("RET")


def place_portals(window, _sidebar):
    yield from shift_a(window, "Portals on Walls")
    for wall in WALLS:
        yield from window.click(*on_screen(window, wall))
        yield from window.redraw()
    x, y, z = bpy.data.objects["Portal B"].location
    yield from drag(window, (x + 0.6, y, z), (x + 1, y, z))


def add_action(sidebar, kind):
    yield from sidebar.find("rule_action_duplicate", 0.84)
    yield from sidebar.click_under(0, 0.35)
    yield from sidebar.choose([item[0] for item in ACTION_ITEMS if item[0]], kind)


def write_the_ending(window, sidebar):
    yield from sidebar.turn_to("RULES")
    yield from sidebar.click_header(RIGHT + 0.05)
    yield from sidebar.click_under(30)
    events = [name for name, event in EVENTS.items() if not event.needs_object]
    yield from sidebar.choose(events, "BECOMES_TRUE")
    yield from sidebar.fill("variable", "won")
    yield from sidebar.find("value", below=True)
    yield from sidebar.click_under(30, RIGHT)
    yield from sidebar.choose([item[0] for item in ACTION_ITEMS if item[0]], "FADE")
    yield from add_action(sidebar, "SAY")
    yield from sidebar.scroll(10)
    yield from sidebar.fill("text", "The End")
    yield from add_action(sidebar, "WAIT")
    yield from sidebar.fill("seconds", "3")
    yield from add_action(sidebar, "NEW_GAME")
    yield from sidebar.scroll(-20)
    yield from sidebar.click(*RUN)


def save(window, sidebar):
    yield from sidebar.turn_to("GAME")
    yield from sidebar.click("save_mainfile")
    yield 1
    dialog = bpy.context.window_manager.windows[-1]
    area = dialog.screen.areas[0]
    chosen = area.spaces.active.params
    chosen.directory, chosen.filename = bytes(window.folder), "My Game.blend"
    with bpy.context.temp_override(window=dialog, area=area):
        bpy.ops.file.execute()
    yield 1


STEPS = (
    play_the_starter,
    walk_in,
    lock_the_way,
    hide_the_key,
    place_portals,
    write_the_ending,
    save,
)


def main(window):
    sidebar, opened, built = Sidebar(window), take_tools_away(window.folder), []
    for step in STEPS:
        yield from step(window, sidebar)
        yield from window.screenshot(f"{step.__name__}.png")
    for button in (BUILD_WEB, BUILD_ROM):
        yield from sidebar.click(*button)
        built.append(str(status.result))
    yield from window.screenshot("built.png")
    return {"opened": opened.read_text().split(), "built": built}
