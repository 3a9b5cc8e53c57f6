"""Materials and lamps that change, against Cycles at the same frame."""

import math

import bpy
import numpy as np
import pytest
from material_support import TEXEL0, card, fast64, image, quadrants, slot
from PIL import Image

from support.build import add, add_camera, glow
from support.cycles import assert_as_in_cycles, errors, render, use_cycles
from support.game import picture, play, prepare
from support.physics import add_pair
from support.playback import drive, key
from support.rules import do, wait, when

STEPS, FRAME = 35, 15


@pytest.fixture(autouse=True)
def stage(scene):
    scene.frame_end = 24
    add_camera((0, 0, 3), (0, 0, 0), lens=40)


def sheet(material):
    bpy.ops.mesh.primitive_plane_add(size=2)
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def textured(source=None, extension="REPEAT"):
    """A sheet that glows with an image. Returns its nodes, by name."""
    material = glow((1, 1, 1))
    nodes, links = material.node_tree.nodes, material.node_tree.links
    uv, mapping, texture = (nodes.new(f"ShaderNode{n}") for n in ("UVMap", "Mapping", "TexImage"))
    texture.image, texture.extension = source or image(quadrants()), extension
    links.new(uv.outputs[0], mapping.inputs[0])
    links.new(mapping.outputs[0], texture.inputs[0])
    links.new(texture.outputs[0], nodes["Emission"].inputs[0])
    sheet(material)
    return nodes


def principled():
    material = bpy.data.materials.new("Paint")
    material.use_nodes = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Specular IOR Level"].default_value = 0
    sheet(material)
    return inputs


def lamp(kind="SUN", energy=2):
    light = bpy.data.lights.new("Lamp", kind)
    light.energy = energy
    return add("Lamp", light, location=(0, 0, 20))


def scrolling():
    key(
        textured()["Mapping"].inputs["Location"],
        "default_value",
        {1: (0, 0, 0), 24: (1.3, -0.6, 0)},
    )


def driven_scrolling_under_a_scale():
    mapping = textured()["Mapping"]
    mapping.inputs["Scale"].default_value = (2, 1, 1)
    drive(mapping.inputs["Location"], "default_value", 0, "frame * 7.02")


def link(nodes, *ends):
    for output, wanted in zip(ends[::2], ends[1::2], strict=True):
        nodes.id_data.links.new(output, wanted)


def scrolling_by_a_value():
    nodes = textured()
    value, offset = nodes.new("ShaderNodeValue").outputs[0], nodes.new("ShaderNodeCombineXYZ")
    link(nodes, value, offset.inputs["Y"], offset.outputs[0], nodes["Mapping"].inputs["Location"])
    drive(value, "default_value", -1, "frame / 56 - 1 / 56")


def scrolling_by_vector_math():
    nodes = textured()
    moved = nodes.new("ShaderNodeVectorMath")
    link(nodes, nodes["UV Map"].outputs[0], moved.inputs[0])
    link(nodes, moved.outputs[0], nodes["Image Texture"].inputs[0])
    key(moved.inputs[1], "default_value", {1: (0, 0, 0), 24: (1.3, -0.6, 0)})


def scrolling_one_axis_of_swapped_uvs():
    nodes = textured()
    apart, moved, joined = (
        nodes.new(f"ShaderNode{n}") for n in ("SeparateXYZ", "Math", "CombineXYZ")
    )
    moved.operation, moved.inputs[1].default_value = "MULTIPLY_ADD", -2
    link(nodes, nodes["UV Map"].outputs[0], apart.inputs[0], apart.outputs["Y"], moved.inputs[0])
    link(nodes, moved.outputs[0], joined.inputs["X"], apart.outputs["X"], joined.inputs["Y"])
    link(nodes, joined.outputs[0], nodes["Image Texture"].inputs[0])
    key(moved.inputs[2], "default_value", {1: 0, 24: 1.2})


def one_channel_of_a_color():
    lamp()
    base = principled()["Base Color"]
    joined = base.id_data.nodes.new("ShaderNodeCombineColor")
    joined.inputs["Red"].default_value = 0.7
    link(base.id_data.nodes, joined.outputs[0], base)
    key(joined.inputs["Blue"], "default_value", {1: 0, 24: 1})


