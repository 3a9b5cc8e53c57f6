"""The version of the settings in a .blend file.

A change to what a stored setting means raises VERSION, and converts older scenes as they load.
"""

import bpy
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


def stamp(*_: object) -> None:
    """Record the version in every local scene, as the file is saved."""
    for scene in bpy.data.scenes:
        if not scene.library and scene.liminal64.version < VERSION:
            scene.liminal64.version = VERSION
