"""Finds the meshes whose shape, UVs or colours change over time, by looking at a few frames."""

from collections.abc import Iterator, Sequence
from typing import Any

from bpy.types import Depsgraph, Mesh, Object, Scene

from ...addon.problems import Problem
from ..model.scene import Array
from .arrays import floats, integers
from .borrow import go_to_frame
from .coverage.objects import MESH_CHANGES
from .instances import with_sources
from .motion import PROBES
from .unkeyed import is_animated

_SHAPED = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
_INERT = {"PARTICLE_SYSTEM", "COLLISION"}


def _may_change(obj: Object) -> bool:
    """An armature's motion is carried out, and would hide any other."""
    kinds = {each.type for each in obj.modifiers if each.show_viewport} - _INERT
    if obj.type not in _SHAPED or obj.hide_render or "ARMATURE" in kinds:
        return False
    if kinds or obj.type == "META":
        return True
    return is_animated(obj.data) or is_animated(obj.data.shape_keys)


def _arrays(mesh: Mesh) -> Iterator[Array]:
    yield floats(mesh.attributes["position"].data, "vector", 3)
    yield integers(mesh.polygons, "material_index")
    yield from (floats(each.uv, "vector", 2) for each in mesh.uv_layers)
    yield from (floats(each.data, "color", 4) for each in mesh.color_attributes)


def _shape(evaluated: Object) -> int:
    try:
        mesh: Any = evaluated.data if evaluated.type == "MESH" else evaluated.to_mesh()
        has_faces = mesh and len(mesh.polygons)
        return hash(tuple((a.round(3) + 0).tobytes() for a in _arrays(mesh))) if has_faces else 0
    finally:
        evaluated.to_mesh_clear()


def problems(scene: Scene, depsgraph: Depsgraph, objects: Sequence[Object]) -> Iterator[Problem]:
    sources = sorted(with_sources(objects), key=lambda obj: obj.name_full)
    shapes: dict[Object, set[int]] = {obj: set() for obj in sources if _may_change(obj)}
    start, end = scene.frame_start, scene.frame_end
    for frame in sorted({round(start + part * (end - start)) for part in (0, *PROBES) if shapes}):
        go_to_frame(scene, frame)
        for obj, seen in shapes.items():
            seen.add(_shape(obj.evaluated_get(depsgraph)))
    for obj in (obj for obj, seen in shapes.items() if len(seen) > 1):
        user = obj if obj in objects else next(o for o in objects if obj in with_sources([o]))
        yield Problem("NOTE", MESH_CHANGES.format(object=f'"{obj.name}"'), user.name)
