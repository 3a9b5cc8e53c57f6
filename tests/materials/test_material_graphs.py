"""Graphs that the console cannot draw get the closest look and a warning, and never an error."""

import random

import bpy
import numpy as np
import pytest
from material_support import (
    QUADRANTS,
    Nodes,
    card,
    disc,
    fast64,
    image,
    quadrants,
    read,
    with_alpha,
)

from liminal64.exporters.compile.materials.compiler import compile_materials
from liminal64.exporters.read.materials.reader import MaterialReader

pytestmark = [pytest.mark.usefixtures("scene"), pytest.mark.quick]


def warned(material):
    model, problems = read(material, card(material, name="Floor"))
    (problem,) = problems
    assert (problem.severity, problem.object) == ("WARNING", "Floor")
    assert "Bake Material" in problem.message
    return model, problem.message


def test_an_unknown_node_lets_its_image_through():
    n = Nodes()
    model, message = warned(n.show(n.BsdfDiffuse(n.RGBCurve(1, n.texture(QUADRANTS)))))
    assert "RGB Curves" in message and (model.textures[0].pixels[..., :3] == QUADRANTS).all()


def test_images_with_different_mappings_keep_the_first():
    n = Nodes()
    detail = n.texture(QUADRANTS // 2, n.Mapping(n.UVMap(), Scale=(9, 9, 9)))
    model, _ = warned(n.show(n.BsdfDiffuse(n.mix("MULTIPLY", n.texture(QUADRANTS), detail))))
    assert (model.textures[0].pixels[..., :3] == QUADRANTS).all()


def test_glass_is_blended():
    n = Nodes()
    model, _ = warned(n.show(n.BsdfGlass((0, 1, 0))))
    assert model.blended and model.primitive[:3] == (0, 255, 0)


@pytest.mark.parametrize("glow", [0, 1])
def test_a_tinted_cut_out_takes_one_cycle_unless_it_glows_which_is_noted(glow):
    n = Nodes()
    texture = n.texture(with_alpha(quadrants(), disc()))
    color, alpha = n.mix("MULTIPLY", texture, (0.9, 0.5, 0.2)), texture.outputs["Alpha"]
    emission = {"Emission_Color": (0.1, 0, 0), "Emission_Strength": glow}
    material = n.show(n.matte(color, Alpha=alpha, **emission))
    model, problems = read(material, card(material, name="Leaf"))
    assert model.alpha_threshold and len(model.cycles) == 1 + glow
    assert [(p.severity, p.object) for p in problems] == [("NOTE", "Leaf")] * glow


def test_an_endless_chain_falls_back_on_the_viewport_colour():
    n = Nodes()
    color = n.texture(QUADRANTS)
    for _ in range(400):
        color = n.Invert(1, color)
    n.material.diffuse_color = (1, 0, 0, 1)
    assert warned(n.show(n.BsdfDiffuse(color)))[0].primitive == (255, 0, 0, 255)


def test_random_graphs_of_every_node_compile():
    chance = random.Random(5)
    probe = Nodes()
    kinds = []
    for name in dir(bpy.types):
        if name.startswith("ShaderNode") and "Output" not in name:
            try:
                kinds.append(probe.tree.nodes.new(name).bl_idname)
            except RuntimeError:  # an abstract type, or one for another kind of tree
                continue
    common = ["TexImage", "Mix", "Math", "MixShader", "AddShader", "VertexColor", "BsdfPrincipled"]
    kinds += [
        f"ShaderNode{name}" for name in [*common, "Mapping", "BsdfTransparent", "Emission"]
    ] * 8
    pictures = [None, image(quadrants(8, 8)), image(np.full((3, 5, 4), 99))]
    obj = card(None)
    for _ in range(300):
        n, outputs = Nodes(), []
        for _ in range(8):
            node = n.tree.nodes.new(chance.choice(kinds))
            node.mute = chance.random() < 0.05
            for setting in ("operation", "blend_type", "data_type", "vector_type", "extension"):
                if setting in node.bl_rna.properties:
                    choices = node.bl_rna.properties[setting].enum_items.keys()
                    setattr(node, setting, chance.choice([c for c in choices if c != "ROTATION"]))
            if node.type == "TEX_IMAGE":
                node.image = chance.choice(pictures)
            for socket in node.inputs:
                if outputs and socket.enabled and chance.random() < 0.6:
                    n.feed(socket, chance.choice(outputs))
            outputs += [socket for socket in node.outputs if socket.enabled][:3]
        reader = MaterialReader([])
        model = reader.read(n.show(outputs[-1]), obj)
        uvs, _ = reader.corners(obj.data, model)
        (mapping,) = compile_materials([model], True, []).mappings
        assert (uvs is None) == (mapping is None) and len(model.cycles) <= 2
        assert mapping is None or np.isfinite(mapping.to_texels(uvs)).all()


def test_a_fast64_material_with_nothing_stored_has_fast64s_defaults():
    material = fast64((0, 0, 0, 0))
    material["f3d_mat"] = {"tex0": {"tex": image(QUADRANTS)}}
    model, problems = read(material)
    assert [each.name for each in model.cycles[0].color] == ["TEXEL0", "ZERO", "SHADE", "ZERO"]
    assert len(model.textures) == 1 and not model.blended and problems == []


@pytest.mark.parametrize(
    ("layers", "cut", "blended"),
    [
        ({"sm64": 1}, False, False),
        ({"sm64": 4}, True, False),
        ({"sm64": 5}, False, True),
        ({"oot": 1}, False, True),
    ],
)
def test_without_a_render_mode_fast64s_draw_layer_decides(layers, cut, blended):
    model, _ = read(fast64((8, 8, 16, 3), rdp={"set_rendermode": 0}, draw_layer=layers))
    assert (model.alpha_threshold > 0, model.blended) == (cut, blended)
