"""The walls during playback, baking and rendering."""

import random

import bpy
import numpy as np
import pytest
from PIL import Image

from liminal64.addon.walls import api, query
from support.build import add, add_camera, glow
from support.install import MODULE
from support.walls import (
    add_body,
    assert_walls_fit,
    cut_to,
    depth_in_shot,
    key,
    play,
    random_camera,
    wall_objects,
    wall_planes,
)


@pytest.fixture
def film(scene):
    """Eight bodies, and a camera that pans, rolls, zooms and shifts, then cuts twice."""
    scene.frame_end = 90
    above = add_camera((10, -4, 8), (10, 1, 0), "Above", type="ORTHO", clip_end=14)
    wide = add_camera((0, -10, 0), lens=30, clip_start=4, clip_end=16)
    key(wide, "location", f1=(0, -10, 0), f50=(15, -10, 2))
    key(wide, "rotation_euler", f1=(1.57, 0, 0), f50=(1.4, 0.6, 0.5))
    key(wide.data, "lens", f1=30, f50=70)
    key(wide.data, "shift_x", f1=0, f50=0.4)
    cut_to(wide, 1), cut_to(above, 55), cut_to(wide, 75)
    scene.frame_set(1)
    bpy.ops.liminal64.walls_add()
    shapes = ("BOX", "SPHERE")
    bodies = [add_body(f"Body{i}", (i - 3.5, 0, i % 2), shapes[i % 2]) for i in range(8)]
    return bodies, lambda frame: above if 55 <= frame < 75 else wide


def assert_in_shot_throughout(film):
    bodies, camera_at = film
    for frame in play(90):
        slack = 1 if 55 <= frame < 60 or 75 <= frame < 80 else 0  # they glide in after a cut
        assert min(depth_in_shot(body, camera_at(frame)) for body in bodies) > -slack, frame


def bake(scene):
    with bpy.context.temp_override(point_cache=scene.rigidbody_world.point_cache):
        bpy.ops.ptcache.bake(bake=True)


@pytest.mark.quick
def test_bodies_stay_in_shot_during_playback_and_the_cache_stays_valid(scene, film):
    assert_in_shot_throughout(film)
    cache = scene.rigidbody_world.point_cache
    assert not cache.is_outdated
    last = film[0][0].matrix_world.copy()
    for frame in (1, 60, 90):  # only a cache can answer a jump
        scene.frame_set(frame)
        assert not cache.is_outdated
    assert film[0][0].matrix_world == last


def test_bodies_stay_in_shot_in_a_bake(scene, film):
    bake(scene)
    assert scene.rigidbody_world.point_cache.is_baked
    assert_in_shot_throughout(film)


@pytest.mark.parametrize("where", [(0, 10, 3), (50, -8, 4)], ids=["reverse", "far"])
def test_a_violent_cut_loses_no_body(scene, where):
    first = add_camera((0, -10, 0), clip_start=3, clip_end=16)
    second = add_camera(where, (where[0], 0, 0), clip_start=3, clip_end=16)
    cut_to(first, 1), cut_to(second, 15)
    bpy.ops.liminal64.walls_add()
    bodies = [add_body(f"Body{i}", (i - 3.5, 0, 0)) for i in range(8)]
    for frame in play(60):
        if not 15 <= frame < 25:  # the bodies glide across
            assert min(depth_in_shot(body, scene.camera) for body in bodies) > 0, frame


@pytest.mark.quick
@pytest.mark.parametrize("cuts", [[10], [10, 11], [10, 12, 14]], ids=str)
@pytest.mark.parametrize("baked", [False, True])
def test_a_cut_moves_bodies_into_shot_and_gives_them_no_speed(scene, cuts, baked):
    scene.use_gravity, scene.frame_end = False, 40
    cut_to(add_camera((0, -10, 0), clip_end=16), 1)
    for frame in cuts:
        cut_to(add_camera((2 * frame, -10, 0), (2 * frame, 0, 0), clip_end=16), frame)
    bpy.ops.liminal64.walls_add()
    bodies = [add_body(f"Body{i}", (0, 0, i - 1)) for i in range(3)]
    for body in bodies:
        body.rigid_body.linear_damping = 0
    scene.frame_set(1)
    if baked:
        bake(scene)
    path = np.array([[body.matrix_world.translation for body in bodies] for _ in play(40)])
    assert np.abs(path[:9] - path[0]).max() < 1e-6
    assert np.abs(path[-1] - path[-6]).max() < 0.02  # with nothing to slow them, they are at rest
    for body in bodies:
        assert 0.2 < depth_in_shot(body, scene.camera) < 1  # by the wall that brought them


