"""The walls of a still camera, through every kind of edit."""

import random

import bpy
import numpy as np
import pytest

from liminal64.addon.problems import LiminalError
from liminal64.addon.walls import api, follow, overlay, query
from support.build import add, add_box, add_camera
from support.install import MODULE
from support.walls import (
    add_body,
    assert_walls_fit,
    depth_in_shot,
    key,
    play,
    random_camera,
    wall_objects,
    wall_planes,
)

FACES = ("left", "right", "top", "bottom", "near", "far")


@pytest.fixture
def camera(scene):
    camera = add_camera((1, -8, 2), clip_end=20)
    bpy.ops.liminal64.walls_add()
    return camera


def evaluate():
    bpy.context.view_layer.update()


def poses():
    evaluate()
    return [wall.matrix_basis.copy() for wall in wall_objects()]


def data_blocks():
    return [sorted(blocks.keys()) for blocks in (bpy.data.objects, bpy.data.meshes)]


@pytest.mark.quick
def test_add_makes_six_tidy_passive_walls(scene, camera):
    assert api.names(scene) == tuple(f"camera-frustum.{face}" for face in FACES)
    assert list(scene.collection.children["camera-frustum"].objects) == wall_objects()
    for wall, face in zip(wall_objects(), FACES, strict=True):
        body = wall.rigid_body
        assert (body.type, body.restitution) == ("PASSIVE", 0)
        assert body.friction == pytest.approx(0.8)
        assert wall.liminal64.tags == f"frustum, bounds, camera-frustum, {face}"
        assert wall.hide_render and not wall.visible_get() and query.is_wall(wall)
        assert max(vertex.co.z for vertex in wall.data.vertices) == 0
    assert not query.is_wall(camera)
    assert_walls_fit(camera)


def test_walls_agree_with_blenders_projection_for_every_camera(camera):
    rng = random.Random(3)
    for _ in range(60):
        assert_walls_fit(random_camera(rng))


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        ("camera", "location", (4, 5, 6)),
        ("camera", "rotation_euler", (0.2, 1, 2)),
        ("camera.data", "lens", 20),
        ("camera.data", "shift_x", 1.5),
        ("camera.data", "shift_y", -0.3),
        ("camera.data", "sensor_width", 12),
        ("camera.data", "sensor_fit", "VERTICAL"),
        ("camera.data", "clip_start", 2),
        ("camera.data", "clip_end", 7),
        ("camera.data", "type", "ORTHO"),
        ("render", "resolution_x", 100),
        ("render", "resolution_y", 400),
        ("render", "pixel_aspect_y", 2),
    ],
)
@pytest.mark.parametrize("animated", [False, True])
def test_walls_follow_an_edit(scene, camera, owner, name, value, animated):
    if animated:
        key(camera, "scale", f1=(1, 1, 1))
    before = wall_planes()
    setattr(scene.path_resolve(owner), name, value)
    assert np.abs(wall_planes() - before).max() > 0.01
    assert_walls_fit(camera)


def test_settings_reach_the_walls(scene, camera):
    settings, before = scene.liminal64.walls, wall_objects()
    settings.friction, settings.restitution, settings.tags = 0.25, 0.5, "edge"
    settings.prefix = "扉 $(x)"
    settings.use_near, settings.near, settings.use_far, settings.far = True, 2, True, 5
    evaluate()
    assert wall_objects() == before and len(bpy.data.objects) == 7
    assert settings.collection.name == "扉 $(x)"
    assert before[4].liminal64.tags == "edge, 扉 $(x), near"
    assert {(w.rigid_body.friction, w.rigid_body.restitution) for w in before} == {(0.25, 0.5)}
    assert (wall_planes() @ (*camera.location, 1))[4:] == pytest.approx((-2, 5), abs=1e-5)


def test_a_name_that_is_taken_stays_with_its_owner(scene):
    add_camera()
    mine = add_box("camera-frustum.left")
    assert api.update(scene)[0] == "camera-frustum.left.001"
    api.remove(scene)
    assert mine.name == "camera-frustum.left"


def test_epsilon_leaves_walls_alone_until_they_are_further_out(scene):
    camera = add_camera((0, 0, 0), (0, 0, -1), clip_end=20)
    bpy.ops.liminal64.walls_add()
    scene.liminal64.walls.epsilon = 0.1
    before = poses()
    camera.location.x = 0.08
    assert poses() == before
    camera.location.x = 0.16
    assert [a != b for a, b in zip(poses(), before, strict=True)] == [True] * 2 + [False] * 4
    scene.liminal64.walls.epsilon = 0
    before = poses()
    camera.location.x += 1e-6
    assert poses()[0] != before[0]


