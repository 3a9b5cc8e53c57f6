"""The copies that objects make through collections, Geometry Nodes, particles and faces."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import bpy
import numpy as np

from ..model.scene import Array

Key = tuple[int, tuple[int, ...]]
"""Names the same instance on every frame."""


class Instance(NamedTuple):
    key: Key
    instancer: bpy.types.Object
    evaluated: bpy.types.Object
    """Valid only until the next instance is asked for."""
    world: Array
    local: Array
    """In the instancer's space."""


def relative(parent: Array, world: Array) -> Array:
    """Return `world` in the space of `parent`, as nearly as a flattened parent allows."""
    invert = np.linalg.inv if np.linalg.det(parent) else np.linalg.pinv
    return invert(parent) @ world


def instances(
    depsgraph: bpy.types.Depsgraph, instancers: Container[bpy.types.Object]
) -> Iterator[Instance]:
    """Yield what `instancers` copy. Curves and text show their surface as an instance too."""
    for each in depsgraph.object_instances:
        if not each.is_instance or (instancer := each.parent.original) not in instancers:
            continue
        source = each.object.original
        if instancer.instance_type != "NONE" and source != instancer and source.hide_render:
            continue
        world = np.array(each.matrix_world)
        yield Instance(
            (instancer.session_uid, tuple(each.persistent_id)),
            instancer,
            each.object,
            world,
            relative(np.array(each.parent.matrix_world), world),
        )
