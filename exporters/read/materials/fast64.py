"""Reads a Fast64 material from its stored properties, so that Fast64 need not be installed.

A property that was never set is absent, so each look-up here gives Fast64's default.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Image

from ...model.material import (
    ALPHA_SLOTS,
    COLOR_SLOTS,
    UNCHANGED,
    WHITE,
    Color,
    Cycle,
    Formula,
    Input,
    Material,
    Texture,
    product,
    reads_alpha,
    reads_color,
)
from ...model.pixels import encode, luminance, unit_bytes
from .corners import Attribute, Coordinates, CornerSources
from .drifts import read_drifts
from .sheet import Picture

Group = Any
"""An IDPropertyGroup, or an empty dictionary."""

_FORMATS = ("I4", "I8", "IA4", "IA8", "IA16", "CI4", "CI8", "RGBA16", "RGBA32")
_MISSING = Texture("Missing image", np.array([[[204, 204, 204, 255]]], np.uint8), (1, 1))
_TEXELS = (Input.TEXEL0, Input.TEXEL1)
_TO_FIRST = {Input.TEXEL1: Input.TEXEL0, Input.TEXEL1_ALPHA: Input.TEXEL0_ALPHA}
_SWAPPED = _TO_FIRST | {first: second for second, first in _TO_FIRST.items()}
_UNSET = {Input.COMBINED: Input.ZERO, Input.COMBINED_ALPHA: Input.ZERO}

# Fast64's numbers for its render mode presets, in the first and in the second cycle.
_CUT_OUT = ({4, 19}, {4, 16})
_TRANSLUCENT = ({5, 6, 7, 11, 15, 16, 18}, {5, 6, 7, 8, 12, 13, 14, 15})
_DECAL = ({2, 6, 14, 16}, {2, 6, 11, 13, 15})

# The glTF exporter merges the two attributes into one with another name.
_COLOR = Attribute("Col", fallback=Attribute())
_ALPHA = Attribute("Alpha", "SRGB_GRAY", fallback=Attribute("", "ALPHA"))


@dataclass(frozen=True)
class _Mode:
    cut_out: bool
    translucent: bool
    decal: bool


def stored_settings(material: bpy.types.Material) -> Group | None:
    """Return the material's Fast64 settings, or None if it is an ordinary one."""
    system = getattr(material, "bl_system_properties_get", lambda: None)()  # Blender 5
    for owner in (system or {}, material):
        if owner.get("is_f3d") and hasattr(owner.get("f3d_mat"), "keys"):
            return owner["f3d_mat"]
    return None


def image_names(settings: Group) -> list[str]:
    """Return the names that stand where images were before a trip through glTF."""
    images = (_image(_group(settings, key)) for key in ("tex0", "tex1"))
    return [image for image in images if isinstance(image, str)]


def read_fast64(
    name: str,
    settings: Group,
    find: Callable[[Image | str], Picture | None],
    warn: Callable[[str], None],
) -> tuple[Material, CornerSources]:
    rdp = _group(settings, "rdp_settings")
    two_cycles = rdp.get("g_mdsft_cycletype") == 1
    mode = _mode(settings, rdp, two_cycles)
    primitive, environment = _color(settings, "prim_color"), _color(settings, "env_color")
    cycles = _cycles(settings, two_cycles, warn)
    if not (mode.cut_out or mode.translucent):
        cycles = _opaque(cycles)
    cycles, textures = _textures(settings, _shortened(cycles, primitive), find, warn)
    sphere_map = bool(rdp.get("g_tex_gen") and textures)
    shaded = reads_color(cycles, Input.SHADE)
    threshold = _color(settings, "blend_color")[3] if settings.get("set_blend") else 128
    material = Material(
        name,
        lit=shaded and bool(rdp.get("g_lighting")),
        blended=mode.translucent or mode.decal,
        hand_tuned=True,
        cycles=cycles,
        primitive=primitive,
        environment=environment,
        fraction=int(unit_bytes(settings.get("prim_lod_frac", 0.0))),
        textures=textures,
        nearest=not rdp.get("g_mdsft_text_filt"),
        alpha_threshold=max(threshold, 1) if mode.cut_out else 0,
        decal=mode.decal,
        sphere_map=sphere_map,
        cull_back=bool(rdp.get("g_cull_back")),
        cull_front=bool(rdp.get("g_cull_front")),
    )
    has_uvs = not sphere_map and set(textures) != {_MISSING}
    coordinates = Coordinates("UV", "UVMap") if has_uvs else Coordinates("NONE")
    return material, CornerSources(
        coordinates if textures else None,
        (_COLOR,) if shaded else (),
        (_ALPHA,) if reads_alpha(cycles, Input.SHADE) else (),
    )