@pytest.mark.quick
@pytest.mark.parametrize("epsilon", [0, 1e-5])
@pytest.mark.parametrize("animated", [False, True])
def test_a_still_camera_causes_no_write(scene, camera, epsilon, animated):
    scene.liminal64.walls.epsilon = epsilon
    if animated:
        key(camera, "location", f1=(0, -8, 0), f9=(1, -8, 0))
    other, _ = add("Other"), add_body("Body", (0, 0, 0))
    list(play(10))
    cache = scene.rigidbody_world.point_cache
    other.location.x = 1
    evaluate()
    api.update(scene)
    evaluate()
    assert not cache.is_outdated
    scene.frame_set(1)
    assert not cache.is_outdated
    wall_objects()[0].location = wall_objects()[0].location  # shows that a write would be noticed
    evaluate()
    assert cache.is_outdated


@pytest.mark.parametrize(
    "damage",
    [
        lambda wall, _: bpy.data.objects.remove(wall),
        lambda wall, collection: collection.objects.unlink(wall),
        lambda wall, collection: collection.objects.link(wall.copy()),
        lambda _, collection: bpy.data.collections.remove(collection),
        lambda _, collection: bpy.context.scene.collection.children.unlink(collection),
        lambda wall, _: bpy.context.scene.rigidbody_world.collection.objects.unlink(wall),
        lambda wall, _: setattr(wall, "location", (0, 0, -50)),
        lambda wall, _: setattr(wall, "name", "Floor"),
    ],
    ids=["delete", "unlink", "copy", "collection", "unparent", "body", "move", "rename"],
)
def test_a_damaged_wall_is_restored(scene, camera, damage):
    body = add_body("Body", (0, 0, 0))
    evaluate()
    damage(wall_objects()[3], scene.liminal64.walls.collection)
    evaluate()
    assert_walls_fit(camera)
    assert len(bpy.data.objects) == 8
    list(play(40))
    assert depth_in_shot(body, camera) > 0.2


def test_walls_join_a_new_rigid_body_world(scene, camera):
    bpy.ops.rigidbody.world_remove()
    camera.location.x = 2
    evaluate()
    assert scene.rigidbody_world is None
    bpy.ops.mesh.primitive_cube_add(size=0.5)
    bpy.ops.rigidbody.object_add()
    list(play(40))
    assert depth_in_shot(bpy.context.object, camera) > 0.2


@pytest.mark.parametrize(
    ("owner", "name", "value", "words"),
    [
        ("camera.data", "type", "PANO", ["panoramic", '"Camera"']),
        ("camera.data", "clip_start", 25, ["(20)", "(25)", '"Camera"']),
        ("camera", "scale", (0, 0, 0), ["zero", '"Camera"']),
        ("liminal64.walls", "near", 21, ["(20)", "(21)"]),
        ("liminal64.walls", "wake_include", "(a", ["Include", '"(a"']),
        ("liminal64.walls", "wake_exclude", "a{99999999999}", ["Exclude"]),
    ],
)
def test_a_problem_is_told_and_leaves_the_last_good_walls(scene, camera, owner, name, value, words):
    scene.liminal64.walls.use_near = name == "near"
    scene.liminal64.walls.near = camera.data.clip_start
    before, owner = poses(), scene.path_resolve(owner)
    good = (1, 1, 1) if name == "scale" else getattr(owner, name)
    setattr(owner, name, value)
    camera.location.x += 3
    assert poses() == before
    [problem] = query.problems(scene)
    assert problem.severity == "ERROR" and all(word in problem.message for word in words)
    with pytest.raises(LiminalError):
        api.update(scene)

    setattr(owner, name, good)
    assert_walls_fit(camera)
    assert query.problems(scene) == []


@pytest.mark.parametrize("damage", ["delete", "turn", "friction"])
def test_what_happens_during_a_problem_is_made_good_afterwards(scene, camera, damage):
    camera.data.clip_start = 25
    evaluate()
    if damage == "delete":
        bpy.data.objects.remove(wall_objects()[0])
    elif damage == "turn":
        for wall in wall_objects():
            wall.rotation_euler = (0, 0, 0)
    scene.liminal64.walls.friction = 0.5
    evaluate()
    assert bool(overlay.volume(scene)) == (damage == "friction")
    camera.data.clip_start = 1
    assert_walls_fit(camera)
    assert {wall.rigid_body.friction for wall in wall_objects()} == {0.5}


def test_no_camera_is_a_message(scene, camera):
    before = poses()
    scene.camera = None
    assert poses() == before
    assert "no camera" in query.problems(scene)[0].message
    with pytest.raises(RuntimeError, match="no active camera"):
        bpy.ops.liminal64.walls_add()
    scene.camera = add("Empty")
    assert '"Empty" is not a camera' in query.problems(scene)[0].message


