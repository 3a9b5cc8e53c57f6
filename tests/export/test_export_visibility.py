"""The game shows what a render of the active scene shows, whatever the viewport hides."""

import bpy
import pytest
from export_support import add_instance, assert_exports_as_rendered, collection, exported

from support.build import add, add_box
from support.game import prepare


def layer_of(name):
    return bpy.context.view_layer.layer_collection.children[name]


HIDING = {
    "object's eye": lambda floor, group: floor.hide_set(True),
    "object in viewports": lambda floor, group: setattr(floor, "hide_viewport", True),
    "collection's eye": lambda floor, group: setattr(layer_of(group.name), "hide_viewport", True),
    "collection in viewports": lambda floor, group: setattr(group, "hide_viewport", True),
    "object in renders": lambda floor, group: setattr(floor, "hide_render", True),
    "collection in renders": lambda floor, group: setattr(group, "hide_render", True),
    "excluded": lambda floor, group: setattr(layer_of(group.name), "exclude", True),
}


@pytest.mark.quick
@pytest.mark.parametrize("how", HIDING)
def test_each_way_to_hide_a_floor(scene, how):
    add_box("Crate", location=(0, 0, 2))
    floor = add_box("Floor", (4, 4, 1), location=(1, 0, 0))
    floor.modifiers.new("Array", "ARRAY")
    outer = collection("Outer", parent=scene.collection)
    collection("Inner", floor, parent=outer)
    HIDING[how](floor, outer)
    file = assert_exports_as_rendered()
    is_left_out = how in {"collection in renders", "excluded"}
    assert any(entry.name == "Floor" for entry in file.objects) != is_left_out
    assert is_left_out or len(file.triangles("Floor")) == 24


@pytest.mark.parametrize("flag", ["hide_viewport", "hide_render"])
@pytest.mark.parametrize("what", ["Crate", "Inner", "Holder", "Part", "Kit", "Copy"])
@pytest.mark.parametrize("in_scene", [False, True])
def test_hiding_inside_instances(scene, flag, what, in_scene):
    add_box("Floor", location=(0, 0, -3))
    part = collection("Part", add_box("Bolt", location=(0, 3, 0)))
    kit = collection("Kit", add_box("Crate"), add_instance("Holder", part))
    collection("Inner", add_box("Lid", location=(0, 0, 2)), parent=kit)
    if in_scene:
        scene.collection.children.link(kit)
    add_instance("Copy", kit, location=(5, 0, 0))
    hidden = bpy.data.objects.get(what) or bpy.data.collections[what]
    setattr(hidden, flag, True)
    assert_exports_as_rendered()
    assert getattr(hidden, flag)


def test_an_object_in_a_shown_and_a_hidden_collection_is_exported_once(scene):
    floor = add_box("Floor")
    collection("Shown", floor, parent=scene.collection)
    collection("Excluded", parent=scene.collection).objects.link(floor)
    layer_of("Excluded").exclude = True
    assert len(assert_exports_as_rendered().triangles()) == 12


def test_a_collection_that_is_included_inside_an_excluded_one(scene):
    add_box("Crate", location=(0, 0, 2))
    outer = collection("Outer", add_box("Gone", location=(3, 0, 0)), parent=scene.collection)
    collection("Inner", add_box("Floor", hide_viewport=True), parent=outer)
    layer_of("Outer").exclude = True
    layer_of("Outer").children["Inner"].exclude = False
    assert_exports_as_rendered()


def test_only_the_active_scene_is_exported(scene):
    add_box("Floor")
    before = exported().data
    other = bpy.data.scenes.new("A library of materials")
    other.collection.objects.link(bpy.data.objects.new("Sample", add_box("Spare").data.copy()))
    scene.collection.objects.unlink(bpy.data.objects["Spare"])
    assert exported().data == before


def test_a_background_scene_is_reported(scene):
    scene.background_set = bpy.data.scenes.new("Mountains")
    assert any("Mountains" in message for message in prepare().messages("WARNING"))


def test_the_active_camera_works_from_an_excluded_collection(scene):
    scene.camera = add("Eye", bpy.data.cameras.new("Eye"), location=(1, 2, 3))
    scene.camera.parent = add("Dolly", location=(10, 0, 0))
    collection("Cameras", scene.camera, scene.camera.parent, parent=scene.collection)
    layer_of("Cameras").exclude = True
    file = exported()
    assert file.world(file["Eye"])[:3, 3].tolist() == [11, 2, 3]


def test_a_scene_whose_meshes_are_all_disabled_in_renders_says_so(scene):
    add_box("Chest").hide_render = True
    (warning,) = prepare().messages("WARNING")
    assert '"Chest"' in warning and "shows nothing" in warning
    add_box("Floor")
    assert prepare().messages("WARNING") == []