def _group(owner: Group, key: str) -> Group:
    value = owner.get(key)
    return value if hasattr(value, "keys") else {}


def _color(settings: Group, key: str) -> Color:
    return tuple(encode([*settings.get(key, ()), 1.0, 1.0, 1.0, 1.0][:4]).tolist())


def _mode(settings: Group, rdp: Group, two_cycles: bool) -> _Mode:
    if not rdp.get("set_rendermode"):
        layers = _group(settings, "draw_layer")
        sm64, oot = layers.get("sm64", 1), layers.get("oot", 0)
        return _Mode(sm64 == 4 or oot == 2, sm64 >= 5 or oot == 1, sm64 in (2, 6))
    if rdp.get("rendermode_advanced_enabled"):
        last = 2 if two_cycles else 1
        reads_memory = 1 in (rdp.get(f"blend_p{last}"), rdp.get(f"blend_m{last}"))
        translucent = bool(rdp.get("force_bl")) and reads_memory
        cut_out = bool(rdp.get("cvg_x_alpha")) or rdp.get("g_mdsft_alpha_compare") == 1
        return _Mode(cut_out and not translucent, translucent, rdp.get("zmode") == 3)
    presets = [rdp.get(f"rendermode_preset_cycle_{cycle}", 1) for cycle in (1, 2)]
    preset = presets[two_cycles]
    translucent = preset in _TRANSLUCENT[two_cycles]
    cut_out = preset in _CUT_OUT[two_cycles] or presets[0] in _CUT_OUT[0]
    return _Mode(cut_out and not translucent, translucent, preset in _DECAL[two_cycles])


def _cycles(settings: Group, two_cycles: bool, warn: Callable[[str], None]) -> tuple[Cycle, ...]:
    first = _renamed(_cycle(_group(settings, "combiner1"), warn), _UNSET)
    if not two_cycles:
        return (first,)
    # Fast64 stores the RDP's numbers, by which each texture has the other's in the second cycle.
    return first, _renamed(_cycle(_group(settings, "combiner2"), warn), _SWAPPED)


def _cycle(stored: Group, warn: Callable[[str], None]) -> Cycle:
    def formula(suffix: str, slots: tuple[tuple[Input | None, ...], ...], *unset: int) -> Formula:
        inputs = []
        for key, slot, default in zip("ABCD", slots, unset, strict=True):
            number = stored.get(key + suffix, default)
            inputs.append(slot[number] if number in range(len(slot)) else None)
        a, b, c, d = (each or Input.ZERO for each in inputs)
        if Input.ZERO is inputs[2] or inputs[0] is inputs[1] is not None:
            return product(d)
        if None in inputs:
            warn("has a mipmap, chroma key or YUV input in its combiner, which counts as zero.")
        return a, b, c, d

    return Cycle(formula("", COLOR_SLOTS, 1, 8, 4, 7), formula("_alpha", ALPHA_SLOTS, 7, 7, 7, 5))


def _renamed(cycle: Cycle, names: dict[Input, Input]) -> Cycle:
    color, alpha = (tuple(names.get(each, each) for each in f) for f in (cycle.color, cycle.alpha))
    return Cycle(color, alpha)


def _opaque(cycles: tuple[Cycle, ...]) -> tuple[Cycle, ...]:
    """Drop the alpha formulas, unless the second cycle's colour reads the first's."""
    if Input.COMBINED_ALPHA in cycles[-1].color:
        return cycles[0], Cycle(cycles[1].color)
    return (Cycle(cycles[0].color), *(Cycle(cycle.color, UNCHANGED) for cycle in cycles[1:]))