def turning():
    key(textured()["Mapping"].inputs["Rotation"], "default_value", {1: (0, 0, 0), 24: (0, 0, 1.5)})


def sliding_off_its_edge():
    location = textured(extension="EXTEND")["Mapping"].inputs["Location"]
    key(location, "default_value", {1: (0, 0, 0), 24: (0.5, -0.4, 0)})


def color():
    lamp()
    key(principled()["Base Color"], "default_value", {1: (1, 1, 1, 1), 24: (0.8, 0, 0.1, 1)})


def color_of_a_back_face():
    color()
    bpy.context.object.rotation_euler.x = math.pi


def emission_from_nothing():
    inputs = principled()
    inputs["Base Color"].default_value, inputs["Emission Color"].default_value = (
        (0, 0, 0, 1),
        (0, 1, 0.3, 1),
    )
    key(inputs["Emission Strength"], "default_value", {1: 0, 24: 1})


def an_image_that_begins_to_glow():
    key(textured()["Emission"].inputs["Strength"], "default_value", {1: 0, 24: 1})


def vanishing():
    lamp()
    sheet(glow((1, 0, 0))).location.z = -0.1
    key(principled()["Alpha"], "default_value", {1: 1, 10: 1, 14: 0})


def sun():
    principled()
    key(lamp().data, "color", {1: (1, 0, 0), 24: (0.1, 0.4, 1)})


def point_lamp():
    principled()
    drive(lamp("POINT").data, "energy", -1, "frame * 500")


CHANGES = [
    scrolling,
    driven_scrolling_under_a_scale,
    scrolling_by_a_value,
    scrolling_by_vector_math,
    scrolling_one_axis_of_swapped_uvs,
    turning,
    sliding_off_its_edge,
    color,
    one_channel_of_a_color,
    color_of_a_back_face,
    emission_from_nothing,
    an_image_that_begins_to_glow,
    vanishing,
    sun,
    point_lamp,
]


def assert_changed_as_in_cycles(on="desktop"):
    bpy.context.scene.frame_set(FRAME)
    later = assert_as_in_cycles(on, steps=STEPS)
    bpy.context.scene.frame_set(1)
    assert np.abs(render() - later).mean() > 8, "it must have changed"


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("change", CHANGES)
def test_it_changes_on_the_world_clock(change, on):
    change()
    assert_changed_as_in_cycles(on)


def test_the_web_player_changes_it_too():
    turning()
    assert_changed_as_in_cycles("web")


def test_half_an_alpha_is_that_of_a_still_material(scene):
    lamp()
    sheet(glow((1, 0, 0))).location.z = -0.1
    alpha = principled()["Alpha"]
    key(alpha, "default_value", {1: 1, 29: 0}, "LINEAR")
    keyed = picture(STEPS)
    alpha.id_data.animation_data_clear()
    alpha.default_value = 0.5
    assert np.abs(keyed.astype(int) - picture()).max() <= 2


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_an_image_sequence_is_a_flip_book(tmp_path, on):
    for number in range(1, 6):
        pixels = np.full((16, 16, 3), (255, 50 * number, 0), np.uint8)
        pixels[..., 2] = np.linspace(0, 25 * number, 16)
        Image.fromarray(pixels).save(tmp_path / f"fire2_{number:03}.png")
    source = bpy.data.images.load(str(tmp_path / "fire2_001.png"))
    source.source = "SEQUENCE"
    user = textured(source)["Image Texture"].image_user
    user.frame_duration, user.frame_offset = 4, 1
    user.use_cyclic = user.use_auto_refresh = True
    assert_changed_as_in_cycles(on)


def test_a_time_portal_shows_another_moment(scene):
    color()
    add_pair(
        ((0, 0, 2), (-90, 0, 0)), ((0, 0, 1.99), (90, 0, 180)), width=9, height=9, time_offset=-0.25
    )
    use_cycles()
    found = picture(STEPS + 15)
    for name in "AB":
        bpy.data.objects.remove(bpy.data.objects[name])
    scene.frame_set(FRAME)
    assert np.percentile(errors(found, render()), 99) <= 8


