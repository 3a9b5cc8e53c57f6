"""Keeps the exports of levels that have not changed, so that Run need only export the one in hand.

Each scene's dependency graph lists what may have been edited. But adding an object anywhere makes
it list all that is driven or deformed too, so a data-block on the list is compared with how it was.
Nothing that ships is taken from here.
"""

from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import ID, Collection, Depsgraph, DepsgraphUpdate, Mesh, Object, Scene

from ...addon import levels
from ...addon.rules.level import Level
from . import fingerprints
from .fingerprints import Fingerprint

# Not a type variable, since `typing` keeps generic classes alive, and bpy then hangs at exit.
_Result = Any


def _is_ours(block: ID) -> bool:
    """A portal's material, for one, follows from settings that are compared elsewhere."""
    return block.is_embedded_data or block.name.startswith(".")


@dataclass
class _Kept:
    result: _Result
    level: Fingerprint
    blocks: dict[int, Fingerprint]

    def is_edit(self, update: DepsgraphUpdate) -> bool:
        block = update.id.original
        if isinstance(block, Scene | Collection) or _is_ours(block):
            return False
        is_reshaped = update.is_updated_transform or update.is_updated_geometry
        if isinstance(block, Object | Mesh) and not is_reshaped:
            return False
        before = self.blocks.get(block.session_uid)
        return before is None or before != fingerprints.of_block(block)


def _blocks(depsgraph: Depsgraph) -> dict[int, Fingerprint]:
    originals = (block.original for block in depsgraph.ids)
    known = (b for b in originals if isinstance(b, fingerprints.BLOCKS) and not _is_ours(b))
    return {block.session_uid: fingerprints.of_block(block) for block in known}


class Cache:
    def __init__(self) -> None:
        self._kept: dict[int, _Kept] = {}
        self._files: Fingerprint = []

    def forget(self, *_: object) -> None:
        self._kept.clear()

    def after_edit(self, scene: Scene, depsgraph: Depsgraph) -> None:
        kept = self._kept.get(scene.session_uid)
        if kept and (scene == bpy.context.scene or any(map(kept.is_edit, depsgraph.updates))):
            del self._kept[scene.session_uid]

    def unchanged(self, active: Level) -> dict[Scene, _Result]:
        """Return the results that still hold, among those of the game's other levels."""
        is_painted = any(image.is_dirty for image in bpy.data.images)
        if is_painted or fingerprints.of_files() != self._files:
            self.forget()
        found = {}
        for scene, level in active.others.items():
            if scene.session_uid in self._kept:
                levels.view_layer_of(scene).update()  # which calls after_edit, if there was one
            kept = self._kept.get(scene.session_uid)
            if kept and kept.level == (now := fingerprints.of_level(level)):
                found[scene], kept.level = kept.result, now  # which compares faster next time
        return found

    def keep(self, active: Level, results: dict[Scene, _Result]) -> None:
        """Take new results of other levels. The active one is where edits are made."""
        self._files = fingerprints.of_files()
        self._kept.pop(active.scene.session_uid, None)
        for scene, result in results.items():
            view_layer = levels.view_layer_of(scene)
            view_layer.update()  # so that the export's own changes do not count
            level, blocks = (
                fingerprints.of_level(active.others[scene]),
                _blocks(view_layer.depsgraph),
            )
            self._kept[scene.session_uid] = _Kept(result, level, blocks)
