"""Finds the face that the viewport shows along a line of sight, through portals too."""

from collections.abc import Collection

import numpy as np
from bpy.types import Depsgraph, Object
from mathutils import Matrix, Vector

from . import geometry
from .placing import Face
from .preview.world import SceneWorld
from .rays import cast

_FAR = 1e4
_FLUSH = 2e-3  # a portal hides a wall that is no further than this in front of it


def _distance_into(portal: geometry.Portal, origin: Vector, direction: Vector) -> float | None:
    ends = (portal.local(np.array(origin) + np.array(direction) * far) for far in (0, _FAR))
    share = geometry.crossing(next(ends), next(ends), portal.ellipse)
    return None if share is None else share * _FAR


def face_in_sight(
    depsgraph: Depsgraph, origin: Vector, direction: Vector, ignored: Collection[Object]
) -> Face | None:
    """Return the first solid face along a unit direction, with its normal toward the viewer."""
    world, settings = SceneWorld(depsgraph), depsgraph.scene.liminal64.portals
    portals, names = world.portals(world.now), {obj.name_full for obj in ignored}
    entries = [portal for name, portal in portals.items() if portal.partner and name not in names]
    for _ in range(settings.depth + 1):
        hit = cast(depsgraph, origin, direction, _FAR, ignored)
        reach = hit.distance + _FLUSH if hit else _FAR
        ahead = [
            (distance, portal)
            for portal in (entries if settings.use_preview else ())
            if (distance := _distance_into(portal, origin, direction)) and distance < reach
        ]
        if not ahead:
            return Face.facing(origin, direction, hit) if hit else None
        distance, entry = min(ahead, key=lambda each: each[0])
        carry = Matrix(geometry.transfer(entry, portals[entry.partner]).tolist())
        origin = carry @ (origin + direction * (distance + _FLUSH))
        direction = (carry.to_3x3() @ direction).normalized()
    return None