@pytest.mark.parametrize("change", [scrolling, color, sun])
def test_a_rule_plays_it_as_a_clip(scene, change):
    change()
    (action,) = bpy.data.actions
    owner = bpy.data.objects["Lamp" if change is sun else "Plane"]
    when(owner, "START", wait(1), do("PLAY_CLIP", clip=action))
    use_cycles()
    assert not prepare().messages("WARNING")
    run = play(60 + STEPS, on="desktop", pictures=[50, 60 + STEPS])
    for found, frame in zip(run.frames, (1, FRAME), strict=True):
        scene.frame_set(frame)
        assert np.percentile(errors(found.picture, render()), 99) <= 8


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("by_tile", [False, True])
def test_fast64_scrolls_by_its_own_settings(by_tile, on):
    """After 16 of its frames, either has moved by a quarter of the 32 texels."""

    def add_card(texture=None, low=0.0, **settings):
        texture = slot(quadrants(), S={"low": low}, **(texture or {}))
        return card(fast64((8, 8, 16, TEXEL0), tex0=texture, **settings))

    moving = {"texture": {"tile_scroll": {"s": -4, "interval": 2}}}
    own = add_card(**moving if by_tile else {"UVanim0": {"x": {"animType": 1, "speed": 0.5}}})
    add_camera((0.5, -2, 0.5), (0.5, 0, 0.5))
    before, after = (frame.picture for frame in play(32, on=on, pictures=[0, 32]).frames)
    bpy.data.objects.remove(own)
    add_card(low=24.0)
    assert (
        np.abs(after.astype(int) - picture(on=on)).mean()
        < 1
        < np.abs(after.astype(int) - before).mean()
    )


def painted(blend_type):
    """A sheet that glows with a Mix of its colour attribute and a colour. Returns its inputs."""
    material = glow((1, 1, 1))
    material.name = "Paint"
    nodes, links = material.node_tree.nodes, material.node_tree.links
    attribute, mix = nodes.new("ShaderNodeVertexColor"), nodes.new("ShaderNodeMixRGB")
    mix.blend_type, mix.inputs[0].default_value = blend_type, 1
    links.new(attribute.outputs[0], mix.inputs[1])
    links.new(mix.outputs[0], nodes["Emission"].inputs[0])
    colors = sheet(material).data.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
    colors.data.foreach_set("color", (0.8, 0.4, 0.2, 1) * 4)
    attribute.layer_name = colors.name
    return mix.inputs


@pytest.mark.parametrize(
    ("blend_type", "socket", "first", "last"),
    [
        ("MIX", 0, 0.2, 0.8),
        ("MIX", 0, 1, 0),
        ("ADD", 2, (0, 0, 0.1, 1), (0, 0, 0.7, 1)),
        ("MULTIPLY", 2, (1, 1, 1, 1), (1, 1, 3, 1)),
    ],
)
def test_a_change_that_vertex_colours_cannot_play_is_named(blend_type, socket, first, last):
    key(painted(blend_type)[socket], "default_value", {1: first, 24: last})
    (warning,) = prepare().messages("WARNING")
    assert '"Paint"' in warning and "vertex colours" in warning


def test_a_colour_that_multiplies_an_attribute_plays(scene):
    key(painted("MULTIPLY")[2], "default_value", {1: (1, 1, 1, 1), 24: (0, 0, 0, 1)})
    use_cycles()
    assert not prepare().messages("WARNING")
    found = picture(STEPS)
    scene.frame_set(FRAME)
    assert np.percentile(errors(found, render()), 99) <= 8


def test_a_portals_driven_preview_does_not_make_the_export_visit_every_frame(scene):
    add_pair(((0, 0, 0), (0, 0, 0)), ((5, 0, 0), (0, 0, 0)))
    visited = set()
    bpy.app.handlers.frame_change_post.append(lambda scene, _: visited.add(scene.frame_current))
    try:
        prepare().checked()
    finally:
        bpy.app.handlers.frame_change_post.pop()
    assert len(visited) <= 2
