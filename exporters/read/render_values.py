"""Makes the viewport evaluate what a render would, where Blender has a setting for each."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
from bpy.types import Object, Scene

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
        for system in obj.particle_systems:
            yield from _differences(system.settings)
            if system.settings.render_type in {"OBJECT", "COLLECTION"}:
                yield system.settings, "display_method", "RENDER"


def _viewport_links(objects: Iterable[Object]) -> Iterator[Any]:
    groups = {getattr(each, "node_group", None) for obj in objects for each in obj.modifiers}
    for tree in {tree for group in groups for tree in node_trees(group)}:
        for link in tree.links:
            if link.from_node.bl_idname == "GeometryNodeIsViewport" and not link.is_muted:
                yield link


def _say_no(link: Any, undo: ExitStack) -> None:
    """Feed False to what an Is Viewport node feeds."""
    tree, source, target = link.id_data, link.from_socket, link.to_socket
    no = tree.nodes.new("FunctionNodeInputBool")
    undo.callback(tree.nodes.remove, no)
    undo.callback(tree.links.new, source, target)
    tree.links.new(no.outputs[0], target)


@contextmanager
def as_rendered(scene: Scene, objects: Collection[Object]) -> Iterator[None]:
    with ExitStack() as undo:
        for owner, name, value in _changes(scene, objects):
            if (before := getattr(owner, name)) != value:
                setattr(owner, name, value)
                undo.callback(setattr, owner, name, before)
        for link in list(_viewport_links(objects)):
            _say_no(link, undo)
        yield
