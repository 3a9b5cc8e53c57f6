"""Sets the combiner to draw an ordinary material's look.

The first cycle multiplies image, shade and colour. Emission that comes on top of that is screened
over it in the second, because the RDP's sums wrap around.
"""

from dataclasses import replace

import numpy as np

from ...model.material import UNCHANGED, Cycle, Input, Material, Texture, product
from ...model.pixels import encode, unit_bytes
from .corners import CornerSources, Source, Swatch
from .shaders import Look
from .terms import Layer, Term, apply, average, constant, is_in_range, values

_SOFT_SHARE = 0.3  # of the visible texels; a cut-out's smoothed edges stay below it


def build_material(
    name: str, look: Look, prefers_blending: bool, light: Source | None
) -> tuple[Material, CornerSources, bool]:
    """`light` takes the place of the lamps. The last result is whether all of the look was kept."""
    takes_light = not look.diffuse.equals(0)
    color, glow = (look.diffuse, look.emission) if takes_light else (look.emission, constant(0))
    color, alpha, glow, exact = _agree(
        color, _decided(look), constant(0) if glow.equals(0) else glow
    )
    shaded = takes_light or bool(color.attributes)
    threshold = None if alpha.equals(1) else _threshold(look, alpha, prefers_blending)

    # A constant goes into the image or the vertices if the combiner has no place for it. A cut-out
    # keeps to one cycle, since in two a real RDP cuts each pixel by its neighbour's alpha.
    is_full = shaded and (threshold is not None or not glow.equals(0))
    if color.layer and (is_full or not is_in_range(color)):
        color = _folded(color)
    elif color.attributes and (
        color.factor.max() > 1 or any(map(_is_past_white, color.attributes))
    ):
        color = apply(np.positive, color)
    if alpha.layer:
        alpha = _folded(alpha)
    glow = _folded(glow)

    tint = np.append(color.factor, alpha.factor[0])
    inputs = _inputs(color.layer, shaded, tint[:3])
    cycles = [
        Cycle(product(*inputs[:2]), product(*_inputs(alpha.layer, alpha.attributes, tint[3])))
    ]
    if len(inputs) == 3:
        cycles.append(Cycle(product(Input.COMBINED, inputs[2]), UNCHANGED))
    if not glow.equals(0):
        source = Input.TEXEL1 if glow.layer else Input.ENVIRONMENT
        cycles.append(Cycle((Input.ONE, Input.COMBINED, source, Input.COMBINED), UNCHANGED))

    textures = [_texture(color.layer, alpha.layer)] if color.layer or alpha.layer else []
    if glow.layer:
        textures += [_texture(glow.layer, None)] * (2 - len(textures))
    layer = color.layer or alpha.layer or glow.layer
    material = Material(
        name,
        lit=takes_light and not light,
        blended=threshold is None and not alpha.equals(1),
        cycles=tuple(cycles),
        primitive=tuple(encode(tint).tolist()),
        environment=tuple(encode(np.append(glow.factor, 1)).tolist()),
        textures=tuple(textures),
        nearest=bool(layer and layer.placing.nearest),
        alpha_threshold=0 if threshold is None else max(int(unit_bytes(threshold)), 1),
    )
    colors = color.attributes + ((light,) if light and takes_light else ())
    coordinates = layer.placing.coordinates if layer else None
    return material, CornerSources(coordinates, colors, alpha.attributes), exact


def _is_past_white(source: Source) -> bool:
    return isinstance(source, Swatch) and source.sheet.is_past_white


def _decided(look: Look) -> Term:
    """Return the look's alpha, already compared with the threshold if it is a constant."""
    if look.threshold is not None and look.alpha.is_constant:
        return constant(look.alpha.factor[0] > look.threshold)
    return constant(1) if look.alpha.is_constant and look.alpha.factor[0] >= 1 else look.alpha


def _agree(color: Term, alpha: Term, glow: Term) -> tuple[Term, Term, Term, bool]:
    """A vertex has one colour and one pair of coordinates, so what needs more is averaged."""
    first = color.layer or alpha.layer or glow.layer

    def strays(term: Term) -> bool:
        return bool(
            first and term.layer and term.layer.placing.coordinates != first.placing.coordinates
        )

    alpha_strays, glow_strays = strays(alpha), strays(glow) or bool(glow.attributes)
    if alpha_strays:
        alpha = replace(average(alpha), attributes=alpha.attributes)
    if glow_strays:
        glow = constant(0) if glow.attributes else average(glow)
    return color, alpha, glow, not (alpha_strays or glow_strays)


def _threshold(look: Look, alpha: Term, prefers_blending: bool) -> float | None:
    """Return the alpha at which to cut out, which is cheaper and needs no sorting, or None."""
    if alpha.equals(0):
        return 0.5
    if look.threshold is not None:
        return look.threshold
    if prefers_blending or alpha.attributes or alpha.layer is None:
        return None
    levels = values(alpha, alpha.layer)[..., 0]
    soft = np.count_nonzero((levels > 0.05) & (levels < 0.95))
    is_cut_out = levels.min() <= 0.05 and soft <= _SOFT_SHARE * np.count_nonzero(levels > 0.05)
    return 0.5 if is_cut_out else None


def _folded(term: Term) -> Term:
    return replace(apply(np.positive, replace(term, attributes=())), attributes=term.attributes)


def _inputs(layer: Layer | None, shaded: object, factor: np.ndarray) -> list[Input]:
    used = {Input.TEXEL0: layer, Input.SHADE: shaded, Input.PRIMITIVE: np.min(factor) < 0.999}
    return [each for each, is_used in used.items() if is_used]


def _texture(color: Layer | None, alpha: Layer | None) -> Texture:
    largest = max(filter(None, (color, alpha)), key=lambda layer: layer.values.size)
    if color and alpha and color.name == alpha.name and color.beside_alpha is not None:
        color = replace(color, values=color.beside_alpha)
    rgba = np.ones((*largest.values.shape[:2], 4))
    if color:
        rgba[..., :3] = values(Term(np.ones(3), color), largest)
    if alpha:
        rgba[..., 3] = values(Term(np.ones(3), alpha), largest)[..., 0]
    pixels = encode(rgba)
    if color is None:
        pixels[..., :3] = pixels[..., 3:]  # which the intensity formats store in half the space
    main = color or largest
    mirror = tuple(each == "MIRROR" for each in main.placing.extensions)
    clamp = tuple(int(each in ("EXTEND", "CLIP")) for each in main.placing.extensions)
    return Texture(main.name, pixels, largest.size, mirror=mirror, clamp=clamp)
