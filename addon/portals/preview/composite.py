"""Paints portal views into their apertures, against the depth of the picture that is bound.

Each pixel finds for itself where its ray meets the portal, so the graphics card clips nothing.
Whatever part of an aperture is nearer than the viewer's near plane is painted on that plane. That
looks the same as the inside of a box behind the aperture, and no wall can hide it.

The depth comes from the corners of what is drawn, since on Metal before Blender 4.5 a shader cannot
write it. A plane's depth changes evenly across the screen, so three flat pieces are enough: where
the portal is within the range of depth, where it is nearer, and where it is further.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import gpu
import numpy as np
from gpu.types import GPUShader, GPUTexture, GPUUniformBuf
from gpu_extras.batch import batch_for_shader
from mathutils import Color
from numpy.typing import NDArray

from ..geometry import Array, clip_polygon
from .plan import Rect, View, corners
from .projection import is_perspective

_INPUTS = """
struct Paint {
    mat4 to_hit;
    vec4 exit_line, source, frame;
    float gamma, outside, ellipse, textured, blocky, pad0, pad1, pad2;
};
"""
_VERTEX = """
void main() {
    screen = corner.xy;
    gl_Position = vec4(corner, 1.0);
}
"""
_FRAGMENT = """
void main() {
    vec4 hit = paint.to_hit * vec4(screen, 0.0, 1.0);
    float radius = paint.ellipse > 0.0 ? length(hit.xy) : max(abs(hit.x), abs(hit.y));
    if (radius > hit.z || dot(hit, paint.exit_line) < 0.0) discard;

    vec3 color = paint.source.rgb;
    if (paint.textured > 0.0) {
        vec2 size = vec2(textureSize(picture, 0));
        vec2 texel = clamp(screen * paint.source.xy + paint.source.zw, vec2(0.5), size - 0.5);
        color = texture(picture, (paint.blocky > 0.0 ? floor(texel) + 0.5 : texel) / size).rgb;
    }
    bool framed = all(greaterThan(screen, paint.frame.xy)) && all(lessThan(screen, paint.frame.zw));
    result = vec4(pow(color, vec3(paint.gamma)) * (framed ? 1.0 : paint.outside), 1.0);
}
"""


@dataclass(frozen=True)
class Style:
    """How a picture's colours are painted."""

    gamma: float = 1.0
    blocky: bool = False
    frame: tuple[float, ...] = (-2.0, -2.0, 2.0, 2.0)
    """The camera's frame in clip space, beyond which colours are multiplied by `outside`."""
    outside: float = 1.0


@dataclass(frozen=True)
class Picture:
    """The display colours of one view, a texel to each pixel of `rect`."""

    texture: GPUTexture
    rect: Rect


@dataclass(frozen=True)
class _Aperture:
    """Which pixels of a rectangle to paint, and at what depth. By default all of them."""

    to_hit: Array = field(default_factory=lambda: np.diag([0, 0, 0, 0.5]))
    exit_line: Sequence[float] = (0, 0, 0)
    cut_at_near: bool = False
    ellipse: bool = False


@cache
def _program() -> tuple[GPUShader, GPUTexture]:
    varying = gpu.types.GPUStageInterfaceInfo("liminal64_aperture")
    varying.smooth("VEC2", "screen")
    info = gpu.types.GPUShaderCreateInfo()
    info.typedef_source(_INPUTS)
    info.uniform_buf(0, "Paint", "paint")
    info.sampler(0, "FLOAT_2D", "picture")
    info.vertex_in(0, "VEC3", "corner")
    info.vertex_out(varying)
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(_VERTEX)
    info.fragment_source(_FRAGMENT)
    return gpu.shader.create_from_info(info), GPUTexture((1, 1))


def release() -> None:
    _program.cache_clear()


def display_color(linear: Sequence[float]) -> Color:
    return Color(linear).from_scene_linear_to_srgb()


def draw_copy(texture: GPUTexture) -> None:
    """Fill the bound frame buffer with a texture of its size."""
    whole = Rect(0, 0, texture.width, texture.height)
    gpu.state.depth_test_set("NONE")
    _paint(whole, whole, _Aperture(), Picture(texture, whole), Style(blocky=True))


def draw_openings(
    view: View,
    area: Rect,
    projection: Array,
    pictures: Mapping[View, Picture],
    flat: Color,
    style: Style,
) -> None:
    """Fill the openings of `view` in the bound frame buffer, which shows `area` of the screen."""
    to_clip = projection @ view.view_matrix
    pixel = 2 / np.array(gpu.state.viewport_get()[2:])
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(True)
    for opening in view.openings:
        plane = opening.portal.aperture[:, [0, 2, 3]]
        aperture = _Aperture(
            _to_hit(to_clip @ plane, pixel),
            (view.clip_plane @ plane).tolist(),
            not is_perspective(view.projection),
            opening.portal.ellipse,
        )
        _paint(opening.rect, area, aperture, pictures.get(opening.view, flat), style)
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("NONE")


def _to_hit(to_clip: Array, pixel: Array) -> Array:
    """Return the matrix from the screen's (x, y, 0, 1) to the aperture's (x, z, 1) / w, and depth.

    The depth is brought forward by a pixel's worth, to beat a wall in the same plane.
    """
    from_screen = np.linalg.pinv(to_clip[[0, 1, 3]])
    depth = to_clip[2] @ from_screen
    depth[2] += 1 - np.abs(depth[:2]) @ pixel - 1e-6
    return np.insert(np.vstack([from_screen, depth / 2]), 2, 0, axis=1)


def _paint(
    rect: Rect, area: Rect, aperture: _Aperture, fill: Picture | Color, style: Style
) -> None:
    shader, texture = _program()
    origin, half = np.array(area[:2]), np.array(area[2:]) / 2
    if isinstance(fill, Picture):
        texture, source = fill.texture, (*half, *(origin - fill.rect[:2] + half))
    else:
        source = (fill.r, fill.g, fill.b, 1)
    members = (
        aperture.to_hit.T.ravel(),
        (*aperture.exit_line, 0, *source, *style.frame),
        (style.gamma, style.outside, aperture.ellipse, isinstance(fill, Picture)),
        (style.blocky, 0, 0, 0),
    )
    inputs = GPUUniformBuf(np.concatenate(members).astype(np.float32).tobytes())
    shader.bind()
    shader.uniform_block("paint", inputs)
    shader.uniform_sampler("picture", texture)
    gpu.state.blend_set("NONE")
    if len(triangles := _triangles(corners(rect, area), aperture)):
        batch_for_shader(shader, "TRIS", {"corner": triangles}).draw(shader)


def _triangles(outline: Array, aperture: _Aperture) -> NDArray[np.float32]:
    """Return the corners, in clip space, of triangles that cover `outline` at a clamped depth."""
    depth = aperture.to_hit[3, [0, 1, 3]]
    to_far = (0, 0, 1) - depth
    pieces = [(depth, to_far), (-to_far,)] + [(-depth,)] * (not aperture.cut_at_near)
    polygons = (clip_polygon(outline, np.array(lines)) for lines in pieces)
    fans = [each[[0, n - 1, n]] for each in polygons for n in range(2, len(each))]
    points = np.reshape(fans, (-1, 3))
    points[:, 2] = 2 * (points @ depth).clip(0, 1) - 1
    return points.astype(np.float32)
