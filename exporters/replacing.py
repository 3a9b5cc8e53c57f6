"""Says when an export would replace another scene's."""

import os
from pathlib import Path

import bpy

from ..addon.levels import first_of, game_of
from .read.scene import title_of
from .write import names, project, source
from .write.source import Source


def source_of(scene: bpy.types.Scene) -> Source:
    blend = Path(bpy.data.filepath).resolve() if bpy.data.filepath else None
    return Source(blend, first_of(scene).name_full, title_of(scene))


def _is_same_file(earlier: Source, now: Source) -> bool:
    if not (earlier.blend and now.blend):
        return (earlier.blend, earlier.title) == (now.blend, now.title)
    has_moved = earlier.blend.name == now.blend.name and not os.path.lexists(earlier.blend)
    return has_moved or earlier.blend == now.blend


def other_game(directory: Path, now: Source) -> str | None:
    """Name what `directory` holds, if it is an export and not of the same scene.

    A scene that has been renamed, or whose file has been moved, is the same scene, and so is
    another level of its game.
    """
    if directory.is_relative_to(bpy.app.tempdir):
        return None  # Run's own copy, which nobody keeps
    if earlier := source.read(directory):
        scenes = {scene.name_full: scene for scene in bpy.data.scenes}
        levels = game_of(scenes[now.scene]) if now.scene in scenes else []
        others = {name for name, scene in scenes.items() if scene not in levels}
        return None if _is_same_file(earlier, now) and earlier.scene not in others else str(earlier)
    rom = project.rom_name_in(directory)
    return f'the game "{rom}"' if rom and rom != names.rom_name(now.title) else None
