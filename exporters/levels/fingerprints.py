"""Values that differ if a data-block or a level has been edited, and are quick to work out."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Armature, Camera, Light, Material, NodeTree, Object, World

from ...addon.rules import destinations, variables
from ...addon.rules.level import Level
from ..read.scene import title_of

Fingerprint = list[object]
BLOCKS = Object | Material | World | Light | Camera | Armature | NodeTree
"""The kinds that `of_block` knows all of."""
_BOOKKEEPING = {"rna_type", "users", "execution_time", "select", "tag"}


@cache
def _fields(struct: Any) -> list[tuple[str, str]]:
    """Return the name and the type of each property of a struct, with ARRAY for any array."""
    properties = struct.bl_rna.properties
    return [
        (prop.identifier, "ARRAY" if getattr(prop, "is_array", False) else prop.type)
        for prop in properties
        if prop.identifier not in _BOOKKEEPING
    ]


def _settings(owner: Any, depth: int = 0) -> Fingerprint:
    """Return a struct's own values, and to some `depth` those of the structs within it."""
    found: Fingerprint = []
    for name, kind in _fields(owner.__class__) if owner else ():
        if kind == "COLLECTION":
            found.append(depth and [_settings(item, depth - 1) for item in getattr(owner, name)])
        elif kind != "POINTER":
            value = getattr(owner, name)
            found.append(np.ravel(value).tolist() if kind == "ARRAY" else value)
        elif isinstance(value := getattr(owner, name), ID):
            found.append(value.session_uid)
        else:
            found.append(depth and _settings(value, depth - 1))
    return found


def _copied(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_copied, value)]
    convert = getattr(value, "to_dict", None) or getattr(value, "to_list", None)
    return convert() if convert else value


def _pruned(value: Any) -> Any:
    """Leave out empty groups and lists, which Blender makes as soon as they are read."""
    if isinstance(value, dict):
        inner = ((key, _pruned(each)) for key, each in value.items())
        return {key: each for key, each in inner if each not in ({}, [])}
    return [*map(_pruned, value)] if isinstance(value, list) else value


class _Stored:
    """The custom properties and the add-on's. A script changes those without a word."""

    def __init__(self, block: Any) -> None:
        system = block.bl_system_properties_get() if bpy.app.version >= (5, 0) else None
        groups = (block, system or {})
        self._groups = [{key: _copied(value) for key, value in each.items()} for each in groups]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Stored) and (
            self._groups == other._groups or _pruned(self._groups) == _pruned(other._groups)
        )

    __hash__ = None  # type: ignore[assignment]


def _of_nodes(tree: Any) -> Iterator[object]:
    for node in tree.nodes:
        ramp = getattr(node, "color_ramp", None)
        yield _settings(node), _settings(ramp, 1), _settings(getattr(node, "image_user", None))
        for socket in (*node.inputs, *node.outputs):
            value: Any = getattr(socket, "default_value", None)
            yield value.session_uid if isinstance(value, ID) else np.ravel(value).tolist()
    yield [(link.from_socket.path_from_id(), link.to_socket.path_from_id()) for link in tree.links]


def of_block(block: Any) -> Fingerprint:
    found: Fingerprint = [_settings(block), _Stored(block)]
    for name in ("rigid_body", "animation_data"):
        found.append(_settings(getattr(block, name, None)))
    for name in ("modifiers", "constraints", "material_slots", "bones"):
        found.append([_settings(item) for item in getattr(block, name, ())])
    if tree := block if isinstance(block, NodeTree) else getattr(block, "node_tree", None):
        found.append([*_of_nodes(tree)])
    return found


def of_files() -> Fingerprint:
    """Return when each image, sound, font and library that is not packed was last written."""
    found: Fingerprint = []
    for path in bpy.utils.blend_paths(absolute=True):
        with suppress(OSError):
            found.append((path, os.stat(path).st_mtime_ns))  # noqa: PTH116
    return found


def _links(level: Level) -> Iterator[object]:
    """Yield what the level's rules take from other levels."""
    for action in level.actions():
        yield [level.is_named_elsewhere(name) for name in variables.shown_in(action)]
        if action.type in {"GO_TO_LEVEL", "NEW_GAME"}:
            yield [getattr(each, "name_full", "") for each in (action.level, action.place)]
            yield list(destinations.faults(action, level))


def of_level(level: Level) -> Fingerprint:
    """Return all that can change with no word from the level's dependency graph."""
    scene: Any = level.scene
    return [
        title_of(scene),
        *map(_settings, (scene, scene.render, scene.view_settings, scene.rigidbody_world)),
        _Stored(scene),
        [(each.frame, each.camera and each.camera.name_full) for each in scene.timeline_markers],
        {
            o.name_full: (o.hide_render, o.visible_camera, o.color[:], _Stored(o))
            for o in level.objects
        },
        list(_links(level)),
        sorted(place.name_full for place in level.arrivals),
    ]
