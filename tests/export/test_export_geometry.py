"""The triangles in scene.l64 are those that Blender renders."""

import math

import bpy
import numpy as np
import pytest
from export_support import (
    add_instance,
    add_mesh,
    add_rigged_box,
    assert_exports_as_rendered,
    collection,
    exported,
    normals,
    rendered,
    scatter,
)

from support.build import add, add_box, add_camera, glow
from support.game import picture, play, prepare
from support.scene_file import NONE

pytestmark = pytest.mark.usefixtures("scene")
SQUARE = [(-3, -3, 0), (3, -3, 0), (3, 3, 0), (-3, 3, 0)]


def problems_of(name, severity):
    return [p.message for p in prepare().problems if (p.object, p.severity) == (name, severity)]


@pytest.mark.parametrize("scale", [(-1, 1, 1), (-1, -2, 1), (-1, -1, -3)])
def test_a_mirrored_cube_faces_outward(scale):
    add_box("Cube", scale=scale, rotation_euler=(0.3, 0.2, 0.1))
    triangles = assert_exports_as_rendered().triangles()
    assert ((normals(triangles) * triangles.mean(axis=1)).sum(axis=1) > 0).all()


def test_culling_shows_the_outside_of_a_mirrored_cube():
    red, green = glow((1, 0, 0)), glow((0, 1, 0))
    red.use_backface_culling = True
    for x, parent_scale, scale in ((-2, 1, -1), (0, -1, 1), (2, -1, -1)):
        parent = add("Parent", location=(x, 0, 0), scale=(parent_scale, 1, 1))
        add_box("Shell", material=red, scale=(scale, 1, 1), parent=parent)
        add_box("Core", (0.5, 0.5, 0.5), green, parent=parent)
    add_camera((0, -10, 0))
    frame = picture()
    assert (frame[..., 0] > 200).sum() > 5000 and frame[..., 1].max() < 50


@pytest.mark.parametrize("scale", [(0, 0, 0), (1, 1, 0), (0, 1, 0)])
def test_a_zero_scale_is_named_and_harmless(scale):
    flat = add_box("Flat", scale=scale, rotation_euler=(0.5, 0.4, 0.3))
    holder = add("Holder", scale=scale)
    add_box("Child", parent=holder, rotation_euler=(0.5, 0.4, 0.3), location=(0, 0, 1))
    add_camera()
    for name in ("Flat", "Holder"):
        (message,) = problems_of(name, "WARNING")
        assert f'"{name}"' in message and "zero" in message
    assert not problems_of("Child", "WARNING")
    matrix = play(2, frames=[2]).last.objects["Flat"].matrix
    assert np.allclose(matrix, flat.matrix_world, atol=1e-5)


@pytest.mark.quick
def test_shear_survives():
    parent = add_box("Parent", scale=(3, 1, 1))
    child = add_box("Child", parent=parent, location=(0, 3, 0), rotation_euler=(0, 0, math.pi / 4))
    add_box("Grandchild", parent=child, location=(0, 0, 2), rotation_euler=(1, 0, 0))
    assert_exports_as_rendered()


def test_random_hierarchies_are_placed_as_in_blender():
    random, objects = np.random.default_rng(7), []
    for number in range(40):
        obj = add_box(f"Box {number}", location=random.uniform(-3, 3, 3))
        obj.rotation_mode = random.choice(["XYZ", "ZXY", "QUATERNION", "AXIS_ANGLE"])
        obj.rotation_euler, obj.delta_location = random.uniform(-3, 3, (2, 3))
        obj.rotation_quaternion, obj.rotation_axis_angle = random.uniform(-1, 1, (2, 4))
        obj.scale = random.uniform(0.6, 1.5, 3) * random.choice([-1, 1], 3)
        if number % 5:
            obj.parent = objects[random.integers(number)]
            obj.parent_type = random.choice(["OBJECT", "OBJECT", "VERTEX", "VERTEX_3"])
            obj.parent_vertices = (0, 1, 2)
            obj.matrix_parent_inverse = objects[random.integers(number)].matrix_basis
        objects.append(obj)
    assert_exports_as_rendered()
    states = play().last.objects
    for obj in objects:
        assert np.allclose(states[obj.name].matrix, obj.matrix_world, atol=1e-3)


