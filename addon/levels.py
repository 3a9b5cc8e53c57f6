"""Levels: the scenes of a file that are exported together, as one game."""

from typing import Any

import bpy
from bpy.types import Scene, ViewLayer


def is_level(scene: Scene) -> bool:
    """A scene that has only come along with something else from a library is none."""
    settings = scene.liminal64
    return bool(settings.is_level or settings.is_first_level) and not scene.is_library_indirect


def all_levels() -> list[Scene]:
    """Return the first level, and then the rest by name.

    A copy of a scene brings its mark along, so of several that are marked first, or of none, the
    first by name counts.
    """
    found = sorted(filter(is_level, bpy.data.scenes), key=lambda s: (bool(s.library), s.name_full))
    first = next((scene for scene in found if scene.liminal64.is_first_level), None)
    return sorted(found, key=lambda scene: scene != first)


def game_of(scene: Scene) -> list[Scene]:
    """Return the scenes that are exported with `scene`, in their order."""
    return all_levels() if is_level(scene) else [scene]


def first_of(scene: Scene) -> Scene:
    """Return the scene that has the title and the folder of the game that `scene` is part of."""
    return game_of(scene)[0]


def view_layer_of(scene: Scene) -> ViewLayer:
    """Return the view layer that is in use, or for another scene, the first that is rendered."""
    if bpy.context.scene == scene:
        return bpy.context.view_layer
    return next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])


def keep_one_first(settings: Any, _context: bpy.types.Context) -> None:
    """The update of `is_first_level`."""
    if not settings.is_first_level:
        return
    settings.is_level = True
    for other in bpy.data.scenes:
        if other != settings.id_data and other.liminal64.is_first_level and not other.library:
            other.liminal64.is_first_level = False


def unmark_first(settings: Any, _context: bpy.types.Context) -> None:
    """The update of `is_level`."""
    if settings.is_first_level and not settings.is_level:
        settings.is_first_level = False


def make_first(scene: Scene) -> None:
    """Start the game in `scene`, which takes over its title and folder."""
    if levels := all_levels():
        for name in ("title", "directory"):
            setattr(scene.liminal64, name, getattr(levels[0].liminal64, name))
    scene.liminal64.is_first_level = True