def test_a_sleeper_that_the_rules_leave_alone_sleeps_through_a_cut(scene, film):
    scene.liminal64.walls.wake_exclude = "fixed"
    sleeper = add_body("Sleeper", (0, 5, 2), tags="fixed", asleep=True)
    list(play(60))
    assert sleeper.matrix_world.translation == sleeper.location


def test_without_its_cuts_a_scene_has_six_solid_walls_again(scene, film):
    list(play(55))
    scene.timeline_markers.clear()
    scene.frame_set(1)
    walls = [obj for obj in scene.objects if query.is_wall(obj) and obj.rigid_body]
    assert set(walls) == set(wall_objects())
    assert all(all(wall.rigid_body.collision_collections) for wall in walls)


def test_animated_walls_need_no_add_on(film):
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        assert_in_shot_throughout(film)
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)


def test_walls_hold_when_the_camera_tracks_a_body(scene):
    camera = add_camera((0, -10, 0), clip_start=3, clip_end=16)
    bpy.ops.liminal64.walls_add()
    bodies = [add_body(f"Body{i}", (i - 1.5, 0, i % 2)) for i in range(4)]
    camera.constraints.new("TRACK_TO").target = bodies[0]
    for frame in play(60):
        assert min(depth_in_shot(body, camera) for body in bodies) > 0, frame


def test_the_same_bodies_are_lost_without_walls(scene, film):
    bpy.ops.liminal64.walls_remove()
    list(play(50))
    assert all(depth_in_shot(body, scene.camera) < 0 for body in film[0])


def test_walls_are_on_the_right_camera_in_the_very_frame_of_a_cut(film):
    for frame in play(90):
        assert_walls_fit(film[1](frame))


def test_drivers_agree_with_blenders_projection_for_every_camera(scene):
    rng = random.Random(2)
    cameras = [random_camera(rng) for _ in range(40)]
    for frame, camera in enumerate(cameras, 1):
        cut_to(camera, frame)
    bpy.ops.liminal64.walls_add()
    for frame in play(len(cameras)):
        assert_walls_fit(cameras[frame - 1])


def test_drivers_survive_a_camera_along_the_axes(scene):
    camera = add_camera(clip_end=20)
    turns = [(x, y, z) for x in range(4) for y in range(4) for z in range(2)]
    key(camera, "rotation_euler", **{f"f{i}": np.pi / 2 * np.array(t) for i, t in enumerate(turns)})
    bpy.ops.liminal64.walls_add()
    for _ in play(len(turns), first=0):
        assert_walls_fit(camera)


@pytest.mark.quick
def test_drivers_need_no_python_and_make_no_cycle(scene, capfd, film):
    list(play(2))
    ours = [obj for obj in scene.objects if query.is_wall(obj)]
    drivers = [curve.driver for obj in ours for curve in obj.animation_data.drivers]
    assert drivers and all(each.is_simple_expression and each.is_valid for each in drivers)
    for obj in ours:  # a mixture would race, which shows too seldom to test directly
        assert len({curve.data_path.startswith("[") for curve in obj.animation_data.drivers}) == 1
    assert "cycle" not in "".join(capfd.readouterr())


@pytest.mark.parametrize("how", ["keys", "parent", "constraint", "lens", "type"])
def test_animation_added_later_is_followed_in_a_bake(scene, how):
    scene.frame_end = 20
    camera = add_camera((0, -10, 0), clip_end=20)
    bpy.ops.liminal64.walls_add()
    body = add_body("Body", (2, 0, 0))
    mover = add("Mover")
    key(mover, "location", f1=(0, 0, 0), f20=(-9, 0, 3))
    if how == "keys":
        key(camera, "location", f1=(0, -10, 0), f20=(-9, -10, 0))
    elif how == "parent":
        camera.parent = mover
    elif how == "constraint":
        camera.constraints.new("TRACK_TO").target = mover
    elif how == "lens":
        key(camera.data, "lens", f1=50, f20=150)
    else:
        camera.data.ortho_scale = 3
        key(camera.data, "type", f1="PERSP", f10="ORTHO")
    scene.frame_set(1)
    bake(scene)
    for _ in play(20):
        assert_walls_fit(camera)
        assert depth_in_shot(body, camera) > 0


def test_a_moved_marker_moves_the_cut(scene, film):
    scene.timeline_markers[1].frame = 10
    scene.frame_set(10)
    assert scene.camera.name == "Above"
    assert_walls_fit(scene.camera)


def test_markers_follow_blenders_rules(scene):
    cameras = [add_camera((3 * i, -5, 0), name=f"C{i}", clip_end=20) for i in range(4)]
    cameras[2].hide_render = True
    for camera, frame in zip(cameras, (4, 8, 6, 8), strict=True):
        cut_to(camera, frame)
    bpy.ops.liminal64.walls_add()
    for _ in play(10):
        assert_walls_fit(scene.camera)