def test_a_child_keeps_its_place_when_its_parent_is_left_out(scene):
    parent = add_box("Parent", scale=(3, 1, -1), location=(1, 2, 3))
    add_box("Child", parent=parent, location=(0, 3, 0), rotation_euler=(0.2, 0, 0.7))
    collection("Hidden", parent, parent=scene.collection).hide_render = True
    assert assert_exports_as_rendered()["Child"].parent == NONE


@pytest.mark.quick
def test_nested_collection_instances_share_one_mesh():
    inner = collection("Inner", add_box("Brick", location=(0, 0, 1)))
    inner.instance_offset = (0.5, 0, 0)
    row = [add_instance("Row", inner, location=(2 * x, 0, 0), scale=(1, -1, 1)) for x in range(3)]
    outer = collection("Outer", *row)
    for y in (0, 9):
        add_instance("Wall", outer, location=(0, y, 0), rotation_euler=(0, 0, y), scale=(2, 1, 1))
    file = assert_exports_as_rendered()
    assert (len(file.triangles()), file.count("MESH")) == (6 * 12, 1)


@pytest.mark.quick
@pytest.mark.parametrize("of_an_object", [False, True])
def test_geometry_nodes_instances_share_one_mesh(of_an_object):
    source = add_box("Rock") if of_an_object else None
    if source:
        collection("Sources", source)
    scatter(add_mesh("Field", SQUARE, rotation_euler=(0.4, 0, 0)), source)
    file = assert_exports_as_rendered()
    assert (len(file.triangles()), file.count("MESH")) == (4 * 12, 1)


def test_nodes_inside_an_instance_and_instances_inside_nodes():
    pair = collection("Pair", add_box("Low"), add_box("High", (1, 1, 2), location=(0, 0, 3)))
    holder, field = add_instance("Holder", pair), add_mesh("Field", SQUARE)
    collection("Sources", holder)
    scatter(field, holder)
    add_instance("Farm", collection("Fields", field), location=(1, 2, 3))
    assert len(assert_exports_as_rendered().triangles()) == 8 * 12


@pytest.mark.parametrize("kind", ["VERTS", "FACES"])
@pytest.mark.parametrize("shows_itself", [False, True])
@pytest.mark.parametrize("pattern", ["mesh", "text"])
def test_instances_on_vertices_and_faces(kind, shows_itself, pattern):
    maker = add_mesh("Maker", SQUARE, [(0, 1, 2), (0, 2, 3)], instance_type=kind)
    maker.show_instancer_for_render = shows_itself
    child = add_box("Pattern") if pattern == "mesh" else add_text()
    child.parent, child.location = maker, (0, 0, 1)
    assert_exports_as_rendered()


def test_particles_that_each_copy_a_whole_collection():
    pair = collection("Pair", add_box("Low"), add_box("High", (1, 1, 2), location=(0, 0, 3)))
    lawn = add_mesh("Lawn", SQUARE, [(0, 1, 2, 3)])
    settings = lawn.modifiers.new("Grass", "PARTICLE_SYSTEM").particle_system.settings
    settings.type, settings.count, settings.render_type = "HAIR", 5, "COLLECTION"
    settings.instance_collection, settings.use_whole_collection = pair, True
    assert len(assert_exports_as_rendered().triangles()) == 10 * 12 + 2


def add_text(**attributes):
    text = bpy.data.curves.new("Sign", "FONT")
    text.body, text.extrude, text.resolution_u = "N6", 0.1, 2
    return add("Sign", text, **attributes)


def add_pipe():
    bpy.ops.curve.primitive_bezier_curve_add(location=(0, 2, 0))
    bpy.context.object.data.bevel_depth, bpy.context.object.data.resolution_u = 0.2, 3
    return bpy.context.object


