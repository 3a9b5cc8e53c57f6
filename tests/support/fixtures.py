"""The files that version 1 wrote, which every later version has to open."""

from pathlib import Path

import bpy

from liminal64.exporters.write.project import Contents

from .scene_file import SceneFile

V1 = Path(__file__).parents[1] / "fixtures/v1"


def open_blend():
    bpy.ops.wm.open_mainfile(filepath=str(V1 / "scene.blend"), load_ui=False)
    return bpy.context.scene


def stored_file():
    return SceneFile((V1 / "scene.l64").read_bytes())


def stored_contents():
    """What `game.play` takes, to run the stored scene.l64 instead of an export."""
    file = stored_file()
    return Contents("Fixture", file.data, [entry.name for entry in file.objects], 0)
