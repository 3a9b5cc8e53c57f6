"""A node gives Cycles' colour, or Check says that it does not."""

import random

import bpy
import numpy as np
import pytest
from material_support import SQUARE, Nodes, card, glowing, paint, quadrants, read

from liminal64.exporters.read.materials.reader import MaterialReader
from support.build import add_camera
from support.cycles import render
from support.game import prepare

pytestmark = [pytest.mark.usefixtures("scene"), pytest.mark.quick]

COLUMNS, ROWS, CELL = 40, 30, 8
MODES = ("operation", "blend_type", "data_type", "factor_mode", "mode", "attribute_type")
SWITCHES = ("use_clamp", "clamp_factor", "clamp_result", "use_alpha")
OFTEN = ["Mix", "MixRGB", "Math", "VectorMath", "Invert", "Gamma", "VertexColor", "RGB"]


def color_nodes():
    probe, kinds = Nodes(), []
    for name in (n for n in dir(bpy.types) if n.startswith("ShaderNode") and "Script" not in n):
        try:
            node = probe.tree.nodes.new(name)
        except RuntimeError:  # an abstract type, or one for another kind of tree
            continue
        if any(each.type in {"RGBA", "VALUE", "VECTOR"} for each in node.outputs):
            kinds.append(name)
    return kinds


def random_node(n, kind, chance, source):
    """Return an output of a node with odd settings, and inputs in and out of their usual range."""
    node = n.tree.nodes.new(kind)
    for name in (each for each in MODES if each in node.bl_rna.properties):
        choices = [c for c in node.bl_rna.properties[name].enum_items.keys() if c != "ROTATION"]  # noqa: SIM118
        setattr(node, name, chance.choice(choices[:1] if chance.random() < 0.3 else choices))
    for name in (each for each in SWITCHES if each in node.bl_rna.properties):
        setattr(node, name, chance.random() < 0.5)
    if node.type == "VERTEX_COLOR":
        node.layer_name = "Col"
    inputs = [each for each in node.inputs if each.enabled and each.type != "SHADER"]
    for socket in inputs:
        numbers = [chance.choice((0, 1.5, *[chance.random()] * 6)) for _ in range(3)]
        values = {"RGBA": (*numbers, 1), "VECTOR": numbers, "VALUE": numbers[0]}
        if socket.type in values and np.size(socket.default_value) == np.size(values[socket.type]):
            socket.default_value = values[socket.type]
    if source and inputs:
        n.feed(chance.choice(inputs), source)
    return chance.choice([each for each in node.outputs if each.enabled])


def test_random_nodes_give_cycles_colour_or_a_warning():
    chance, kinds = random.Random(11), color_nodes()
    often = [f"ShaderNode{name}" for name in OFTEN]
    chains = [[kind] for kind in kinds * 2] + [chance.choices(often, k=2) for _ in range(500)]
    silent = []
    for chain in chains:
        n, output, problems = Nodes(" ".join(chain)), None, []
        for kind in chain:
            output = random_node(n, kind, chance, output)
        obj = paint(card(n.show(n.Emission(output))), (0.7, 0.3, 0.1, 0.6))
        reader = MaterialReader(problems)
        model = reader.read(n.material, obj)
        if problems:
            bpy.data.objects.remove(obj)
            continue
        row, column = divmod(len(silent), COLUMNS)
        obj.location = (column - COLUMNS / 2, 0, ROWS / 2 - row - 1)
        colors = reader.corners(obj.data, model)[1]
        shade = 1 if colors is None else colors[0, :3] / 255
        silent.append((n.material.name, shade * np.array(model.primitive[:3])))
    add_camera((0, -COLUMNS, 0), lens=36)
    shown = render(1)[CELL // 2 :: CELL, CELL // 2 :: CELL].reshape(-1, 3)
    wrong = [
        (name, color.round(), expected)
        for (name, color), expected in zip(silent, shown, strict=False)
        if np.abs(color - expected).max() > 8
    ]
    assert len(silent) > 150 and not wrong, str(wrong)


def test_an_attribute_that_the_mesh_lacks_is_warned_of():
    n = Nodes()
    material = n.show(n.BsdfDiffuse(n.VertexColor(layer_name="Dirt")))
    (problem,) = read(material, card(material, name="Floor"))[1]
    assert problem.object == "Floor" and '"Dirt"' in problem.message


def test_a_clipped_image_is_warned_of_only_where_that_shows():
    material = glowing(quadrants(), extension="CLIP")
    card(material)
    assert prepare().messages("WARNING") == []
    card(material, SQUARE * 3)
    (message,) = prepare().messages("WARNING")
    assert "clips an image" in message


def test_a_volume_is_not_drawn_as_a_solid():
    n = Nodes()
    n.OutputMaterial(None, n.VolumeScatter())
    model, (note,) = read(n.material)
    assert "Volume" in note.message and model.alpha_threshold and model.primitive[3] == 0