def test_overrides_and_render_size_reach_the_drivers(scene, film):
    walls = scene.liminal64.walls
    walls.use_near, walls.near, walls.use_far, walls.far = True, 2, True, 9
    scene.render.resolution_x = 120
    for _ in play(56, first=53):
        expected = [(*plane.normal, plane.constant) for plane in api.planes(scene, 2, 9)]
        np.testing.assert_allclose(wall_planes(), expected, atol=1e-4)


@pytest.mark.parametrize("role", ["top", "rig", "eye", "standby top"])
def test_a_deleted_part_of_animated_walls_is_restored(scene, film, role):
    bpy.data.objects.remove(bpy.data.objects[f"camera-frustum.{role}"])
    bpy.context.view_layer.update()
    assert_in_shot_throughout(film)


@pytest.mark.parametrize("fault", ["deleted", "clip", "scale"])
def test_animated_walls_hold_still_when_the_camera_goes_wrong(scene, fault):
    camera = add_camera(clip_end=20)
    key(camera, "location", f1=(0, -5, 0), f10=(5, -5, 0))
    bpy.ops.liminal64.walls_add()
    scene.frame_set(6)
    good = wall_planes()
    if fault == "deleted":
        bpy.data.objects.remove(camera)
    elif fault == "clip":
        camera.data.clip_start = 30
    else:
        camera.scale = (1, 0, 1)
    np.testing.assert_allclose(wall_planes(), good, atol=1e-6)
    assert len(query.problems(scene)) == 1

    other = add_camera((1, 2, 3), clip_end=20)
    assert_walls_fit(other)


def test_a_later_handler_meets_no_freed_object(scene):
    camera = add_camera(clip_end=20)
    key(camera, "location", f1=(0, -5, 0), f10=(5, -5, 0))
    bpy.ops.liminal64.walls_add()
    bpy.context.view_layer.update()
    strays = []

    def another_add_on(_scene, depsgraph):
        alive = {obj.name for obj in bpy.data.objects}
        strays.append({obj.name for obj in depsgraph.ids if obj.id_type == "OBJECT"} - alive)

    bpy.app.handlers.depsgraph_update_post.append(another_add_on)
    try:
        camera.scale.y = 0  # which takes the drivers and their two empties away
        bpy.context.view_layer.update()
    finally:
        bpy.app.handlers.depsgraph_update_post.remove(another_add_on)
    assert len(bpy.data.objects) == 7 and strays and not any(strays)


def test_drivers_go_when_the_animation_does(scene):
    camera = add_camera(clip_end=20)
    key(camera, "location", f1=(0, -5, 0), f10=(5, -5, 0))
    bpy.ops.liminal64.walls_add()
    camera.animation_data_clear()
    camera.location.z = 4
    assert_walls_fit(camera)
    assert {obj for obj in scene.objects if query.is_wall(obj)} == set(wall_objects())
    assert not any(wall.animation_data for wall in wall_objects())


def test_bodies_follow_a_still_camera_that_is_moved_during_playback(scene):
    camera = add_camera((0, -10, 0), clip_end=20)
    bpy.ops.liminal64.walls_add()
    body = add_body("Body", (0, 0, 0))
    for _ in play(40):
        assert depth_in_shot(body, camera) > -0.3  # the simulation is one edit behind
        camera.location.x += 0.3
        bpy.context.view_layer.update()
    assert body.matrix_world.translation.x > 5


def test_walls_do_not_push_the_body_that_carries_the_camera(scene):
    scene.use_gravity = False
    camera = add_camera((0, 0, 0), (0, 1, 0), clip_end=20)
    bpy.ops.liminal64.walls_add()
    camera.parent = carrier = add_body("Player", (0, 0, 0))
    list(play(10))
    assert carrier.matrix_world.translation.length < 1e-4


def test_an_animation_render_shows_the_bodies_and_no_wall(scene, tmp_path):
    scene.frame_end, scene.use_gravity = 8, False
    camera = add_camera((0, -6, 0), clip_end=20)
    key(camera, "location", f1=(0, -6, 0), f8=(6, -6, 0))
    bpy.ops.liminal64.walls_add()
    add_body("Body", (0, 0, 0)).data.materials.append(glow((1, 1, 1)))
    render = scene.render
    render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    render.resolution_x, render.resolution_y, render.film_transparent = 32, 24, True
    render.use_lock_interface, render.filepath = False, f"{tmp_path}/"
    bake(scene)
    bpy.ops.render.render(animation=True)
    covered = np.array(Image.open(tmp_path / "0008.png"))[..., 3] > 128
    assert 2 < covered.sum() < 30
