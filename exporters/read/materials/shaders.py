"""Evaluates the shader nodes of an ordinary material."""

from dataclasses import dataclass, field, replace

import bpy
import numpy as np

from .colors import ColorReader
from .graph import Socket
from .terms import Term, UnsupportedError, apply, average, constant, mix, multiply

_GLASS_ALPHA = 0.35
_GLASSES = ("BSDF_GLASS", "BSDF_REFRACTION")


@dataclass(frozen=True)
class Look:
    diffuse: Term = field(default_factory=lambda: constant(0))
    emission: Term = field(default_factory=lambda: constant(0))
    alpha: Term = field(default_factory=lambda: constant(1))
    threshold: float | None = None
    """Set if the alpha is to be compared with it, and not blended."""


def surface_socket(material: bpy.types.Material) -> Socket | None:
    """Return the input that the material's look flows into, or None if it has no nodes."""
    tree = material.node_tree
    if tree is None or (bpy.app.version < (5, 0) and not material.use_nodes):
        return None
    output = tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")
    return Socket(output.inputs["Surface"]) if output else None


def read_look(material: bpy.types.Material, colors: ColorReader) -> Look:
    surface = surface_socket(material)
    if surface is None or not surface.source().socket.is_output:
        return Look(diffuse=constant(np.array(material.diffuse_color)))
    return _shader(surface, colors)


def _shader(wanted: Socket, colors: ColorReader) -> Look:
    output = wanted.source()
    kind = output.kind

    def read(key: str | int) -> Term:
        return colors.read(output.input(key))

    if output.socket.type != "SHADER":
        return Look(emission=colors.read(wanted))
    if not output.socket.is_output:
        return Look()
    if kind == "BSDF_PRINCIPLED":
        alpha, threshold = _alpha(output.input("Alpha"), colors)
        clear = average(read("Transmission Weight")).factor * (1 - _GLASS_ALPHA)
        strength = read("Emission Strength")
        emission = strength if strength.equals(0) else read("Emission Color")
        emission = _times(emission, strength, output, colors)
        return Look(read("Base Color"), emission, multiply(alpha, constant(1 - clear)), threshold)
    if kind in ("EMISSION", "BACKGROUND"):
        return Look(emission=_times(read("Color"), read("Strength"), output, colors))
    if kind == "BSDF_TRANSPARENT":
        return Look(alpha=constant(0))
    if kind == "MIX_SHADER":
        return _mix(output, colors)
    if kind == "ADD_SHADER":
        return _add(output, colors)
    if kind != "BSDF_DIFFUSE":
        colors.note(output)
    tints = [Socket(s, output.groups) for s in output.node.inputs if s.type == "RGBA" and s.enabled]
    diffuse = colors.read(tints[0]) if tints else constant(0.8)
    return Look(diffuse, alpha=constant(_GLASS_ALPHA if kind in _GLASSES else 1))


def _times(a: Term, b: Term, output: Socket, colors: ColorReader) -> Term:
    try:
        return multiply(a, b)
    except UnsupportedError:
        colors.note(output)
        return multiply(a, average(b))


def _alpha(wanted: Socket, colors: ColorReader) -> tuple[Term, float | None]:
    """Know a cut-out by its Math nodes: x > t, round(x), or glTF's 1 - (x < t)."""

    def operation(output: Socket) -> str:
        return output.node.operation if output.kind == "MATH" else ""

    output, comparison = wanted.source(), "GREATER_THAN"
    if operation(output) == "ROUND":
        return colors.read(output.input(0)), 0.5
    if operation(output) == "SUBTRACT" and colors.read(output.input(0)).equals(1):
        output, comparison = output.input(1).source(), "LESS_THAN"
    if operation(output) == comparison and (limit := colors.read(output.input(1))).is_constant:
        return colors.read(output.input(0)), float(limit.factor[0])
    return colors.read(wanted), None


def _mix(output: Socket, colors: ColorReader) -> Look:
    a, b = (_shader(output.input(index), colors) for index in (1, 2))
    if a.alpha.equals(0) and b.alpha.equals(1):
        alpha, threshold = _alpha(output.input(0), colors)
        return replace(b, alpha=alpha, threshold=threshold)
    share = colors.read(output.input(0))
    if share.equals(0) or share.equals(1):
        return a if share.equals(0) else b
    try:
        alpha = mix(share, a.alpha, b.alpha)
        if a.alpha.equals(0) or b.alpha.equals(0):
            return replace(b if a.alpha.equals(0) else a, alpha=alpha)
        diffuse, emission = (
            _blend(share, a.diffuse, b.diffuse),
            _blend(share, a.emission, b.emission),
        )
        return Look(diffuse, emission, alpha)
    except UnsupportedError:
        colors.note(output)
        return b if a.alpha.equals(0) or average(share).factor[0] > 0.5 else a


def _blend(share: Term, a: Term, b: Term) -> Term:
    if b.equals(0):
        return b if a.equals(0) else multiply(apply(np.subtract, constant(1), share), a)
    return mix(share, a, b)


def _add(output: Socket, colors: ColorReader) -> Look:
    def total(x: Term, y: Term) -> Term:
        return y if x.equals(0) else x if y.equals(0) else apply(np.add, x, y)

    a, b = (_shader(output.input(index), colors) for index in (0, 1))
    seen_through = a if b.alpha.equals(1) else b
    try:
        look = replace(
            seen_through,
            diffuse=total(a.diffuse, b.diffuse),
            emission=total(a.emission, b.emission),
        )
    except UnsupportedError:
        colors.note(output)
        return a
    if look.alpha.equals(0):  # the console cannot add light to what is behind
        colors.note(output)
        return replace(look, alpha=constant(0.5))
    return look
