"""Values that differ if a data-block or a level has been edited, and are quick to work out."""

import os
from collections.abc import Iterator
from contextlib import suppress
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


def _value(value: Any, prop: Any) -> object:
    return np.ravel(value).tolist() if getattr(prop, "is_array", False) else value


def _settings(owner: Any, depth: int = 0) -> Fingerprint:
    """Return a struct's values, and to some `depth` those of the structs within it."""
    found: Fingerprint = []
    for prop in owner.bl_rna.properties if owner else ():
        is_nested = prop.type in {"POINTER", "COLLECTION"}
        if prop.identifier in _BOOKKEEPING or (prop.type == "COLLECTION" and not depth):
            continue
        value = getattr(owner, prop.identifier)
        if isinstance(value, ID):
            found.append(value.session_uid)
        elif not is_nested:
            found.append(_value(value, prop))
        elif depth:
            items = value if prop.type == "COLLECTION" else [value]
            found.append([_settings(item, depth - 1) for item in items])
    return found


def _plain(group: Any) -> dict[str, object]:
    """Leave out empty groups and lists, which Blender makes as soon as they are read."""
    found: dict[str, object] = {}
    for key, value in group.items():
        if isinstance(value, ID):
            found[key] = value.session_uid
        elif hasattr(value, "items") or isinstance(value, list):
            inner = [*map(_plain, value)] if isinstance(value, list) else _plain(value)
            found |= {key: inner} if inner else {}
        else:
            found[key] = value.to_list() if hasattr(value, "to_list") else value
    return found


def _stored(block: Any) -> Fingerprint:
    """Return the custom properties and the add-on's. A script changes those without a word."""
    system = block.bl_system_properties_get() if bpy.app.version >= (5, 0) else None
    return [_plain(block), _plain(system or {})]


def _of_nodes(tree: Any) -> Iterator[object]:
    for node in tree.nodes:
        ramp = getattr(node, "color_ramp", None)
        yield _settings(node), _settings(ramp, 1), _settings(getattr(node, "image_user", None))
        for socket in (*node.inputs, *node.outputs):
            value: Any = getattr(socket, "default_value", None)
            yield value.session_uid if isinstance(value, ID) else np.ravel(value).tolist()
    yield [(link.from_socket.path_from_id(), link.to_socket.path_from_id()) for link in tree.links]


def of_block(block: Any) -> Fingerprint:
    found: Fingerprint = [_settings(block), _stored(block)]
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
        _stored(scene),
        [(each.frame, each.camera and each.camera.name_full) for each in scene.timeline_markers],
        {
            o.name_full: (o.hide_render, o.visible_camera, o.color[:], _stored(o))
            for o in level.objects
        },
        list(_links(level)),
        sorted(place.name_full for place in level.arrivals),
    ]
