"""Evaluates the shader nodes of an ordinary material."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import bpy
import numpy as np

from ...model.pixels import Array
from .colors import ColorReader
from .graph import Socket
from .terms import Term, UnsupportedError, apply, average, clamped, constant, mix, multiply

_GLASS_ALPHA = 0.35
_GLASSES = ("BSDF_GLASS", "BSDF_REFRACTION")
BEHIND_TINT = 0.8  # the linear grey in front of which a tint is exact
_GAMMA = 2.2
SHADERS = (
    "BSDF_PRINCIPLED",
    "BSDF_DIFFUSE",
    "BSDF_TRANSPARENT",
    "EMISSION",
    "BACKGROUND",
    "MIX_SHADER",
    "ADD_SHADER",
)
"""The shaders that are followed."""
LEFT_OUT = {
    "Metallic": 0.5,
    "Transmission Weight": 0.1,
    "Subsurface Weight": 0.5,
    "Sheen Weight": 0.5,
    "Coat Weight": 0.5,
    "Thin Film Thickness": 0.0,
}
"""Inputs of the Principled BSDF that change its colour, and the value above which that shows."""


@dataclass(frozen=True)
class Look:
    diffuse: Term = field(default_factory=lambda: constant(0))
    emission: Term = field(default_factory=lambda: constant(0))
    alpha: Term = field(default_factory=lambda: constant(1))
    threshold: float | None = None
    """Set if the alpha is to be compared with it, and not blended."""
    is_tint: bool = False
    """Its emission stands for light from behind, which has had the exposure already."""


def read_look(
    material: bpy.types.Material, output: bpy.types.Node | None, colors: ColorReader
) -> Look:
    """`output` is the material's output node, if it uses nodes."""
    linked = (
        [each.socket.name for each in Socket(output.inputs[0]).linked_inputs()] if output else []
    )
    if "Volume" in linked:
        colors.left_out["Volume"] = None
    if "Displacement" in linked and material.displacement_method != "BUMP":
        colors.left_out["Displacement"] = None
    if output and "Surface" in linked:
        look = read_shader(Socket(output.inputs["Surface"]), colors)
        return _for_srgb_mixing(look) if look.is_tint else look
    if "Volume" in linked:
        return Look(alpha=constant(0))
    if output:
        colors.unsupported["an output with no surface"] = None
    return Look(diffuse=constant(np.array(material.diffuse_color)))


def read_shader(wanted: Socket, colors: ColorReader) -> Look:
    output = wanted.source()
    kind = output.kind

    def read(key: str | int) -> Term:
        return colors.read(output.input(key))

    if output.socket.type != "SHADER":
        return Look(emission=colors.read(wanted))
    if not output.socket.is_output:
        return Look()
    if kind == "BSDF_PRINCIPLED":
        colors.left_out.update(dict.fromkeys(_left_out(output)))
        alpha, threshold = _alpha(output.input("Alpha"), colors)
        clear = average(read("Transmission Weight")).factor * (1 - _GLASS_ALPHA)
        strength = read("Emission Strength")
        emission = strength if strength.equals(0) else read("Emission Color")
        emission = _times(emission, strength, output, colors)
        return Look(read("Base Color"), emission, multiply(alpha, constant(1 - clear)), threshold)
    if kind in ("EMISSION", "BACKGROUND"):
        return Look(emission=_times(read("Color"), read("Strength"), output, colors))
    if kind == "BSDF_TRANSPARENT":
        return _tint(output, colors)
    if kind == "MIX_SHADER":
        return _mix(output, colors)
    if kind == "ADD_SHADER":
        return _add(output, colors)
    if kind not in SHADERS:
        colors.note(output)
    tints = [Socket(s, output.groups) for s in output.node.inputs if s.type == "RGBA" and s.enabled]
    diffuse = colors.read(tints[0]) if tints else constant(0.8)
    return Look(diffuse, alpha=constant(_GLASS_ALPHA if kind in _GLASSES else 1))


def _left_out(principled: Socket) -> Iterator[str]:
    for socket in principled.node.inputs:
        if socket.name in LEFT_OUT and socket.enabled:
            source = Socket(socket, principled.groups).source().socket
            is_set = not source.is_output or source.node.bl_idname == "ShaderNodeValue"
            if not is_set or np.max(source.default_value) > LEFT_OUT[socket.name]:
                yield socket.name.removesuffix(" Weight").removesuffix(" Thickness")


def _tint(output: Socket, colors: ColorReader) -> Look:
    """The console can only mix with what is behind, and not multiply it.

    So a tint dims all channels as far as the darkest, and adds what the others lose.
    """

    def cover(color: Array) -> Array:
        return 1 - np.clip(color, 0, 1).min(axis=-1, keepdims=True)

    def added(color: Array) -> Array:
        return BEHIND_TINT * (np.clip(color, 0, 1) - 1 + cover(color)) / cover(color)

    color = colors.read(output.input("Color"))
    if color.equals(1):
        return Look(alpha=constant(0))
    try:
        return Look(emission=apply(added, color), alpha=apply(cover, color), is_tint=True)
    except UnsupportedError:
        colors.note(output)
        return Look(alpha=constant(0))


def _for_srgb_mixing(look: Look) -> Look:
    """Return the look that gives a tint's colour when sRGB values are mixed in place of light."""

    def boost(diffuse: Array, emission: Array, alpha: Array) -> Array:
        color, passed = diffuse + emission, (1 - alpha) ** (1 / _GAMMA)
        wanted = (color * alpha + BEHIND_TINT * (1 - alpha)) ** (1 / _GAMMA)
        mixed_in = (wanted - passed * BEHIND_TINT ** (1 / _GAMMA)) / (1 - passed)
        return mixed_in.clip(0) ** _GAMMA / color

    try:
        factor = apply(boost, look.diffuse, look.emission, look.alpha)
        diffuse, emission = (multiply(each, factor) for each in (look.diffuse, look.emission))
        alpha = apply(lambda cover: 1 - (1 - cover) ** (1 / _GAMMA), look.alpha)
    except UnsupportedError:
        return look
    return replace(look, diffuse=diffuse, emission=emission, alpha=alpha)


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
    a, b = (read_shader(output.input(index), colors) for index in (1, 2))
    if a.alpha.equals(0) and b.alpha.equals(1):
        alpha, threshold = _alpha(output.input(0), colors)
        return replace(b, alpha=alpha, threshold=threshold)
    share = clamped(colors.read(output.input(0)))
    if share.equals(0) or share.equals(1):
        return a if share.equals(0) else b
    try:
        alpha = mix(share, a.alpha, b.alpha)
        if a.alpha.equals(0) or b.alpha.equals(0):
            return replace(b if a.alpha.equals(0) else a, alpha=alpha)
        if not (a.alpha.equals(1) and b.alpha.equals(1)):  # each shows as far as it covers
            share = apply(lambda t, cover, total: t * cover / total, share, b.alpha, alpha)
        diffuse, emission = (
            _blend(share, a.diffuse, b.diffuse),
            _blend(share, a.emission, b.emission),
        )
        return Look(diffuse, emission, alpha, is_tint=a.is_tint or b.is_tint)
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

    a, b = (read_shader(output.input(index), colors) for index in (0, 1))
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
    # The console cannot add light to what is behind.
    if look.alpha.equals(0) or seen_through.is_tint:
        colors.note(output)
        return replace(look, alpha=constant(0.5))
    return look
