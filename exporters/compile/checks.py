"""Finds what the console cannot do with a scene, before time is spent on compiling it."""

from collections.abc import Iterator

import numpy as np

from ...addon.problems import Problem
from .. import limits
from ..format import constants
from ..model.scene import Object, Scene
from .changes import with_variants


def require_limits(scene: Scene) -> None:
    """Raise TooLargeError if the scene has too many of anything."""
    objects, spare = scene.objects, scene.spare_objects
    fewer_spare = "Remove some, or lower Spare Objects"
    constraints = sum(len(obj.constraints) for obj in objects)
    materials = with_variants([*{s.material for m in scene.mesh_users() for s in m.surfaces}])
    lights, portals = sum(bool(o.light) for o in objects), sum(bool(o.portal) for o in objects)
    for count, limit, things, remedy in (
        (len(objects) + spare, constants.MAX_OBJECTS, "objects, with the spare ones", fewer_spare),
        (
            constraints + spare,
            constants.MAX_CONSTRAINTS,
            "constraints, with the spare",
            fewer_spare,
        ),
        (len(materials), constants.MAX_MATERIALS, "materials", "Let more objects share one"),
        (lights, constants.MAX_LIGHTS, "lights", "Bake the lighting, and disable them in renders"),
        (portals, constants.MAX_PORTALS, "portals", "Remove some pairs"),
    ):
        limits.require(count, limit, things, remedy)
    sizes = [(mesh.name, len(mesh.triangles)) for mesh in scene.mesh_users()]
    if sum(count for _, count in sizes) > limits.MAX_TRIANGLES:
        raise limits.TooLargeError.of_triangles(sizes)


def _flattener(obj: Object | None) -> str:
    """Return the name of the object or of an ancestor, if its own scale is zero for good."""
    while obj and (obj.motion or obj.is_instance or obj.local[:3, :3].any(axis=0).all()):
        obj = obj.parent
    return obj.name if obj else ""


def _placement_problem(obj: Object) -> Problem | None:
    name = obj.selectable_name
    finite = np.isfinite(obj.world).all() and np.isfinite(obj.local).all()
    if not finite or (obj.motion and not np.isfinite(obj.motion.locals).all()):
        return Problem("ERROR", f'"{name}" has a transform that is not a number. Clear it.', name)
    if np.abs(obj.corners() if obj.mesh else obj.world[:3, 3]).max() > limits.MAX_COORDINATE:
        message = (
            f'"{name}" reaches more than {limits.MAX_COORDINATE / 1000:.0f} km from the origin, '
            "which is the limit. Move it nearer, or make it smaller."
        )
        return None if obj.is_stand_in else Problem("ERROR", message, name)
    if obj.mesh and (flat := _flattener(obj)):
        message = f'"{flat}" has a scale of zero, which flattens or hides it. Clear its scale.'
        return Problem("WARNING", message, flat)
    return None


def problems(scene: Scene) -> Iterator[Problem]:
    for obj in scene.objects:
        if problem := _placement_problem(obj):
            yield problem
        if obj.constraints and obj.physics and obj.physics.is_free:
            remedy = "turn on Animated in its Rigid Body settings"
            message = (
                f'Physics moves "{obj.name}", so the game skips its constraints. Remove them, or '
                f"{remedy if obj.physics.body else 'put them on a child'}."
            )
            yield Problem("WARNING", message, obj.name)
