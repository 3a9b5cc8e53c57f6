"""Cards with one material each, to be seen side by side in one picture.

Each function in ORDINARY makes a card, for Cycles to say how it should look. Each in FAST64 makes
a card and says itself, as sRGB bytes and alpha for any (u, v).
"""

import bpy
import numpy as np
from material_support import (
    COMBINED,
    CUT_OUT,
    DECAL,
    ENVIRONMENT,
    FORMATS,
    ONE,
    PRIMITIVE,
    SHADE,
    SQUARE,
    TEXEL0,
    TEXEL1,
    TRANSLUCENT,
    Nodes,
    card,
    disc,
    fast64,
    glowing,
    gray,
    paint,
    quadrants,
    slot,
    waves,
    with_alpha,
)

ORDINARY, FAST64 = {}, {}
WIDE = SQUARE * 3 - 1
TINT = (0.9, 0.5, 0.2)
CORNERS = [(0.9, 0.5, 0.5, 1), (0.5, 0.9, 0.5, 1), (0.5, 0.5, 0.9, 1), (0.7, 0.7, 0.7, 1)]


def ordinary(make):
    ORDINARY[make.__name__] = lambda: make(Nodes(make.__name__))


def hand_tuned(make):
    FAST64[make.__name__] = make


def ramp(side=32):
    return np.broadcast_to(np.linspace(0, 255, side).round(), (side, side))


ORDINARY["no_uv_map"] = lambda: card(glowing(np.full((8, 8, 3), (200, 90, 30))), uvs=None)
ORDINARY["two_by_two"] = lambda: card(glowing(quadrants(2, 2), interpolation="Closest"), WIDE)
ORDINARY["three_by_three"] = lambda: card(glowing(waves(3, 3), interpolation="Closest"))
ORDINARY["sixty_four"] = lambda: card(glowing(waves(64, 64)))
ORDINARY["uneven"] = lambda: card(glowing(waves(100, 37)), SQUARE * 2)
ORDINARY["large"] = lambda: card(glowing(quadrants(600, 600)))
ORDINARY["negative_uvs"] = lambda: card(glowing(waves()), SQUARE * 1.5 - 7.25)
ORDINARY["distant_uvs"] = lambda: card(glowing(waves()), SQUARE + 99.5)
ORDINARY["mirrored"] = lambda: card(glowing(waves(), extension="MIRROR"), WIDE - 41)
ORDINARY["extended"] = lambda: card(glowing(waves(22, 37), extension="EXTEND"), WIDE)
ORDINARY["grey"] = lambda: card(glowing(gray(waves(64, 64))))


@ordinary
def no_material(_):
    return card(None)


@ordinary
def empty_slot(_):
    obj = card(None)
    obj.data.materials.append(None)
    return obj


@ordinary
def principled_colour(n):
    return card(n.show(n.matte(TINT)))


@ordinary
def diffuse_image(n):
    return card(n.show(n.BsdfDiffuse(n.texture(quadrants()))))


@ordinary
def dim_emission(n):
    return card(n.show(n.Emission(TINT, 0.4)))


@ordinary
def bright_emission(n):
    return card(n.show(n.Emission(n.texture(waves()), 1.5)))


@ordinary
def colour_as_surface(n):
    return card(n.show(n.texture(waves())))


@ordinary
def vertex_colours(n):
    return paint(card(n.show(n.BsdfDiffuse(n.VertexColor(layer_name="Col")))), CORNERS)


@ordinary
def three_way_product(n):
    product = n.mix("MULTIPLY", n.texture(waves()), n.Attribute(attribute_name="Col"))
    material = n.show(n.matte(n.MixRGB(1, product, TINT, blend_type="MULTIPLY")))
    return paint(card(material), CORNERS, kind="BYTE_COLOR", domain="POINT")


@ordinary
def half_a_product(n):
    product = n.mix("MULTIPLY", n.texture(waves()), n.VertexColor(layer_name="Col"), 0.5)
    return paint(card(n.show(n.matte(product))), CORNERS)


