"""Says when an export would replace another scene's."""

import os
from pathlib import Path

import bpy

from .read.scene import title_of
from .write import names, project, source
from .write.source import Source


def source_of(scene: bpy.types.Scene) -> Source:
    blend = Path(bpy.data.filepath).resolve() if bpy.data.filepath else None
    return Source(blend, scene.name_full, title_of(scene))


def _is_same_file(earlier: Source, now: Source) -> bool:
    if not (earlier.blend and now.blend):
        return (earlier.blend, earlier.title) == (now.blend, now.title)
    has_moved = earlier.blend.name == now.blend.name and not os.path.lexists(earlier.blend)
    return has_moved or earlier.blend == now.blend


def other_game(directory: Path, now: Source) -> str | None:
    """Name what `directory` holds, if it is an export and not of the same scene.

    A scene that has been renamed, or whose file has been moved, is the same scene.
    """
    if directory.is_relative_to(bpy.app.tempdir):
        return None  # Run's own copy, which nobody keeps
    if earlier := source.read(directory):
        others = {scene.name_full for scene in bpy.data.scenes} - {now.scene}
        return None if _is_same_file(earlier, now) and earlier.scene not in others else str(earlier)
    rom = project.rom_name_in(directory)
    return f'the game "{rom}"' if rom and rom != names.rom_name(now.title) else None
