"""What test_sound_window.py does in Blender's real window."""

import bpy

from liminal64.addon.synthesis import tone, wav_file
from support.build import activate
from support.rules import do, when
from support.sidebar import Sidebar


def open_file(window, sidebar, path):
    """Press Open, and choose `path` in the file browser."""
    yield from sidebar.click("sound.open")
    for _ in range(3):
        yield from window.redraw()
    browser = next(area for area in window.window.screen.areas if area.type == "FILE_BROWSER")
    chosen = browser.spaces.active.params
    chosen.directory, chosen.filename = bytes(path.parent), path.name
    yield from window.redraw()
    with bpy.context.temp_override(window=window.window, area=browser):
        bpy.ops.file.execute()
    yield from window.redraw()


def main(window):
    sidebar, path = Sidebar(window), window.folder / "hum.wav"
    path.write_bytes(wav_file(tone(220, 0.5)))
    bpy.context.preferences.view.filebrowser_display_type = "SCREEN"
    yield from window.show_sidebar("SCENE")
    yield from open_file(window, sidebar, path)
    yield from window.screenshot("music.png")
    seen = {"music": bpy.context.scene.liminal64.music.name}

    yield from sidebar.turn_to("OBJECT")
    yield from sidebar.add("Speaker")
    yield from open_file(window, sidebar, path)
    yield from sidebar.click("autoplay", 0.5)
    yield from window.screenshot("speaker.png")
    speaker = bpy.context.object
    seen["speaker"] = [speaker.data.sound.name[:3], speaker.liminal64.sound.autoplay]

    when(speaker, "START", do("PLAY_SOUND"))
    yield from sidebar.turn_to("RULES")
    yield from open_file(window, sidebar, path)
    yield from window.screenshot("rule.png")
    seen["rule"] = bpy.context.object.liminal64.rules[0].actions[0].sound_name[:3]

    cube = bpy.data.objects["Cube"]
    activate(cube)
    bpy.ops.liminal64.part_add(type="BODY")
    yield from sidebar.turn_to("OBJECT")
    yield from sidebar.find("mass")
    yield from sidebar.click_under(35)  # the header of Sounds, which starts closed
    yield from sidebar.click("sound_fill")
    yield from window.screenshot("body.png")
    return seen | {"body": cube.liminal64.sound.impact.name}