@ordinary
def vertex_colours_mix_two_colours(n):
    share = n.Invert(1, n.VertexColor(layer_name="Col"))
    color = n.mix("MIX", (0.4, 0.1, 0.1), (0.1, 0.4, 0.3), share)
    return paint(card(n.show(n.Emission(color, 2))), CORNERS)


@ordinary
def as_gltf_imports_a_wrap_mode_for_each_axis(n):
    u, v, _ = n.SeparateXYZ(n.UVMap()).outputs
    place = n.CombineXYZ(n.Math(u, 0, 1, operation="WRAP"), n.Math(v, 1, operation="PINGPONG"))
    return card(n.show(n.Emission(n.texture(waves(), place, extension="EXTEND"))), WIDE)


@ordinary
def mapping(n):
    place = n.Mapping(n.TexCoord().outputs["UV"], (0.3, 0.1, 0), (0, 0, 0.5), (2, -1, 1))
    return card(n.show(n.Emission(n.texture(waves(), place))))


@ordinary
def inverse_mapping(n):
    place = n.Mapping(n.UVMap(), (0.3, 0.1, 0), (0, 0, 1), (0.7, 2, 1), vector_type="TEXTURE")
    return card(n.show(n.Emission(n.texture(waves(), place))))


@ordinary
def object_coordinates(n):
    place = n.Mapping(n.TexCoord().outputs["Object"], Rotation=(np.pi / 2, 0, 0))
    return card(n.show(n.Emission(n.texture(waves(), place))), uvs=None)


@ordinary
def generated_coordinates(n):
    place = n.Mapping(n.TexCoord().outputs["Generated"], Rotation=(np.pi / 2, 0, 0))
    return card(n.show(n.Emission(n.texture(waves(), place))), uvs=None)


@ordinary
def second_uv_map(n):
    obj = card(n.show(n.Emission(n.texture(quadrants(), n.UVMap(uv_map="Second")))))
    obj.data.uv_layers.new(name="Second").uv.foreach_set("vector", SQUARE[:, ::-1].ravel())
    return obj


@ordinary
def image_arithmetic(n):
    shades = n.ValToRGB(n.Math(n.texture(waves()), 0.1, operation="ADD"))
    shades.color_ramp.elements[0].color = (0.1, 0, 0.6, 1)
    inverse = n.Invert(0.7, n.Gamma(n.texture(quadrants(16, 16)), 0.8))
    return card(n.show(n.Emission(n.mix("SCREEN", shades, inverse, 0.4))))


@ordinary
def group_reroute_and_mute(n):
    tree = bpy.data.node_groups.new("Tint", "ShaderNodeTree")
    tree.interface.new_socket("In", socket_type="NodeSocketColor")
    tree.interface.new_socket("Out", in_out="OUTPUT", socket_type="NodeSocketShader")
    inner = Nodes(tree=tree)
    shader = inner.Emission(inner.mix("MULTIPLY", tree.nodes.new("NodeGroupInput"), TINT))
    inner.feed(tree.nodes.new("NodeGroupOutput").inputs[0], shader)
    reroute = n.tree.nodes.new("NodeReroute")
    n.feed(reroute.inputs[0], n.HueSaturation(0.1, Color=n.texture(waves()), mute=True))
    return card(n.show(n.Group(reroute, node_tree=tree)))


@ordinary
def glow_over_colour(n):
    return card(n.show(n.matte((0.5, 0, 0), Emission_Color=(0, 0.3, 0.6), Emission_Strength=1)))


@ordinary
def glow_with_its_own_image(n):
    lights = n.texture(np.dstack([0 * disc(), 0 * disc(), disc()]))
    base = n.texture(quadrants() * (1, 1, 0))
    return card(n.show(n.matte(base, Emission_Color=lights, Emission_Strength=1)))


@ordinary
def blended_colour(n):
    return card(n.show(n.matte(TINT, Alpha=0.6)))


@ordinary
def blended_image(n):
    texture = n.texture(with_alpha(waves(), disc(soft=True)))
    return card(n.show(n.matte(texture, Alpha=texture.outputs["Alpha"])))


