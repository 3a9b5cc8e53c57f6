"""Paints portal views into their apertures, against the depth of the picture that is bound.

Each pixel finds for itself where its ray meets the portal, so that no triangle is ever clipped.
Whatever part of an aperture is nearer than the viewer's near plane is painted on that plane. That
looks the same as the inside of a box behind the aperture, and no wall can hide it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import cache

import gpu
import numpy as np
from gpu.types import GPUBatch, GPUShader, GPUTexture
from gpu_extras.batch import batch_for_shader
from mathutils import Color, Matrix

from .geometry import Array
from .plan import Box, View, crop
from .projection import is_perspective


class _Flag(IntFlag):
    TEXTURED = 1
    BLOCKY = 2
    ELLIPSE = 4
    BEFORE_NEAR_PLANE = 8


_VERTEX = """
void main() {
    screen = mix(box.xy, box.zw, corner);
    gl_Position = vec4(screen, 0.0, 1.0);
}
"""
_FRAGMENT = """
void main() {
    vec4 hit = to_hit * vec4(screen, 0.0, 1.0);
    float radius = (flags & ELLIPSE) != 0 ? length(hit.xy) : max(abs(hit.x), abs(hit.y));
    if (radius > hit.z || (hit.w < 0.0 && (flags & BEFORE_NEAR_PLANE) == 0)) discard;
    gl_FragDepth = clamp(hit.w, 0.0, 1.0);

    vec3 color = source.rgb;
    if ((flags & TEXTURED) != 0) {
        vec2 size = vec2(textureSize(picture, 0));
        vec2 texel = clamp(screen * source.xy + source.zw, vec2(0.5), size - 0.5);
        color = texture(picture, ((flags & BLOCKY) != 0 ? floor(texel) + 0.5 : texel) / size).rgb;
    }
    bool framed = all(greaterThan(screen, frame.xy)) && all(lessThan(screen, frame.zw));
    result = vec4(pow(color, vec3(gamma)) * (framed ? 1.0 : outside), 1.0);
}
"""


@dataclass(frozen=True)
class Style:
    gamma: float = 1.0
    blocky: bool = False
    frame: tuple[float, ...] = (-2.0, -2.0, 2.0, 2.0)
    """The camera's frame in clip space, beyond which colours are multiplied by `outside`."""
    outside: float = 1.0


@dataclass(frozen=True)
class Picture:
    """The display colours of one view, a texel to each pixel of `box`."""

    texture: GPUTexture
    box: Box


@cache
def _program() -> tuple[GPUShader, GPUBatch, GPUTexture]:
    varying = gpu.types.GPUStageInterfaceInfo("liminal64_aperture")
    varying.smooth("VEC2", "screen")
    info = gpu.types.GPUShaderCreateInfo()
    for flag in _Flag:
        info.define(flag.name, str(flag.value))
    info.push_constant("MAT4", "to_hit")
    for name in ("box", "source", "frame"):
        info.push_constant("VEC4", name)
    for name in ("gamma", "outside"):
        info.push_constant("FLOAT", name)
    info.push_constant("INT", "flags")
    info.sampler(0, "FLOAT_2D", "picture")
    info.vertex_in(0, "VEC2", "corner")
    info.vertex_out(varying)
    info.fragment_out(0, "VEC4", "result")
    if hasattr(info, "depth_write"):  # not in Blender 4.2
        info.depth_write("ANY")
    info.vertex_source(_VERTEX)
    info.fragment_source(_FRAGMENT)
    shader = gpu.shader.create_from_info(info)
    square = batch_for_shader(shader, "TRI_STRIP", {"corner": [(0, 0), (1, 0), (0, 1), (1, 1)]})
    return shader, square, GPUTexture((1, 1))


def release() -> None:
    _program.cache_clear()


def display_color(linear: Sequence[float]) -> Color:
    return Color(linear).from_scene_linear_to_srgb()


def draw_copy(texture: GPUTexture) -> None:
    """Fill the bound frame buffer with a texture of its size."""
    whole = Box(0, 0, texture.width, texture.height)
    gpu.state.depth_test_set("NONE")
    _paint(whole, whole, np.zeros((4, 4)), Picture(texture, whole), _Flag(0), Style(blocky=True))


def draw_openings(
    view: View, area: Box, screen: Box, pictures: Mapping[View, Picture], flat: Color, style: Style
) -> None:
    """Fill the openings of `view`. The bound frame buffer shows the part `area` of `screen`."""
    to_clip = crop(area, screen) @ view.projection @ view.view_matrix
    pixel = 2 / np.array(gpu.state.viewport_get()[2:])
    flags = _Flag.BEFORE_NEAR_PLANE if view.depth == 0 and is_perspective(view.lens) else _Flag(0)
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(True)
    for opening in view.openings:
        to_hit = _to_hit(to_clip @ opening.portal.aperture, pixel)
        shape = _Flag.ELLIPSE if opening.portal.ellipse else 0
        _paint(opening.box, area, to_hit, pictures.get(opening.view, flat), flags | shape, style)
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("NONE")


def _to_hit(to_clip: Array, pixel: Array) -> Array:
    """Return the matrix from the screen's (x, y, 0, 1) to the aperture's (x, z, 1) / w, and depth.

    The depth is brought forward by a pixel's worth, to beat a wall in the same plane.
    """
    in_plane = to_clip[:, [0, 2, 3]]
    from_screen = np.linalg.pinv(in_plane[[0, 1, 3]])
    depth = in_plane[2] @ from_screen
    depth[2] += 1 - np.abs(depth[:2]) @ pixel - 1e-6
    return np.insert(np.vstack([from_screen, depth / 2]), 2, 0, axis=1)


def _paint(
    box: Box, area: Box, to_hit: Array, source: Picture | Color, flags: _Flag, style: Style
) -> None:
    shader, square, blank = _program()
    origin, half = np.array(area[:2]), np.array(area[2:]) / 2
    low = (box[:2] - origin) / half - 1
    shader.bind()
    if isinstance(source, Picture):
        flags |= _Flag.TEXTURED | (_Flag.BLOCKY if style.blocky else 0)
        shader.uniform_sampler("picture", source.texture)
        shader.uniform_float("source", (*half, *(origin - source.box[:2] + half)))
    else:
        shader.uniform_sampler("picture", blank)
        shader.uniform_float("source", (*source, 1))
    shader.uniform_float("box", (*low, *(low + box[2:] / half)))
    shader.uniform_float("to_hit", Matrix(to_hit.tolist()))
    shader.uniform_float("frame", style.frame)
    shader.uniform_float("outside", style.outside)
    shader.uniform_float("gamma", style.gamma)
    shader.uniform_int("flags", int(flags))
    gpu.state.blend_set("NONE")
    square.draw(shader)