def add_sheet():
    bpy.ops.surface.primitive_nurbs_surface_surface_add(location=(1, 0, 0))
    return bpy.context.object


def add_blobs():
    for x in (0, 1.5):
        bpy.ops.object.metaball_add(location=(x, 0, 1))
        bpy.context.object.data.resolution = bpy.context.object.data.render_resolution = 0.6
    return bpy.data.objects["Mball"]


@pytest.mark.quick
@pytest.mark.parametrize("make", [add_text, add_pipe, add_sheet, add_blobs])
def test_curves_text_and_metaballs_are_objects_with_a_mesh(make):
    obj = make()
    obj.rotation_euler, obj.scale = (0.3, 0.2, 0.1), (1, 2, 1)
    file = assert_exports_as_rendered()
    assert len(file.triangles(obj.name)) == len(file.triangles())


@pytest.mark.parametrize("make", [add_text, add_pipe])
def test_curves_inside_instances(make):
    group = collection("Group", make())
    add_instance("Here", group)
    add_instance("There", group, location=(0, 0, 5))
    assert assert_exports_as_rendered().count("MESH") == 1


def test_shared_data_is_stored_once_unless_a_modifier_changes_it():
    mesh = add_box("First").data
    add("Second", mesh, location=(3, 0, 0))
    add("Third", mesh, location=(6, 0, 0)).modifiers.new("Array", "ARRAY")
    file = assert_exports_as_rendered()
    assert file["First"].mesh == file["Second"].mesh != file["Third"].mesh


def test_linked_libraries(tmp_path):
    group = collection("Kit", add_box("Crate", location=(0, 0, 2)), add_text())
    loose = [add_box("Barrel", (1, 2, 3), hide_viewport=True), add_box("Twin", location=(5, 0, 0))]
    path = str(tmp_path / "kit.blend")
    bpy.data.libraries.write(path, {group, *loose})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(path, link=True) as (_, wanted):
        wanted.collections, wanted.objects = ["Kit"], ["Barrel", "Twin"]
    for obj in wanted.objects:
        bpy.context.scene.collection.objects.link(obj)
    add_instance("Kit", wanted.collections[0], location=(0, 4, 0))
    add("Twin", wanted.objects[0].data, location=(-5, 0, 0))
    names = {entry.name for entry in assert_exports_as_rendered().objects}
    assert {"Barrel", "Twin", "Twin [kit.blend]"} <= names


def test_a_missing_library_is_reported(tmp_path):
    library, level = str(tmp_path / "kit.blend"), str(tmp_path / "level.blend")
    bpy.data.libraries.write(library, {collection("Kit", add_box("Crate"))})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.collections = ["Kit"]
    add_instance("Props", wanted.collections[0])
    bpy.ops.wm.save_as_mainfile(filepath=level)
    (tmp_path / "kit.blend").unlink()
    bpy.ops.wm.open_mainfile(filepath=level)
    (message,) = problems_of("Props", "WARNING")
    assert "kit.blend" in message


def test_the_unit_scale_changes_nothing(scene):
    add_box("Cube", location=(1, 2, 3))
    before = exported().data
    scene.unit_settings.scale_length, scene.unit_settings.system = 0.01, "IMPERIAL"
    assert exported().data == before
    assert_exports_as_rendered()


@pytest.mark.quick
def test_an_armature_that_never_moves_gives_its_pose():
    add_rigged_box()
    add_instance("Extra", collection("Actor", *add_rigged_box("Copied")))
    assert_exports_as_rendered()


def test_meshes_without_faces_or_area_are_no_fault():
    add_mesh("Nothing", [])
    add_mesh("Points", SQUARE)
    add_mesh("Wire", SQUARE, edges=[(0, 1)])
    add_mesh("Line", [(0, 0, 0), (1, 0, 0), (2, 0, 0)], [(0, 1, 2)])
    add_mesh("Dot", [(1, 1, 1)] * 3, [(0, 1, 2)])
    add("Bare curve", bpy.data.curves.new("Curve", "CURVE"))
    add("No text", bpy.data.curves.new("Text", "FONT"))
    export = prepare()
    assert not export.messages("ERROR") + export.messages("WARNING")
    assert {"Nothing", "Dot", "No text"} <= set(play(2, frames=[2]).last.objects)