def _shortened(cycles: tuple[Cycle, ...], primitive: Color) -> tuple[Cycle, ...]:
    """Drop a second cycle that changes nothing, since it halves the fill rate."""
    first, last = cycles[0], cycles[-1]
    tints = (product(Input.COMBINED, Input.PRIMITIVE), product(Input.PRIMITIVE, Input.COMBINED))
    keeps_color = last.color == UNCHANGED or (last.color in tints and primitive[:3] == WHITE[:3])
    keeps_alpha = last.alpha == UNCHANGED or (last.alpha in tints and primitive[3] == 255)
    if not reads_alpha((last,), Input.COMBINED):
        # The RDP cuts out by the first cycle's alpha, so that must be the one that counts.
        first, last = replace(first, alpha=last.alpha), replace(last, alpha=UNCHANGED)
        keeps_alpha = True
    return (first,) if len(cycles) == 1 or (keeps_color and keeps_alpha) else (first, last)


def _textures(
    settings: Group,
    cycles: tuple[Cycle, ...],
    find: Callable[[Image | str], Picture | None],
    warn: Callable[[str], None],
) -> tuple[tuple[Cycle, ...], tuple[Texture, ...]]:
    """Return the cycles, renumbered to suit the textures that they read, and those."""
    slots = [_group(settings, "tex0"), _group(settings, "tex1")]
    used = [reads_color(cycles, texel) or reads_alpha(cycles, texel) for texel in _TEXELS]
    chosen = [slot for slot, is_used in zip(slots, used, strict=True) if is_used and _image(slot)]
    if any(used) and not chosen:
        chosen = [next((slot for slot in slots if _image(slot)), {})]
    if len(chosen) < 2:
        cycles = tuple(_renamed(cycle, _TO_FIRST) for cycle in cycles)
    elif len(cycles) == 1:
        cycles += (Cycle(UNCHANGED, UNCHANGED),)  # one cycle fetches one texture
    pictures = [find(image) if (image := _image(slot)) else None for slot in chosen]
    sizes = [picture.size for picture in pictures if picture]
    basis = sizes[-1] if sizes and settings.get("uv_basis") == 1 else next(iter(sizes), (1, 1))
    span = np.array(basis, float)
    if not _group(settings, "rdp_settings").get("g_tex_gen"):  # whose scale only fits the sphere
        span *= [scale or 1.0 for scale in settings.get("tex_scale", (1.0, 1.0))]
    # An image that serves as both textures keeps its alpha for both, so that it is loaded once.
    with_alpha = [
        p for p, texel in zip(pictures, _TEXELS, strict=False) if reads_alpha(cycles, texel)
    ]
    return cycles, tuple(
        replace(
            _texture(slot, picture, span.tolist(), picture in with_alpha),
            drifts=tuple(read_drifts(settings, slot, picture.size, warn)),
        )
        if picture
        else _MISSING
        for slot, picture in zip(chosen, pictures, strict=True)
    )


def _image(slot: Group) -> Image | str | None:
    """After a trip through glTF, only the image's name is left."""
    image = slot.get("tex")
    return image if isinstance(image, Image) else str(_group(slot, "tex").get("name", "")) or None


def _texture(slot: Group, picture: Picture, span: list[float], uses_alpha: bool) -> Texture:
    """`span` is how many texels the UV square covers, before the texture's own shift."""
    number = slot.get("tex_format", 7)
    format = _FORMATS[number] if number in range(len(_FORMATS)) else "RGBA16"
    is_intensity = format in ("I4", "I8")
    pixels = encode(picture.cutout)
    if is_intensity or not uses_alpha:
        pixels = encode(np.insert(picture.color, 3, 1, axis=2))
    if format.startswith("I"):
        channels = 4 if is_intensity and uses_alpha else 3
        pixels[..., :channels] = np.rint(luminance(pixels))
    scale, offset, mirror, clamp = [], [], [], []
    for key, side, texels in zip("ST", picture.size, span, strict=True):
        axis = _group(slot, key)
        shift, low = axis.get("shift", 0), axis.get("low", 0.0)
        scale.append(texels / side / 2.0 ** (shift - 16 if shift > 10 else shift))
        offset.append(-low / side)
        mirror.append(bool(axis.get("mirror")))
        shown = max(axis.get("high", side - 1) - low + 1, 1) / side
        clamp.append((1 if slot.get("autoprop", True) else shown) if axis.get("clamp") else 0)
    placing = tuple(scale), tuple(offset), tuple(mirror), tuple(clamp)
    return Texture(picture.name, pixels, picture.size, *placing, preferred_format=format)
