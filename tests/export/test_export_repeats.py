"""An export depends on the scene alone, and leaves it as it was."""

import bmesh
import bpy
import pytest
from export_support import add_instance, add_rigged_box, collection, exported

from support.build import activate, add, add_box, add_camera
from support.game import prepare

pytestmark = pytest.mark.usefixtures("scene")


def add_mover(name="Mover", **attributes):
    mover = add_box(name, **attributes)
    for frame in (1, 10):
        mover.location.x = frame
        mover.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_end = 12
    return mover


def add_falling_box(name="Faller"):
    box = add_box(name, location=(0, 3, 5))
    activate(box)
    bpy.ops.rigidbody.object_add()
    return box


def state():
    scene, layer = bpy.context.scene, bpy.context.view_layer
    layer.update()
    return {
        "frame": (scene.frame_current, scene.frame_subframe),
        "active": layer.objects.active,
        "data": [len(each) for each in (bpy.data.objects, bpy.data.meshes, bpy.data.collections)],
        "collections": [(c.name, c.hide_viewport) for c in bpy.data.collections],
        "layers": [(c.name, c.hide_viewport, c.exclude) for c in layer.layer_collection.children],
        "objects": [
            (o.name, o.mode, o.hide_viewport, o.matrix_basis.copy()) for o in bpy.data.objects
        ],
        "shown": [(o.select_get(), o.hide_get(), o.matrix_world.copy()) for o in layer.objects],
    }


def busy_scene():
    scene = bpy.context.scene
    add_camera()
    add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=(0, 0, 4))
    add_box("Rider", parent=add_mover(), location=(0, 0, 1))
    add_box("Eye shut").hide_set(True)
    add_box("Disabled", hide_viewport=True)
    collection("Closed", add_box("Inside"), parent=scene.collection).hide_viewport = True
    collection("Folded", add_box("Within"), parent=scene.collection)
    bpy.context.view_layer.layer_collection.children["Folded"].hide_viewport = True
    add_instance("Copy", collection("Kit", add_box("Part", hide_viewport=True)))
    activate(bpy.data.objects["Rider"], bpy.data.objects["Lamp"])


@pytest.mark.quick
def test_the_same_bytes_from_any_frame_and_selection(scene):
    busy_scene()
    add_falling_box()
    first = exported().data
    for frame in range(1, 8):
        scene.frame_set(frame)
    assert exported().data == first
    scene.frame_set(400, subframe=0.5)
    activate(bpy.data.objects["Mover"])
    assert exported().data == first


def test_the_same_bytes_after_saving_and_opening(scene, tmp_path):
    busy_scene()
    scene.liminal64.title = "Game"
    first = exported().data
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert exported().data == first


def test_the_same_bytes_in_whatever_order_the_objects_were_made():
    def build(order):
        bpy.ops.wm.read_homefile(use_empty=True)
        kit = collection("Kit", add_box("Part"))
        for number in order:
            add_box(f"Box {number}", (1, 1, number + 1))
            add_instance(f"Copy {number}", kit, location=(number, 0, 0))
        return exported().data

    assert build([0, 1, 2]) == build([2, 0, 1])


@pytest.mark.quick
@pytest.mark.parametrize("fails", [False, True])
def test_the_scene_is_left_as_it_was(scene, fails):
    busy_scene()
    scene.frame_set(5, subframe=0.25)
    if fails:
        scene.frame_end = 1_000_000
    before = state()
    assert bool(prepare().messages("ERROR")) == fails
    assert state() == before


def test_changes_that_have_no_key_yet_are_kept(scene):
    mover, (_, rig) = add_mover(), add_rigged_box()
    bone, lens = rig.pose.bones["Bone"], add_camera().data
    bone.keyframe_insert("location", frame=1)
    lens.keyframe_insert("lens", frame=1)
    scene.frame_set(5)
    mover.location.y, bone.location.z, lens.lens = 7, 3, 20
    before = state()
    prepare().checked()
    assert state() == before
    assert (mover.location.y, bone.location.z, lens.lens) == (7, 3, 20)


@pytest.mark.parametrize("baked", [False, True])
@pytest.mark.parametrize("hide", ["nothing", "eye", "viewports"])
def test_the_rigid_body_cache_stays_valid(scene, baked, hide):
    add_mover()
    faller, unseen = add_falling_box(), add_box("Unseen")
    unseen.hide_set(hide == "eye")
    unseen.hide_viewport = hide == "viewports"
    cache = scene.rigidbody_world.point_cache
    cache.frame_end = 12
    if baked:
        bpy.ops.ptcache.bake_all()
    for frame in range(1, 11):
        scene.frame_set(frame)
    height = faller.matrix_world.translation.z
    assert height < 4.5 and not cache.is_outdated
    prepare().checked()
    bpy.context.view_layer.update()
    assert not cache.is_outdated and cache.is_baked == baked
    assert faller.matrix_world.translation.z == height


def add_modelled_box():
    """Each of these looks different in some mode."""
    box, _ = add_rigged_box()
    box.shape_key_add()
    box.shape_key_add().data[0].co.z = -3
    box.data.shape_keys.key_blocks[1].value, box.active_shape_key_index = 0.5, 1
    box.modifiers.new("Array", "ARRAY").show_in_editmode = False
    add("Twin", box.data, location=(0, 5, 0))
    return box


def add_sculpted_box():
    box = add_box("Clay")
    activate(box)
    box.modifiers.new("Multires", "MULTIRES")
    bpy.ops.object.multires_subdivide(modifier="Multires")
    return box


def add_text():
    bpy.ops.object.text_add()
    return bpy.context.object


@pytest.mark.quick
@pytest.mark.parametrize(
    ("make", "mode"),
    [
        *((add_modelled_box, m) for m in ("EDIT", "VERTEX_PAINT", "WEIGHT_PAINT", "TEXTURE_PAINT")),
        (add_sculpted_box, "SCULPT"),
        (add_text, "EDIT"),
        (lambda: add_rigged_box()[1], "POSE"),
        (lambda: add_rigged_box()[1], "EDIT"),
    ],
)
def test_a_file_saved_in_any_mode(scene, tmp_path, make, mode):
    scene.liminal64.title = "Game"
    activate(make())
    bpy.ops.object.mode_set(mode=mode)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    before = state()
    assert bpy.context.object.mode == mode
    in_mode = exported().data
    assert state() == before
    bpy.ops.object.mode_set(mode="OBJECT")
    assert in_mode == exported().data


def test_edits_in_progress_are_exported_and_go_on():
    first, second, bystander = add_box("First"), add_box("Second"), add_box("Bystander")
    activate(first, second)
    bpy.ops.object.mode_set(mode="EDIT")
    second.select_set(False)
    bystander.select_set(True)
    shape = bmesh.from_edit_mesh(second.data)
    bmesh.ops.translate(shape, vec=(0, 0, 4), verts=shape.verts)
    bmesh.update_edit_mesh(second.data)
    before = state()
    assert exported().triangles("Second")[..., 2].min() == 3.5
    assert state() == before
    assert min(vertex.co.z for vertex in bmesh.from_edit_mesh(second.data).verts) == 3.5
