"""The palette, and the materials that multiply a pattern by the vertices' colours."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import bpy
import numpy as np
from bpy.types import Image, Material
from mathutils import Color, Vector

from . import patterns

Pattern = Callable[[], patterns.Pixels]
COLORS = "Color"  # the attribute that holds paint times light


def linear(color: int) -> Vector:
    """Return an sRGB colour, written 0xRRGGBB, as amounts of light."""
    return Vector(Color([part / 255 for part in color.to_bytes(3)]).from_srgb_to_scene_linear()[:])


@dataclass(frozen=True)
class Paint:
    color: int
    pattern: Pattern | None = None
    tile: tuple[float, float] = (2, 2)
    """Metres that the pattern covers. Zero stretches it once across a face."""
    glows: bool = False

    def tinted(self, color: int) -> "Paint":
        return replace(self, color=color)


STONE = Paint(0xF2D9C4, patterns.ashlar, (2.4, 2.4))
TRIM = Paint(0xFFF3E0)
COLUMN = Paint(0xFFF3E0, patterns.flutes, (0.25, 0))
TILES = Paint(0xE6E0F0, patterns.checker, (2, 2))
BOARDS = Paint(0xD09A6A, patterns.planks, (1.2, 2))
ROOF = Paint(0x3E9AA0, patterns.shingles, (0.9, 0.9))
PAPER = Paint(0x58B0A8, patterns.wallpaper, (0.6, 1))
PANELS = Paint(0xF4E4D0, patterns.panel, (1, 0))
COFFERS = Paint(0xFFFFFF, patterns.coffer, (1.5, 1.5))
RUNNER = Paint(0xFFFFFF, patterns.runner, (0, 1.5))
RAILING = Paint(0xFFF3E0, patterns.balusters, (0.45, 0))
CRATE = Paint(0xF0B060, patterns.crate, (0, 0))
BOOKS = Paint(0xFFFFFF, patterns.books, (1.4, 0.5))
LEAVES = Paint(0x2F7F72)
ROCK = Paint(0x9A7CA8)
IRON = Paint(0x3A3054)
GOLD = Paint(0xFFC850)
FLAME = Paint(0xFFEBB0, glows=True)


def _image(pattern: Pattern) -> Image:
    pixels = np.atleast_3d(pattern())
    rgba = np.ones((*pixels.shape[:2], 4))
    rgba[..., : max(3, pixels.shape[2])] = pixels.clip(0, 1)
    image = bpy.data.images.new(pattern.__name__, pixels.shape[1], pixels.shape[0], alpha=True)
    image.pixels = rgba.ravel()
    image.pack()
    return image


def material(pattern: Pattern | None, lit: bool) -> Material:
    """Return the pattern's material. One that is not `lit` takes all its light from vertices."""
    name = (pattern.__name__.title() if pattern else "Plain") + " Lit" * lit
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    result = bpy.data.materials.new(name)
    result.use_backface_culling = True
    if result.node_tree is None:
        result.use_nodes = True
    tree = result.node_tree
    tree.nodes.clear()

    def node(kind: str, *inputs: bpy.types.NodeSocket, **settings: object) -> bpy.types.NodeOutputs:
        new = tree.nodes.new(f"ShaderNode{kind}")
        for key, value in {"location": (250 * len(tree.nodes), 0), **settings}.items():
            setattr(new, key, value)
        for source, socket in zip(inputs, new.inputs, strict=False):
            tree.links.new(source, socket)
        return new.outputs

    color, alpha = node("VertexColor", layer_name=COLORS)[0], None
    if pattern:
        image = bpy.data.images.get(pattern.__name__) or _image(pattern)
        texture = node("TexImage", image=image)
        mix = node("MixRGB", blend_type="MULTIPLY")[0]
        mix.node.inputs[0].default_value = 1
        tree.links.new(color, mix.node.inputs[1])
        tree.links.new(texture["Color"], mix.node.inputs[2])
        color, alpha = mix, texture["Alpha"] if np.array(image.pixels)[3::4].min() < 1 else None
    shader = node("BsdfDiffuse" if lit else "Emission", color)[0]
    if alpha:
        solid = node("Math", alpha, operation="ROUND")[0]
        shader = node("MixShader", solid, node("BsdfTransparent")[0], shader)[0]
        result.use_backface_culling = False
    node("OutputMaterial", shader)
    return result