@ordinary
def blended_by_vertices(n):
    colors = n.VertexColor(layer_name="Col")
    material = n.show(n.matte(colors, Alpha=colors.outputs["Alpha"]))
    return paint(card(material), [(*TINT, alpha) for alpha in (0, 1, 1, 0)])


@ordinary
def masked_by_another_image(n):
    mask = n.texture(np.dstack([ramp(16)] * 3))
    return card(n.show(n.MixShader(mask, n.BsdfTransparent(), n.Emission(TINT))))


@ordinary
def cut_out(n):
    texture = n.texture(with_alpha(quadrants(), disc()))
    return card(n.show(n.matte(texture, Alpha=texture.outputs["Alpha"])))


@ordinary
def cut_at_a_threshold(n):
    texture = n.texture(with_alpha(waves(), ramp()), extension="EXTEND")
    alpha = n.Math(texture.outputs["Alpha"], 0.75, operation="GREATER_THAN")
    return card(n.show(n.matte(n.mix("MULTIPLY", texture, TINT), Alpha=alpha)))


@ordinary
def as_gltf_imports_unlit_masks(n):
    texture = n.texture(with_alpha(gray(waves()), ramp()), extension="EXTEND")
    below = n.Math(texture.outputs["Alpha"], 0.3, operation="LESS_THAN")
    unlit = n.MixShader(n.LightPath(), n.BsdfTransparent(), n.Emission(texture))
    return card(
        n.show(n.MixShader(n.Math(1, below, operation="SUBTRACT"), n.BsdfTransparent(), unlit))
    )


@ordinary
def baked(n):
    rings = n.TexGradient(n.TexCoord().outputs["Generated"])
    color = n.HueSaturation(
        0.3, Color=n.mix("MIX", (0.8, 0.1, 0.1), (0.1, 0.2, 0.8), rings.outputs[1])
    )
    obj = card(n.show(n.matte(color, Alpha=0.8)))
    bpy.context.view_layer.objects.active = obj
    bpy.ops.liminal64.material_bake()
    return obj


def wave_at(u, v):
    """What `waves` shows, from its definition."""
    x, y = 2 * np.pi * u, 2 * np.pi * (1 - v)
    return 128 + 100 * np.dstack([np.sin(x), np.sin(y), np.cos(x + y)])


def flat(u, color):
    return np.broadcast_to(color, (*u.shape, len(color)))


SHOW_TEXTURE = (8, 8, 16, TEXEL0)
PASS = ((8, 8, 16, COMBINED), (7, 7, 7, COMBINED))
HALF_RED = {"prim_color": (1, 0.214, 0, 0.5), "env_color": (0, 0.214, 1, 0.25)}


def in_format(format):
    def expected(u, v):
        color = wave_at(u, v)
        if not format.startswith("I"):
            return color
        return np.dstack([color @ (0.2126, 0.7152, 0.0722)] * 3)

    return card(fast64(SHOW_TEXTURE, tex0=slot(waves(), format))), expected


FAST64 |= {format: lambda format=format: in_format(format) for format in FORMATS}


@hand_tuned
def intensity_is_alpha():
    texture = slot(np.dstack([ramp()] * 3), "I8", S={"clamp": 1})
    material = fast64(
        (8, 8, 16, PRIMITIVE), (7, 7, 7, TEXEL0), mode=TRANSLUCENT, tex0=texture, **HALF_RED
    )
    return card(material), lambda u, v: with_alpha(flat(u, (255, 128, 0)), 255 * u)


@hand_tuned
def between_two_colours():
    material = fast64((PRIMITIVE, ENVIRONMENT, TEXEL0, ENVIRONMENT), tex0=slot(waves()), **HALF_RED)
    return card(material), lambda u, v: (0, 128, 255) + wave_at(u, v) * (1, 0, -1)


