"""Rewires a copy of a material to emit its colour or its alpha, which Cycles can then bake."""

from typing import Any

from bpy.types import Material, Node, NodeSocket, NodeTree

from ..read.film import Film
from ..read.materials.shaders import BEHIND_TINT
from .cycles import Scratch

_KEPT = ("MIX_SHADER", "ADD_SHADER", "REROUTE", "GROUP", "GROUP_INPUT")


def emissive_copy(material: Material, film: Film, alpha: bool, scratch: Scratch) -> Material:
    """The colour comes out multiplied by the alpha."""
    copy = scratch.own(material.copy())
    for output in copy.node_tree.nodes:
        if output.bl_idname == "ShaderNodeOutputMaterial":
            for link in (link for socket in list(output.inputs)[1:] for link in socket.links):
                copy.node_tree.links.remove(link)
    if shown := film.output(copy):
        for other in [n for n in copy.node_tree.nodes if n.type == shown.type and n != shown]:
            copy.node_tree.nodes.remove(other)
        shown.target = "ALL"
    _rewire(copy.node_tree, alpha, scratch)
    return copy


def _rewire(tree: NodeTree, alpha: bool, scratch: Scratch) -> None:
    for node in tree.nodes:
        if getattr(node, "node_tree", None):
            node.node_tree = scratch.own(node.node_tree.copy())
            _rewire(node.node_tree, alpha, scratch)
    ends = [(link.from_socket, link.to_socket) for link in tree.links if not link.is_muted]
    for source, target in ends:
        if target.type == "SHADER" and source.type != "SHADER":
            tree.links.new(_emit(tree, None if alpha else source), target)
        elif source.type == "SHADER" and source.node.type not in _KEPT and not source.node.mute:
            tree.links.new(_replacement(tree, source.node, alpha), target)


def _replacement(tree: NodeTree, node: Node, alpha: bool) -> NodeSocket:
    inputs = node.inputs
    if node.bl_idname == "ShaderNodeBsdfTransparent":
        return _tint(tree, inputs["Color"], alpha)
    color = next((each for each in inputs if each.type == "RGBA" and each.enabled), None)
    shader = _emit(tree, None) if alpha else _emit(tree, color, inputs.get("Strength"))
    if node.bl_idname != "ShaderNodeBsdfPrincipled":
        return shader
    if not alpha:
        glow = _emit(tree, inputs["Emission Color"], inputs["Emission Strength"])
        shader = _node(tree, "ShaderNodeAddShader", shader, glow)
    return _node(tree, "ShaderNodeMixShader", inputs["Alpha"], None, shader)


def _tint(tree: NodeTree, color: NodeSocket, alpha: bool) -> NodeSocket:
    """As unbaked, it covers what the darkest channel stops, and adds what the others pass."""

    def math(operation: str, *sources: Any) -> NodeSocket:
        result = _node(tree, "ShaderNodeVectorMath", *sources)
        result.node.operation = operation
        return result

    red, green, blue = _node(tree, "ShaderNodeSeparateColor", color).node.outputs
    darkest = math("MINIMUM", math("MINIMUM", red, green), blue)
    if alpha:
        return _emit(tree, math("SUBTRACT", (1, 1, 1), darkest))
    return _emit(
        tree, math("SUBTRACT", _node(tree, "ShaderNodeGamma", color), darkest), BEHIND_TINT
    )


def _emit(
    tree: NodeTree, color: NodeSocket | None, strength: NodeSocket | float | None = None
) -> NodeSocket:
    """Add an Emission shader, which is white unless it is given a colour."""
    return _node(tree, "ShaderNodeEmission", color, strength)


def _node(tree: NodeTree, kind: str, *sources: Any) -> NodeSocket:
    """Add a node whose inputs take values, or from outputs, or whatever other inputs do."""
    node = tree.nodes.new(kind)
    for target, source in zip(node.inputs, sources, strict=False):
        if source is None:
            continue
        if not isinstance(source, NodeSocket):
            target.default_value = source
        elif source.is_output:
            tree.links.new(source, target)
        elif source.is_linked and not source.links[0].is_muted:
            tree.links.new(source.links[0].from_socket, target)
        else:
            target.default_value = source.default_value
    return node.outputs[0]
