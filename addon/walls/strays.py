"""Finds the bodies that start outside the walls, which would fire them into the picture."""

from bpy.types import Object, Scene, ViewLayer
from mathutils import Vector

from ..frustum import FACES
from ..physics import is_dynamic
from ..problems import Problem
from ..visibility import exported_objects
from . import follow, objects, query, waking

_MAX_NAMED = 3


def problems(scene: Scene, view_layer: ViewLayer) -> list[Problem]:
    """Return a warning for each wall that has bodies behind it.

    The scene must be evaluated, and at its first frame: later there is no telling.
    """
    bodies = objects.simulated(scene)
    if not query.has_walls(scene) or not bodies or query.problems(scene):
        return []
    if follow.is_simulating(scene):
        return []
    held = set(filter(is_dynamic, bodies.objects)) & exported_objects(view_layer)
    centres = {body: _centre(body) for body in held - waking.exempt(scene)}
    found = []
    for face, plane in zip(FACES, query.planes(scene), strict=True):
        if query.is_up(scene.liminal64.walls, face):
            outside = [body for body, centre in centres.items() if plane.distance(centre[:]) < 0]
            found += [_warning(sorted(body.name for body in outside), face)] if outside else []
    return found


def _centre(body: Object) -> Vector:
    return body.matrix_world @ ((Vector(body.bound_box[0]) + Vector(body.bound_box[6])) / 2)


def _warning(names: list[str], face: str) -> Problem:
    subject = ", ".join(f'"{name}"' for name in names[:_MAX_NAMED])
    if len(names) > _MAX_NAMED:
        subject += f" and {len(names) - _MAX_NAMED} more"
    starts, them = ("starts", "it") if len(names) == 1 else ("start", "them")
    message = (
        f"{subject} {starts} outside the {face} wall, which will push {them} in at once. "
        f"Move {them} into the picture, or turn that wall off"
    )
    return Problem("WARNING", message, names[0])
