"""The version of the settings in a .blend file.

A change to what a stored setting means raises VERSION, and converts older scenes as they load.
"""

import bpy
from bpy.app.handlers import persistent
from bpy.types import Scene

from .problems import Problem

VERSION = 1


def problems(scene: Scene) -> list[Problem]:
    if (version := scene.liminal64.version) <= VERSION:
        return []
    message = (
        f'The scene "{scene.name}" was saved by a newer Liminal64: its settings have version '
        f"{version}, and this one knows up to {VERSION}. Update the extension. Nothing is changed."
    )
    return [Problem("ERROR", message)]


@persistent
def _stamp(*_: object) -> None:
    for scene in bpy.data.scenes:
        if not scene.library and scene.liminal64.version < VERSION:
            scene.liminal64.version = VERSION


def register() -> None:
    bpy.app.handlers.save_pre.append(_stamp)


def unregister() -> None:
    bpy.app.handlers.save_pre.remove(_stamp)
