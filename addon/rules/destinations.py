"""What is wrong with the level and the place that an action leads to."""

from collections.abc import Iterator
from typing import Any

from ..levels import is_level
from .level import Level


def _of_place(action: Any, there: Level) -> Iterator[str]:
    place, where = action.place, f'"{there.scene.name}"'
    if not (place or action.place_name):
        return
    if place is None or (place not in there.own_objects and place not in there.placed_objects):
        name = place.name if place else action.place_name
        yield f'its place "{name}" was deleted. Choose another, or clear it'
    elif place not in there.own_objects:
        yield f'its place "{place.name}" is not in the level {where}. Choose one that is'
    elif not there.has_player:
        yield f'{where} has no player to arrive at "{place.name}". Add one, or clear the place'


def faults(action: Any, level: Level) -> Iterator[str]:
    """Yield each fault with its remedy, to follow the name of the rule."""
    scene = action.level
    if scene is None:
        if action.level_name:
            yield f'its level "{action.level_name}" was deleted. Choose another'
        elif action.type == "GO_TO_LEVEL":
            yield "it has no level to go to. Choose one"
    elif scene != level.scene and scene not in level.others:
        outsider = level.scene if is_level(scene) else scene
        yield f'the scene "{outsider.name}" is not a level. Tick it under Game > Levels'
    elif action.type == "GO_TO_LEVEL":
        yield from _of_place(action, level.others.get(scene, level))
