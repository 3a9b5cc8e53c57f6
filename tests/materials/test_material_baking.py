"""The bakes give the right values, change nothing else, and undo."""

import bpy
import numpy as np
import pytest
from material_support import SHADE, SQUARE, Nodes, card, fast64, paint, quadrants, read

from liminal64.exporters.read.materials.reader import MaterialReader
from liminal64.exporters.read.scene import read_scene
from support.build import activate, add, add_box
from support.game import prepare

pytestmark = pytest.mark.usefixtures("scene")


def census():
    kinds = ("scenes", "objects", "meshes", "materials", "node_groups")
    nodes = [len(m.node_tree.nodes) for m in bpy.data.materials if m.node_tree]
    slots = [slot.material for obj in bpy.data.objects for slot in obj.material_slots]
    scene = bpy.context.scene
    state = (
        scene.render.engine,
        scene.cycles.samples,
        bpy.context.selected_objects,
        bpy.context.mode,
    )
    return [getattr(bpy.data, kind).keys() for kind in kinds], nodes, slots, state


def checkered(**inputs):
    n = Nodes("Checks")
    checks = n.TexChecker(n.TexCoord().outputs["UV"], (1, 0, 0), (0, 0, 0.5), 2.0)
    return n.show(n.BsdfPrincipled(checks, **inputs))


def corner_colors(obj):
    reader = MaterialReader([])
    model = reader.read(obj.active_material, obj)
    return model, reader.corners(obj.data, model)[1]


@pytest.mark.quick
def test_a_graph_of_uvs_is_baked_as_a_tile():
    obj = card(checkered(Metallic=1, Alpha=0.5), SQUARE * 9)
    model, (warning,) = read(obj.active_material, obj)
    assert "Checker Texture" in warning.message and "Bake Material" in warning.message
    assert model.primitive == (188, 0, 137, 128)

    activate(obj)
    before = census()
    bpy.ops.liminal64.material_bake()
    bpy.ops.liminal64.material_bake()
    assert census() == before and obj.data.uv_layers.keys() == ["UVMap"]
    assert len(bpy.data.images) == 1 and bpy.data.images[0].packed_file
    model, problems = read(obj.active_material, obj)
    assert [problem.severity for problem in problems] == ["NOTE"]
    assert model.lit and model.blended and model.textures[0].clamp == (0, 0)
    middles = model.textures[0].pixels[32::64, 32::64].reshape(4, 4).tolist()
    assert middles[0] == middles[3] and middles[1] == middles[2]
    assert sorted(middles[:2]) == [[0, 0, 188, 128], [255, 0, 0, 128]]


@pytest.mark.quick
def test_a_graph_of_places_gets_its_own_uv_map():
    n = Nodes()
    material = n.show(n.Emission(n.NewGeometry().outputs["Position"]))
    other = checkered()
    boxes = [
        add_box(f"Box {x}", (0.4, 0.8, 0.8), material, location=(x, 0.5, 0.5)) for x in (0.25, 0.75)
    ]
    boxes[0].data.materials.append(other)
    boxes[0].data.polygons[0].material_index = 1
    activate(boxes[1])
    before = census()
    bpy.ops.liminal64.material_bake()
    assert census() == before

    reader = MaterialReader([])
    for box in boxes:
        assert [(m.name, m.active_render) for m in box.data.uv_layers] == [
            ("UVMap", True),
            ("N64 Bake", False),
        ]
        model = reader.read(material, box)
        uvs = reader.corners(box.data, model)[0]
        for face in box.data.polygons[1:]:
            u, v = uvs[face.loop_indices].mean(axis=0)
            shown = model.textures[0].pixels[int((1 - v) * 128), int(u * 128), :3] / 255
            assert shown**2.2 == pytest.approx(box.matrix_world @ face.center, abs=0.04)
    assert not model.lit


def test_a_bake_undoes():
    activate(card(checkered()))
    bpy.ops.ed.undo_push()
    bpy.ops.liminal64.material_bake("EXEC_DEFAULT", True)
    bpy.ops.liminal64.lighting_bake("EXEC_DEFAULT", True)
    bpy.ops.ed.undo()
    assert not bpy.data.meshes["Card"].color_attributes and bpy.data.images
    bpy.ops.ed.undo()
    assert bpy.data.materials["Checks"].liminal64.baked_image is None and not bpy.data.images


def sunlit(material):
    """A card that a slanting sun lights by a half, with its right side in shadow."""
    sun = add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(np.radians(30), 0, 0))
    sun.data.energy, sun.data.angle = np.pi, 0
    n = Nodes("Black")
    add_box("Roof", (1, 9, 0.1), n.show(n.BsdfDiffuse((0, 0, 0))), location=(1.1, 0, 2))
    obj = card(material)
    activate(obj)
    return obj


def black_texture():
    n = Nodes()
    return n.show(n.BsdfPrincipled(n.texture(quadrants() * 0), Metallic=1))


