"""The walls' four calls, for scripts: `planes`, `update`, `remove` and `names`.

Each works on the scene as it was last evaluated, so call `view_layer.update()` after moving the
camera. Faces come in the order left, right, top, bottom, near, far.
"""

import bpy
from bpy.types import Scene

from ..frustum import FACES
from ..writing import assign
from . import follow, objects, query, waking
from .query import names, planes

__all__ = ["names", "planes", "remove", "update"]


def update(scene: Scene, near: float | None = None, far: float | None = None) -> tuple[str, ...]:
    """Put the walls on the active camera, adding any that are missing, and return their names.

    `near` and `far` replace the settings until the camera or the walls next change. Raises
    LiminalError, and changes nothing, if the walls cannot follow.
    """
    query.check(scene, near, far)
    objects.add_world(scene)
    assign(scene.liminal64.walls, enabled=True)
    follow.update(scene, bpy.context.view_layer.objects.active, near, far)
    found = objects.find(scene)
    return tuple(found[face].name for face in FACES)


def remove(scene: Scene) -> bool:
    """Delete the walls, keeping their settings, and say whether any was there."""
    assign(scene.liminal64.walls, enabled=False)
    waking.take_back(scene)
    return objects.delete_all(scene)
