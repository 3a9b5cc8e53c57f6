"""Makes the viewport evaluate what a render would, where Blender has a setting for each."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
from bpy.types import NodeTree, Object, Scene

from .materials.graph import node_trees

TWINS: dict[str, dict[str, str | int]] = {
    "Modifier": {"show_viewport": "show_render"},
    "SubsurfModifier": {"levels": "render_levels"},
    "MultiresModifier": {"levels": "render_levels"},
    "ScrewModifier": {"steps": "render_steps"},
    "OceanModifier": {"viewport_resolution": "resolution"},
    "Curve": {"resolution_u": "render_resolution_u", "resolution_v": "render_resolution_v"},
    "MetaBall": {"resolution": "render_resolution"},
    "ParticleSettings": {"display_percentage": 100, "child_percent": "rendered_child_count"},
    "Object": {"show_instancer_for_viewport": "show_instancer_for_render"},
    "RenderSettings": {
        "simplify_subdivision": "simplify_subdivision_render",
        "simplify_child_particles": "simplify_child_particles_render",
    },
}
"""By type: each setting for the viewport, and the setting or the value that a render uses."""


def _differences(owner: Any) -> Iterator[tuple[Any, str, Any]]:
    for kind in type(owner).__mro__:
        for name, twin in TWINS.get(kind.__name__, {}).items():
            value = getattr(owner, twin) if isinstance(twin, str) else twin
            if value or kind is not bpy.types.Curve:  # where 0 means "as in the viewport"
                yield owner, name, value


def _changes(scene: Scene, objects: Iterable[Object]) -> Iterator[tuple[Any, str, Any]]:
    groups: set[NodeTree | None] = set()
    if scene.render.use_simplify:
        yield from _differences(scene.render)
        yield scene.render, "use_simplify_normals", False
    for obj in objects:
        yield from _differences(obj.data)
        if obj.is_instancer:
            yield from _differences(obj)
        if obj.type == "META":
            yield obj.data, "update_method", "UPDATE_ALWAYS"
        for modifier in obj.modifiers:
            yield from _differences(modifier)
            groups.add(getattr(modifier, "node_group", None))
        for system in obj.particle_systems:
            yield from _differences(system.settings)
            if system.settings.render_type in {"OBJECT", "COLLECTION"}:
                yield system.settings, "display_method", "RENDER"
    for tree in {tree for group in groups for tree in node_trees(group)}:
        for node in tree.nodes:
            if node.bl_idname == "GeometryNodeIsViewport":
                yield node, "mute", True  # so that it gives False


@contextmanager
def as_rendered(scene: Scene, objects: Iterable[Object]) -> Iterator[None]:
    with ExitStack() as undo:
        for owner, name, value in _changes(scene, objects):
            if (before := getattr(owner, name)) != value:
                setattr(owner, name, value)
                undo.callback(setattr, owner, name, before)
        yield
