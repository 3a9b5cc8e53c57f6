"""Materials of one colour, which look the same in every kind of shading and are easy to change."""

import bpy
from bpy.types import Material, Node, NodeTree

Color = tuple[float, float, float]


def _node(tree: NodeTree, kind: str) -> Node:
    return next(node for node in tree.nodes if node.type == kind)


def set_color(tree: NodeTree, kind: str, color: Color) -> None:
    """Set the colour of the tree's shader node, whose type is `kind`."""
    _node(tree, kind).inputs[0].default_value = (*color, 1)


def new_material(name: str, color: Color, glows: bool = False) -> Material:
    """Add a material that takes the scene's light, or that `glows` whatever the light."""
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*color, 1)
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    if glows:
        lit = _node(tree, "BSDF_PRINCIPLED")
        emission = tree.nodes.new("ShaderNodeEmission")
        emission.location = lit.location
        tree.links.new(emission.outputs[0], lit.outputs[0].links[0].to_socket)
        tree.nodes.remove(lit)
    set_color(tree, "EMISSION" if glows else "BSDF_PRINCIPLED", color)
    return material
