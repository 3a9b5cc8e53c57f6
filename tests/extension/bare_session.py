"""The README's first steps in Blender's real window, with the players and no tool in sight."""

import os

import bpy

from liminal64.operators.status import status
from support.game_panel import (
    BUILD_ROM,
    BUILD_WEB,
    FROM_VIEW,
    RUN,
    STARTER,
    STARTER_HEIGHT,
    click,
    show_preferences,
)


def main(window):
    folder, seen = window.folder, {}
    browser, opened = folder / "browser", folder / "opened.txt"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    nothing = str(folder / "nothing")
    os.environ.update(PATH=nothing, N64_INST=nothing, ARES=nothing)
    os.environ.update(BROWSER=str(browser), XDG_CACHE_HOME=str(folder))

    def press(button):
        yield from click(window, button, up=STARTER_HEIGHT)
        yield 0.5

    yield from window.show_sidebar()
    yield from window.screenshot("first.png")
    yield from click(window, STARTER)
    yield from press(RUN)
    yield from window.screenshot("run.png")
    yield from press(FROM_VIEW)
    seen["opened"] = opened.read_text().split()

    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    yield from press(BUILD_WEB)
    seen["page"] = str(status.result)
    yield from press(BUILD_ROM)
    seen["rom"] = str(status.result)
    yield from window.screenshot("built.png")

    (folder / "n64/src/main.c").write_text("int main(void) { return 0; }\n")
    status.say("")
    yield from press(RUN)
    yield 2  # for the tooltip
    seen["opened with code"] = opened.read_text().split()
    yield from window.screenshot("code.png")

    yield from show_preferences(window)
    return seen
