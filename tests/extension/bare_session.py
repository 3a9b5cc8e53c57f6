"""The README's first steps in Blender's real window, with the players and no tool in sight."""

import bpy

from liminal64.operators.status import status
from support.game_panel import (
    BUILD_ROM,
    BUILD_WEB,
    RUN,
    STARTER,
    click,
    run_from_view,
    show_preferences,
    take_tools_away,
)


def main(window):
    folder, seen = window.folder, {}
    opened = take_tools_away(folder)

    def press(button):
        yield from click(window, button)
        yield 0.5

    yield from window.show_sidebar()
    yield from window.screenshot("first.png")
    yield from click(window, STARTER)
    yield from press(RUN)
    run_button = window.mouse
    yield from window.screenshot("run.png")
    yield from run_from_view(window)
    yield 0.5
    seen["opened"] = opened.read_text().split()

    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    yield from press(BUILD_WEB)
    seen["page"] = str(status.result)
    yield from press(BUILD_ROM)
    seen["rom"] = str(status.result)
    yield from window.screenshot("built.png")

    (folder / "n64/src/main.c").write_text("int main(void) { return 0; }\n")
    status.say("")
    yield from window.click(*run_button)
    yield 2  # for the tooltip
    seen["opened with code"] = opened.read_text().split()
    yield from window.screenshot("code.png")

    yield from show_preferences(window)
    return seen