def test_an_empty_scene_plays():
    assert play(2, frames=[2]).frames[0].triangles == 0


def test_what_has_no_surface_for_the_console_gets_a_note():
    add("Smoke", bpy.data.volumes.new("Smoke"))
    add("Fur", bpy.data.hair_curves.new("Fur")).data.add_curves([3])
    for name in ("Smoke", "Fur"):
        (message,) = problems_of(name, "NOTE")
        assert "Convert it to a mesh" in message


def test_a_stray_vertex_costs_no_precision():
    add_mesh("Tile", [*SQUARE, (50_000, 0, 0)], [(0, 1, 2, 3)])
    assert_exports_as_rendered(2e-4)


@pytest.mark.parametrize("size", [0.002, 1.37, 2000])
@pytest.mark.parametrize("by_scale", [False, True])
def test_vertices_are_within_a_part_in_32768_of_the_meshs_size(size, by_scale):
    points = np.random.default_rng(1).uniform(-0.5, 0.5, (30, 3)) * (1 if by_scale else size)
    faces = np.arange(30).reshape(-1, 3).tolist()
    add_mesh("Shards", points.tolist(), faces, scale=[size if by_scale else 1] * 3)
    stored, true = exported().triangles().reshape(-1, 3), rendered().reshape(-1, 3)
    assert max(np.abs(stored - point).max(axis=1).min() for point in true) <= size / 32768


def test_a_2_km_floor_has_a_note_with_its_step():
    add_mesh("Floor", SQUARE, [(0, 1, 2, 3)], scale=[2000 / 6] * 3)
    (message,) = problems_of("Floor", "NOTE")
    assert "steps of 8.1 cm" in message
    assert_exports_as_rendered(2000 / 32768)


def small_level(offset, size=1.0, applied=False):
    bpy.ops.wm.read_homefile(use_empty=True)
    offset = np.array(offset, float)
    for name, shape, place, color in (
        ("Floor", (8, 8, 0.2), (0, 0, -0.6), (0, 0, 1)),
        ("Crate", (1, 1, 1), (0.3, 0.1, 0), (1, 0, 0)),
    ):
        box = add_box(name, np.multiply(shape, size), glow(color))
        box.location = offset + np.multiply(place, size)
        if applied:
            box.data.transform(box.matrix_basis)
            box.location = (0, 0, 0)
    eye = offset + np.multiply((3, -5, 2), size)
    add_camera(eye, offset, clip_start=size / 10, clip_end=size * 100)


@pytest.mark.parametrize(
    "options",
    [
        {"offset": (10_000, -10_000, 50)},
        {"offset": (10_000, -10_000, 50), "applied": True},
        {"offset": (0, 0, 0), "size": 0.002},
        {"offset": (0, 0, 0), "size": 250},
    ],
    ids=["10 km away", "10 km away within the mesh", "2 mm", "2 km"],
)
def test_a_level_looks_the_same_at_any_place_and_size(options):
    small_level((0, 0, 0))
    expected = picture().astype(int)
    assert (expected[..., 0] > 200).sum() > 3000
    small_level(**options)
    assert (np.abs(picture() - expected).max(axis=2) > 8).mean() < 0.003
    assert_exports_as_rendered(2e-3 * options.get("size", 1))


def test_too_far_away_is_refused_with_the_limit():
    add_box("Moon", location=(0, 200_000, 0))
    (message,) = problems_of("Moon", "ERROR")
    assert "100 km" in message


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_numbers_that_are_none_are_refused_by_name(value):
    add_box("Bad vertex").data.vertices[0].co.x = value
    add_box("Bad place").location.x = value
    add_box("Bad turn").rotation_euler.x = math.nan
    assert all(problems_of(name, "ERROR") for name in ("Bad vertex", "Bad place", "Bad turn"))
