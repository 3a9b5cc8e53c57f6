"""Runs Cycles' bake, and puts back whatever that needs changed."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

import bpy
from bpy.types import ID, Material, NodeTree, Object, Scene

from ...addon.problems import LiminalError

Block = TypeVar("Block", bound=ID)


class Scratch(ExitStack):
    """Changes that last until the end of a `with` block."""

    def set(self, owner: Any, name: str, value: Any) -> None:
        self.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def own(self, block: Block) -> Block:
        self.callback(bpy.data.batch_remove, [block])
        return block


def emptied_nodes(material: Material) -> NodeTree:
    if material.node_tree is None:
        material.use_nodes = True
    material.node_tree.nodes.clear()
    return material.node_tree


def without_attribute(objects: Sequence[Object], name: str) -> Object | None:
    """Return the first of the mesh objects whose modifiers leave faces but not the attribute."""
    for obj in objects:
        obj.data.update_tag()
    depsgraph = bpy.context.evaluated_depsgraph_get()
    meshes = ((obj, obj.evaluated_get(depsgraph).data) for obj in objects)
    return next(
        (obj for obj, mesh in meshes if mesh.polygons and name not in mesh.attributes), None
    )


def acting_on(scene: Scene, objects: Sequence[Object]) -> AbstractContextManager[Any]:
    layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
    return bpy.context.temp_override(
        scene=scene,
        view_layer=layer,
        object=objects[0],
        active_object=objects[0],
        selected_objects=objects,
        selected_editable_objects=objects,
    )


def bake(scene: Scene, objects: Sequence[Object], samples: int, **options: Any) -> None:
    if not hasattr(scene, "cycles"):
        raise LiminalError("Baking needs Cycles. Enable it under Preferences > Add-ons.")
    with Scratch() as scratch, acting_on(scene, objects):
        scratch.set(scene.render, "engine", "CYCLES")
        scratch.set(scene.cycles, "samples", samples)
        scratch.set(scene.cycles, "use_denoising", False)
        try:
            bpy.ops.object.bake(use_selected_to_active=False, save_mode="INTERNAL", **options)
        except RuntimeError as error:
            raise LiminalError(f"Cycles could not bake. {str(error).strip()}") from error
