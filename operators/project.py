"""The scene's project: where it is, and in which ways it can be built and played."""

from pathlib import Path

import bpy

from ..addon.levels import first_of
from ..addon.problems import LiminalError
from ..exporters.launch.places import expand_home
from ..exporters.launch.ways import PLAYS, Way, Ways
from ..exporters.write.own_files import own_code
from .preferences import chosen, tools


def is_homeless(path: str) -> bool:
    return path.startswith("//") and not bpy.data.filepath


def folder_of(path: str) -> Path:
    """Return the folder that a path in Blender's notation names."""
    if not path.strip():
        raise LiminalError("The project has no folder. Choose one under Game > Build.")
    folder = expand_home(bpy.path.abspath(path))
    if is_homeless(path) or not (bpy.data.filepath or folder.is_absolute()):
        raise LiminalError(
            f'"{path}" is relative to the .blend file, which is not saved yet. Save it, or choose '
            "a folder by its full path."
        )
    return Path(bpy.data.filepath).parent / folder


def path_of(scene: bpy.types.Scene) -> str:
    """Return the folder of the scene's game, in Blender's notation."""
    return str(first_of(scene).liminal64.directory)


def ways_for(scene: bpy.types.Scene) -> Ways:
    try:
        return Ways(tools(), own_code(folder_of(path_of(scene))))
    except LiminalError:  # with no project, there is no code
        return Ways(tools())


def usual_way(scene: bpy.types.Scene) -> Way:
    """Return where Run plays: as the preferences say, or else in the best way that works."""
    preferences = chosen()
    return (preferences and PLAYS.get(preferences.run_on.lower())) or ways_for(scene).best()
