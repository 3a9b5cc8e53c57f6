"""The budgets of a frame that a scene can be seen to exceed before it is played."""

import numpy as np

from ..model.scene import Scene, transformed
from . import memory
from .scene import CompiledScene

_MISSED = 16  # of 255, as in runtime/core/draw/lights.c


def _has_too_many_lights(scene: Scene, compiled: CompiledScene) -> bool:
    numbers = compiled.sections["OBJS"]["light"]
    lamps = [
        (o, n) for o, n in zip(scene.objects, numbers, strict=True) if o.light and not o.hidden
    ]
    if len(lamps) <= memory.INSTANCE_LIGHTS:
        return False
    records = compiled.sections["LITE"][[number for _, number in lamps]]
    places, radii = np.array([obj.world[:3, 3] for obj, _ in lamps]), records["radius"]
    brightness = (records["color"][:, None] >> np.array([24, 16, 8]) & 255).max(axis=1)
    reaches = np.where(radii > 0, radii * np.sqrt(brightness / _MISSED), np.inf)
    for obj in scene.objects:
        if obj.mesh and not obj.hidden:
            mesh = compiled.meshes[obj.mesh]
            centers = transformed(obj.world, mesh.origin + mesh.batches["center"] * mesh.step)
            halves = (mesh.batches["half"] * mesh.step) @ np.abs(obj.world[:3, :3]).T
            gaps = np.linalg.norm(centers[:, None] - places, axis=2)
            gaps -= np.linalg.norm(halves, axis=1)[:, None]
            reached = (gaps <= reaches) & (brightness >= _MISSED)
            if (reached.sum(axis=1) > memory.INSTANCE_LIGHTS).any():
                return True
    return False


def foreseen(scene: Scene, compiled: CompiledScene) -> dict[str, str]:
    """Return a remedy by the name of each budget."""
    found = {}
    if _has_too_many_lights(scene, compiled):
        found["lights"] = (
            "More than six lights reach one part of a mesh, and the faintest will be left out. "
            "Spread them, or use Bake Lighting."
        )
    if memory.reflecting_pairs(compiled.sections).sum() > memory.SPHERE_MAP_PAIRS:
        found["reflections"] = (
            "With all the sphere maps and turning textures in sight, the smallest will show no "
            "reflection, or no turn. Give them fewer vertices."
        )
    return found