@pytest.mark.quick
@pytest.mark.parametrize(
    "make", [lambda: None, black_texture, lambda: fast64((8, 8, 16, SHADE), rdp={"g_lighting": 1})]
)
def test_baked_lighting_has_lamberts_law_and_shadows(make):
    obj = sunlit(make())
    before = census()
    bpy.ops.liminal64.lighting_bake()
    assert census() == before
    model, colors = corner_colors(obj)
    assert not model.lit
    assert colors[:, 0].tolist() == pytest.approx([188, 0, 0, 188], abs=2)

    bpy.ops.liminal64.lighting_clear()
    model, colors = corner_colors(obj)
    assert model.lit and colors is None


def test_baked_lighting_multiplies_painted_colours_and_spares_other_objects():
    n = Nodes()
    obj = paint(sunlit(n.show(n.BsdfDiffuse(n.VertexColor()))), (1, 0.5, 0, 1))
    obj.data.color_attributes.active_color_name = obj.data.color_attributes.default_color_name = (
        "Col"
    )
    other = card(obj.active_material, location=(-5, 0, 0))
    bpy.ops.liminal64.lighting_bake()
    assert obj.data.color_attributes.active_color_name == "Col"
    assert corner_colors(obj)[1][0].tolist() == pytest.approx([188, 137, 0, 255], abs=2)
    reader = MaterialReader([])
    assert [reader.read(obj.active_material, each).lit for each in (obj, other)] == [False, True]


def test_lighting_a_shared_mesh_is_refused_by_name():
    obj = sunlit(None)
    add("Twin", obj.data)
    with pytest.raises(RuntimeError, match=r'"Card" shares its mesh.*Make Single User'):
        bpy.ops.liminal64.lighting_bake()
    assert not obj.data.color_attributes
    single = card(None, location=(-5, 0, 0))
    activate(obj, single)
    bpy.ops.liminal64.lighting_bake()
    assert single.data.color_attributes and not obj.data.color_attributes


@pytest.mark.parametrize("kind", ["SUBSURF", "SOLIDIFY", "TRIANGULATE", "MIRROR"])
def test_both_bakes_work_under_a_modifier(kind):
    n = Nodes()
    obj = sunlit(n.show(n.BsdfDiffuse(n.mix("MIX", (1, 0, 0), (1, 1, 0), n.TexNoise()))))
    obj.modifiers.new(kind, kind)
    bpy.ops.liminal64.material_bake()
    bpy.ops.liminal64.lighting_bake()
    model, colors = corner_colors(obj)
    assert (model.textures[0].pixels[..., 0] == 255).all()
    assert colors[0, 0] > 100


def noisy():
    n = Nodes("Noisy")
    return n.show(n.BsdfDiffuse(n.TexNoise()))


@pytest.mark.parametrize("operator", ["material_bake", "lighting_bake"])
def test_a_modifier_that_would_lose_a_bake_is_named(operator):
    box = add_box("Rock", (1, 1, 1), noisy())
    box.modifiers.new("Remesh", "REMESH").mode = "BLOCKS"
    activate(box)
    before = census(), box.data.attributes.keys()
    with pytest.raises(RuntimeError, match=r'modifier of "Rock".*apply it'):
        getattr(bpy.ops.liminal64, operator)()
    assert (census(), box.data.attributes.keys()) == before and not bpy.data.images


def test_an_object_that_takes_a_material_after_its_bake_is_named(scene):
    material = noisy()
    activate(card(material))
    bpy.ops.liminal64.material_bake()
    card(material, name="Newcomer", location=(2, 0, 0))
    (warning,) = prepare().messages("WARNING")
    assert '"Newcomer"' in warning and "Bake Material again" in warning
    bpy.ops.liminal64.material_bake()
    assert prepare().messages("WARNING") == []


def test_baked_lighting_goes_with_an_instance_of_its_object(scene):
    obj = sunlit(None)
    bpy.ops.liminal64.lighting_bake()
    prop = bpy.data.collections.new("Prop")
    prop.objects.link(obj)
    scene.collection.objects.unlink(obj)
    add("Copy", instance_type="COLLECTION", instance_collection=prop, location=(-3, 0, 0))
    model = read_scene(scene, bpy.context.view_layer, [])
    ((surface,),) = (each.mesh.surfaces for each in model.objects if each.is_instance)
    assert not surface.material.lit and np.ptp(surface.colors[..., 0]) > 180


@pytest.mark.parametrize(
    ("make", "reason"),
    [(lambda: None, "no material"), (lambda: fast64((8, 8, 16, SHADE)), "Fast64")],
)
def test_the_button_says_why_it_is_disabled(make, reason):
    activate(card(make()))
    with pytest.raises(RuntimeError, match=reason):
        bpy.ops.liminal64.material_bake()


def test_a_baked_tint_still_tints():
    n = Nodes()
    checks = n.TexChecker(n.TexCoord().outputs["UV"], (0.5, 0.5, 1), (1, 1, 1), 2.0)
    obj = card(n.show(n.BsdfTransparent(checks)))
    activate(obj)
    bpy.ops.liminal64.material_bake()
    model = read(obj.active_material, obj)[0]
    clear, blue = sorted(model.textures[0].pixels[32, 32::64].tolist(), key=lambda texel: texel[3])
    assert clear[3] == 0
    assert blue == pytest.approx([0, 0, 231, 128], abs=1), "half of 0.8, over an alpha of a half"