@hand_tuned
def two_cycles():
    tint = ((COMBINED, 8, PRIMITIVE, 7), (7, 7, 7, ENVIRONMENT))
    material = fast64(
        (TEXEL0, 8, SHADE, 7), second=tint, mode=TRANSLUCENT, tex0=slot(waves()), **HALF_RED
    )
    obj = paint(card(material), (0.214, 1, 1, 1))
    return obj, lambda u, v: with_alpha(wave_at(u, v) * (0.5, 0.5, 0), 64)


@hand_tuned
def two_textures():
    """The second is smaller, twice as fine, and moved."""
    second = slot(waves(16, 16), S={"shift": 15, "low": 4.0}, T={"shift": 2})
    material = fast64(
        (TEXEL1, TEXEL0, 14, TEXEL0),
        second=PASS,
        prim_lod_frac=0.75,
        tex0=slot(waves()),
        tex1=second,
    )
    uvs = SQUARE * 0.5 + 40

    def expected(u, v):
        u, v = u * 0.5 + 40, v * 0.5 + 40
        return 0.25 * wave_at(u, v) + 0.75 * wave_at(4 * u - 0.25, 1 - (1 - v) / 2)

    return card(material, uvs), expected


@hand_tuned
def two_palettes():
    """In the second cycle, Fast64's TEXEL0 is the second texture."""
    first, second = (slot(pixels, "CI4") for pixels in (quadrants(), gray(waves())))
    material = fast64(
        SHOW_TEXTURE, second=((COMBINED, 8, TEXEL0, 7), PASS[1]), tex0=first, tex1=second
    )

    def expected(u, v):
        return quadrants(2, 2)[(v < 0.5) * 1, (u > 0.5) * 1] * gray(wave_at(u, v)) / 255

    return card(material), expected


@hand_tuned
def mirrored_once():
    texture = slot(waves(), autoprop=0, S={"mirror": 1, "clamp": 1, "high": 63.0})
    obj = card(fast64(SHOW_TEXTURE, tex0=texture), SQUARE * (4, 1) - (1, 0))
    return obj, lambda u, v: wave_at(np.maximum(1 - np.abs(4 * u - 2), 1 / 64), v)


@hand_tuned
def texture_edge():
    texture = slot(with_alpha(waves(), disc()))
    material = fast64(SHOW_TEXTURE, (7, 7, 7, TEXEL0), PASS, CUT_OUT, tex0=texture)
    return card(material), lambda u, v: with_alpha(
        wave_at(u, v), 255 * (np.hypot(u - 0.5, v - 0.5) < 0.4)
    )


@hand_tuned
def alpha_attribute():
    obj = card(fast64((8, 8, 16, SHADE), (7, 7, 7, SHADE), mode=TRANSLUCENT))
    paint(paint(obj, (0, 1, 0.214, 1)), (0.214, 0.214, 0.214, 1), name="Alpha")
    return obj, lambda u, v: flat(u, (0, 255, 128, 128))


@hand_tuned
def decal():
    wall = card(fast64((8, 8, 16, ENVIRONMENT), **HALF_RED))
    card(fast64((8, 8, 16, PRIMITIVE), mode=DECAL, **HALF_RED), name="A decal", parent=wall)
    return wall, lambda u, v: flat(u, (255, 128, 0))


def culled(material, turned, shows):
    obj = card(material)
    if turned:
        obj.data.flip_normals()
    return obj, lambda u, v: flat(u, (255, 255, 255, 255 * shows))


def white(**rdp):
    return fast64((8, 8, 16, ONE), rdp=rdp)


def one_sided():
    n = Nodes()
    n.material.use_backface_culling = True
    return n.show(n.Emission())


FAST64["back_culled"] = lambda: culled(white(g_cull_back=1), turned=True, shows=False)
FAST64["front_culled"] = lambda: culled(white(g_cull_front=1), turned=False, shows=False)
FAST64["two_sided"] = lambda: culled(white(), turned=True, shows=True)
FAST64["ordinary_from_behind"] = lambda: culled(one_sided(), turned=True, shows=False)
FAST64["ordinary_from_the_front"] = lambda: culled(one_sided(), turned=False, shows=True)