def test_a_refused_add_changes_nothing(scene):
    add_camera(type="PANO")
    with pytest.raises(RuntimeError, match="panoramic"):
        bpy.ops.liminal64.walls_add()
    assert not query.has_walls(scene) and scene.rigidbody_world is None
    assert len(bpy.data.objects) == 1


@pytest.mark.parametrize("animated", [False, True])
def test_distances_given_to_update_last_until_the_next_change(scene, camera, animated):
    if animated:
        key(camera, "scale", f1=(1, 1, 1))
    evaluate()
    assert api.update(scene, near=3, far=4) == api.names(scene)
    for _ in play(2):
        add("Unrelated")
        assert (wall_planes() @ (*camera.location, 1))[4:] == pytest.approx((-3, 4), abs=1e-5)
    camera.location.x += 1
    assert_walls_fit(camera)


def test_remove_leaves_nothing_and_says_whether_there_was_anything(scene):
    key(add_camera(), "location", f1=(0, -5, 0))
    before = data_blocks()
    assert api.update(scene) == api.update(scene)
    assert api.remove(scene) is True
    evaluate()
    assert data_blocks() == before and not scene.collection.children
    assert api.remove(scene) is False
    assert not bpy.ops.liminal64.walls_remove.poll()


def test_remove_keeps_what_the_user_put_in_the_collection(scene, camera):
    mine = add("Mine")
    scene.collection.objects.unlink(mine)
    scene.liminal64.walls.collection.objects.link(mine)
    bpy.ops.liminal64.walls_remove()
    assert set(scene.objects) == {camera, mine}


@pytest.mark.parametrize("kind", ["EMPTY", "LINK_COPY", "FULL_COPY"])
def test_a_copy_of_the_scene_has_walls_of_its_own(scene, camera, kind):
    before = poses()
    bpy.ops.scene.new(type=kind)
    copy = bpy.context.scene
    add_camera((9, 9, 9), name="Second")
    evaluate()
    names = api.update(copy)
    assert copy != scene and not set(names) & set(api.names(scene))
    assert sorted(obj.name for obj in copy.rigidbody_world.collection.objects) == sorted(names)
    api.remove(copy)
    bpy.context.window.scene = scene
    assert poses() == before


@pytest.mark.quick
def test_undo_and_redo(scene):
    add_camera(clip_end=20)
    bpy.ops.ed.undo_push()
    bpy.ops.liminal64.walls_add()
    bpy.ops.ed.undo_push()
    scene.camera.location.x = 5
    evaluate()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert bpy.context.scene.camera.location.x == 0
    assert_walls_fit(bpy.context.scene.camera)
    bpy.ops.ed.undo()
    evaluate()
    assert len(bpy.data.objects) == 1
    bpy.ops.ed.redo()
    bpy.context.scene.camera.location.z = 3
    assert_walls_fit(bpy.context.scene.camera)


@pytest.mark.parametrize("animated", [False, True])
def test_a_reopened_file_is_not_rewritten_and_still_follows(scene, camera, tmp_path, animated):
    if animated:
        key(camera, "location", f1=(0, -8, 0), f9=(1, -8, 0))
    add_body("Body", (0, 0, 0))
    list(play(10))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "walls.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "walls.blend"))
    scene = bpy.context.scene
    list(play(10))  # Blender itself outdates an unbaked cache on loading
    follow.forget()  # so the next refresh checks everything, as the first after loading does
    follow.refresh(scene, None)
    evaluate()
    assert not scene.rigidbody_world.point_cache.is_outdated
    scene.camera.data.lens = 20
    assert_walls_fit(scene.camera)


def test_walls_follow_again_once_the_add_on_is_enabled_again(camera):
    bpy.ops.preferences.addon_disable(module=MODULE)
    bpy.ops.preferences.addon_enable(module=MODULE)
    camera.location.z = 7
    assert_walls_fit(camera)


def test_the_overlay_outlines_the_cameras_frame(scene, camera):
    evaluate()
    frame = camera.data.view_frame(scene=scene)
    expected = [camera.matrix_world @ (frame[i] * (20 / -frame[i].z)) for i in (2, 1, 0, 3)]
    np.testing.assert_allclose(overlay.volume(scene)[4:], expected, atol=1e-4)


def test_walls_follow_a_camera_whose_parent_shows_an_image(scene):
    camera = add_camera((0, -10, 0))
    camera.parent = add("Reference", location=(1, 2, 3), empty_display_type="IMAGE")
    camera.parent.data = bpy.data.images.new("Reference", 4, 4)
    bpy.context.view_layer.update()
    bpy.ops.liminal64.walls_add()
    assert_walls_fit(camera)
