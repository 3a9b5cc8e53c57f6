"""What test_extension_window.py does in Blender's real window: it clicks through the Game panel."""

import bpy

from liminal64.operators.preferences import chosen, tools
from liminal64.operators.status import status
from support.build import add_box
from support.game_panel import CANCEL, EXPORT, RUN, click


def until(condition):
    while not condition():
        yield 0.1


def main(window):
    if not all(tool.path for tool in tools().for_desktop()):
        return None
    seen, project = {}, window.folder / "n64"
    chosen().run_on = "DESKTOP"
    add_box("Flat", scale=(1, 1, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(window.folder / "level.blend"))
    yield from window.show_sidebar()
    yield from window.screenshot("start.png")
    yield from click(window, EXPORT)
    seen["exported"] = (project / "filesystem/scene.l64").exists()
    yield from window.screenshot("exported.png")

    yield from click(window, RUN)
    seen["went on while building"] = status.build is not None
    yield from window.screenshot("building.png")
    yield from click(window, CANCEL)
    seen["cancelled"] = status.message

    code = (project / "src/main.c").read_text()
    (project / "src/main.c").write_text("int main(void) { return missing; }\n")
    yield from click(window, RUN)
    yield from until(lambda: not status.build)
    seen["failed"] = status.message
    yield from window.screenshot("failed.png")

    (project / "src/main.c").write_text(code)
    yield from click(window, RUN)
    yield from until(lambda: not status.build)
    yield 30
    seen["playing"] = status.game is not None and not status.failed
    yield from window.screenshot("playing.png")

    return seen
