"""Finds the meshes whose shape changes over time, by looking at a few frames."""

from collections.abc import Iterable, Iterator

from bpy.types import Depsgraph, Object, Scene

from ...addon.problems import Problem
from .arrays import floats
from .borrow import go_to_frame
from .coverage.objects import MESH_CHANGES
from .motion import PROBES
from .unkeyed import is_animated

_SHAPED = {"MESH", "CURVE", "SURFACE", "FONT"}
_INERT = {"PARTICLE_SYSTEM", "COLLISION"}


def _may_change(obj: Object) -> bool:
    """An armature's motion is carried out, and would hide any other."""
    kinds = {each.type for each in obj.modifiers if each.show_viewport} - _INERT
    if obj.type not in _SHAPED or obj.hide_render or "ARMATURE" in kinds:
        return False
    return bool(kinds) or is_animated(obj.data) or is_animated(obj.data.shape_keys)


def _shape(evaluated: Object) -> int:
    try:
        mesh = evaluated.data if evaluated.type == "MESH" else evaluated.to_mesh()
        has_faces = mesh and len(mesh.polygons)
        points = floats(mesh.attributes["position"].data, "vector", 3) if has_faces else None
        return 0 if points is None else hash((points.round(3) + 0).tobytes())
    finally:
        evaluated.to_mesh_clear()


def problems(scene: Scene, depsgraph: Depsgraph, objects: Iterable[Object]) -> Iterator[Problem]:
    shapes: dict[Object, set[int]] = {obj: set() for obj in objects if _may_change(obj)}
    start, end = scene.frame_start, scene.frame_end
    for frame in sorted({round(start + part * (end - start)) for part in (0, *PROBES) if shapes}):
        go_to_frame(scene, frame)
        for obj, seen in shapes.items():
            seen.add(_shape(obj.evaluated_get(depsgraph)))
    for obj in (obj for obj, seen in shapes.items() if len(seen) > 1):
        yield Problem("NOTE", MESH_CHANGES.format(object=f'"{obj.name}"'), obj.name)
