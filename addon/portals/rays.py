"""Rays against the solid part of a scene."""

from collections.abc import Container
from typing import NamedTuple

from bpy.types import Depsgraph, Object
from mathutils import Vector

from ..constraints.entries import follows_camera
from ..physics import is_dynamic
from .surface import is_surface

_PAST = 2e-4  # how far beyond a surface that is not solid the ray starts again
_MAX_SKIPPED = 16


class Hit(NamedTuple):
    distance: float
    normal: Vector


def is_of_player(obj: Object | None) -> bool:
    """Whether `obj` or one of its parents is the player."""
    return obj is not None and (obj.liminal64.player.enabled or is_of_player(obj.parent))


def _rides_body(obj: Object) -> bool:
    return obj.parent is not None and (is_dynamic(obj.parent.original) or _rides_body(obj.parent))


def _is_solid(obj: Object) -> bool:
    collision = obj.liminal64.physics.collision
    if is_surface(obj) or follows_camera(obj) or is_of_player(obj) or _rides_body(obj):
        return False
    return collision == "ALWAYS" or (collision == "AUTO" and not obj.hide_render)


def cast(
    depsgraph: Depsgraph,
    origin: Vector,
    direction: Vector,
    length: float,
    ignored: Container[Object] = (),
) -> Hit | None:
    """Return the first solid face along a unit direction, from either side."""
    passed = 0.0
    for _ in range(_MAX_SKIPPED):
        found, point, normal, _, obj, _ = depsgraph.scene.ray_cast(
            depsgraph, origin + passed * direction, direction, distance=max(length - passed, 0)
        )
        if not found:
            break
        distance = (point - origin).length
        if obj not in ignored and _is_solid(obj):
            return Hit(distance, normal)
        passed = distance + _PAST
    return None
