"""Keeps the exports of levels that have not changed, so that Run need only export the one in hand.

Blender reports most edits through each scene's dependency graph. The rest, and what a level takes
from outside itself, are in its fingerprint. Nothing that ships is taken from here.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

import bpy
from bpy.types import Collection, Depsgraph, DepsgraphUpdate, Object, Scene

from ...addon import levels
from ...addon.rules import destinations, variables
from ...addon.rules.level import Level
from ..read.scene import title_of

_Result = TypeVar("_Result")
_BOOKKEEPING = {"rna_type", "users"}


def _settings(owner: Any, deep: bool = False) -> Iterator[object]:
    for prop in owner.bl_rna.properties if owner else ():
        value: Any = None if prop.identifier in _BOOKKEEPING else getattr(owner, prop.identifier)
        if isinstance(value, bpy.types.ID):
            yield value.session_uid
        elif prop.type == "COLLECTION":
            yield [list(_settings(item, deep)) for item in value] if deep else None
        elif prop.type != "POINTER":
            yield tuple(value) if getattr(prop, "is_array", False) else value
        elif deep:
            yield list(_settings(value, deep))


def _files() -> Iterator[object]:
    for path in bpy.utils.blend_paths(absolute=True):
        with suppress(OSError):
            yield path, os.stat(path).st_mtime_ns  # noqa: PTH116


def _links(level: Level) -> Iterator[object]:
    """What the level's rules take from other levels, and how many actions they have."""
    for action in level.actions():
        yield [level.is_named_elsewhere(name) for name in variables.shown_in(action)]
        if action.type in {"GO_TO_LEVEL", "NEW_GAME"}:
            yield [getattr(each, "name_full", "") for each in (action.level, action.place)]
            yield list(destinations.faults(action, level))


def _fingerprint(level: Level) -> list[object]:
    scene: Any = level.scene
    groups = (scene, scene.render, scene.view_settings, scene.rigidbody_world)
    return [
        title_of(scene),
        *(list(_settings(group)) for group in groups),
        list(_settings(scene.liminal64, deep=True)),
        [(each.frame, each.camera and each.camera.name_full) for each in scene.timeline_markers],
        {(o.name_full, o.hide_render, o.visible_camera, o.color[:]) for o in level.objects},
        list(_links(level)),
    ]


def _is_edit(update: DepsgraphUpdate) -> bool:
    """Adding any object lists every scene, collection and object, but as moved or reshaped none."""
    if isinstance(update.id, Object):
        return update.is_updated_transform or update.is_updated_geometry
    return not isinstance(update.id, Scene | Collection)


class Cache(Generic[_Result]):
    def __init__(self) -> None:
        self._kept: dict[int, tuple[list[object], _Result]] = {}
        self._files: list[object] = []

    def forget(self, *_: object) -> None:
        self._kept.clear()

    def after_edit(self, scene: Scene, depsgraph: Depsgraph) -> None:
        if scene.session_uid in self._kept and (
            scene == bpy.context.scene or any(map(_is_edit, depsgraph.updates))
        ):
            del self._kept[scene.session_uid]

    def unchanged(self, active: Level) -> dict[Scene, _Result]:
        """Return the results that still hold, among those of the game's other levels."""
        if list(_files()) != self._files or any(image.is_dirty for image in bpy.data.images):
            self.forget()
        found = {}
        for scene, level in active.others.items():
            if scene.session_uid in self._kept:
                levels.view_layer_of(scene).update()  # which calls after_edit, if there was one
            kept = self._kept.get(scene.session_uid)
            if kept and kept[0] == _fingerprint(level):
                found[scene] = kept[1]
        return found

    def keep(self, active: Level, results: dict[Scene, _Result]) -> None:
        """Take new results of other levels. The active one is where edits are made."""
        self._files = list(_files())
        self._kept.pop(active.scene.session_uid, None)
        for scene in results:
            levels.view_layer_of(scene).update()  # so that the export's own changes do not count
            self._kept[scene.session_uid] = _fingerprint(active.others[scene]), results[scene]
