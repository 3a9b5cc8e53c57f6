"""What test_export_replacing.py does in Blender's real window: it answers the question each way."""

import bpy

from liminal64.exporters.write import source
from support.game_panel import EXPORT, click


def main(window):
    folder, seen = window.folder / "n64", {}

    def export_another():
        window.window.scene = bpy.data.scenes.get("Other") or bpy.data.scenes.new("Other")
        with window.in_viewport():
            bpy.ops.export_scene.liminal64()
        window.window.scene = bpy.data.scenes["Scene"]
        yield from window.redraw()

    def call(operator, **properties):
        with window.in_viewport():
            operator("INVOKE_DEFAULT", **properties)
        yield from window.redraw()

    def browse():
        yield from call(bpy.ops.export_scene.liminal64, directory=str(folder))
        browser = bpy.context.window_manager.windows[-1]
        yield 1
        with bpy.context.temp_override(window=browser, area=browser.screen.areas[0]):
            bpy.ops.file.execute()
        yield 1

    bpy.ops.wm.save_as_mainfile(filepath=str(window.folder / "level.blend"))
    yield from window.show_sidebar()
    ways = {
        "button": lambda: click(window, EXPORT),
        "browser": browse,
        "build": lambda: call(bpy.ops.liminal64.build, target="WEB"),
    }
    for name, start in ways.items():
        yield from export_another()
        seen[name] = []
        for answer in ("ESC", "RET"):
            yield from start()
            yield from window.screenshot(f"{name}.png")
            yield from window.press(answer)
            seen[name].append(source.read(folder).scene)
    return seen
