"""The frustum walls in the runtime, against Blender's projection."""

import random

import bpy
import numpy as np
import pytest
from numpy.testing import assert_allclose

from liminal64.addon.frustum import FACES
from liminal64.addon.walls import api
from support import examples
from support.build import add_box, add_camera
from support.game import prepare
from support.physics import GRAVITY, add_body, add_floor, add_player, key, order, play, walk
from support.walls import as_rows, assert_same_planes, blender_planes, cut_to, random_camera


def add_walls(scene, **settings):
    for name, value in {"use_far": True, "far": 12, **settings}.items():
        setattr(scene.liminal64.walls, name, value)
    bpy.context.view_layer.update()
    bpy.ops.liminal64.walls_add()


def planes_in(run):
    return np.array([event[1:] for event in run.events("plane")]).reshape(-1, 6, 4)


def square_camera(rng):
    """The game's picture, and so its walls, takes no shear or mirror from a camera."""
    camera = random_camera(rng)
    camera.scale = np.abs(camera.scale)
    if camera.parent:
        camera.parent.scale = [camera.parent.scale.x] * 3
    return camera


@pytest.mark.quick
def test_the_planes_agree_with_python_and_with_blender(scene):
    scene.render.fps = 60
    rng = random.Random(5)
    cameras = [square_camera(rng) for _ in range(40)]
    for frame, camera in enumerate(cameras, 1):
        cut_to(camera, frame)
        order(frame, "planes none", -1, -1)
    found = planes_in(play(len(cameras)))
    for frame, (camera, rows) in enumerate(zip(cameras, found, strict=True), 1):
        scene.frame_set(frame)
        assert_same_planes(rows, blender_planes(camera))
        assert_same_planes(rows, as_rows(api.planes(scene)))


@pytest.mark.parametrize("margin", [0.7, -0.05])
def test_a_margin_moves_the_sides_as_in_blender(scene, margin):
    scene.render.fps = 60
    scene.liminal64.walls.margin, scene.liminal64.walls.faces = margin, {"LEFT", "FAR"}
    rng = random.Random(6)
    cameras = [square_camera(rng) for _ in range(12)]
    for frame, camera in enumerate(cameras, 1):
        cut_to(camera, frame)
        order(frame, "planes none", -1, -1)
    for camera, rows in zip(cameras, planes_in(play(len(cameras))), strict=True):
        expected = np.array(blender_planes(camera))
        expected[:4, 3] += margin
        assert_same_planes(rows, expected)


@pytest.mark.parametrize("off", range(6), ids=FACES)
def test_bodies_leave_by_the_wall_that_is_off_and_by_no_other(scene, off):
    scene.use_gravity = False
    camera = add_camera((0, -6, 0), type="ORTHO", ortho_scale=8, clip_end=12)
    add_walls(scene, faces={face.upper() for face in FACES} - {FACES[off].upper()}, margin=0.5)
    planes = np.array(blender_planes(camera))
    planes[:4, 3] += 0.5
    for wall, outward in enumerate(-planes[:, :3]):
        add_body(f"Ball{wall}", outward, "SPHERE", 0.5, damped=False)
        order(1, f"velocity Ball{wall}", *(10 * outward).round(3))
    run = play(60)
    for wall, plane in enumerate(planes):
        nearest = (run.matrix(f"Ball{wall}")[:, :, 3] @ plane).min()
        assert nearest < -4 if wall == off else nearest == pytest.approx(0.25, abs=0.02)


@pytest.mark.quick
@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_a_body_above_the_picture_is_warned_of_or_with_the_top_off_falls_in(scene, on):
    camera = add_camera((0, -8, 0))
    add_body("Crate", (0, 0, 9), damped=False)
    add_walls(scene)
    scene.frame_set(20)
    assert any(
        '"Crate" starts outside the top wall' in each for each in prepare().messages("WARNING")
    )
    scene.liminal64.walls.faces -= {"TOP"}
    assert prepare().messages("WARNING") == []
    run = play(180, every=30, on=on)
    assert_allclose(run.position("Crate")[2], (0, 0, 9 - GRAVITY / 2), atol=0.1)
    assert (blender_planes(camera) @ run.matrix("Crate")[-1, :, 3]).min() > 0.4


def test_a_cut_brings_bodies_inside_the_walls_that_are_on(scene):
    scene.render.fps, scene.use_gravity = 60, False
    cut_to(add_camera((0, -6, 0), name="First"), 1)
    second = add_camera((30, 0, 0), (60, 0, 0), name="Second")
    cut_to(second, 5)
    add_walls(scene, faces={"LEFT", "RIGHT", "BOTTOM"})
    add_body("Body", (0, 0, 0))
    run = play(10)
    assert (blender_planes(second) @ run.matrix("Body")[-1, :, 3])[[0, 1, 3]].min() > 0.45
    assert run.position("Body")[-1, 0] < 40 and not run.velocity("Body").any()


def test_a_wall_that_is_off_wakes_nothing(scene):
    scene.render.fps = 60
    key(add_camera((0, -6, 0)).data, "lens", {1: 50, 10: 20})
    add_walls(scene, faces={"NEAR", "FAR"})
    add_body("Box", (0, 0, 0), asleep=True)
    assert play(20).asleep("Box").all()


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
@pytest.mark.parametrize("height", [3, 5])
def test_a_body_wedged_under_the_top_wall_slides_out_and_not_through_the_floor(
    scene, shape, height
):
    camera = add_camera((7, -7, height), (0, 0, 0), lens=70)
    for frame, camera.location.x in ((1, 7), (100, 22)):
        camera.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    add_box("Floor", (100, 100, 0.01), location=(0, 0, -1))
    add_body("Body", (0, 0, 0), shape, friction=1)
    add_walls(scene, far=50)
    places = play(300, every=10).position("Body")
    assert places[:, 2].min() > -0.55 and np.linalg.norm(places[-1]) > 5


def test_the_calls(scene):
    add_camera((0, 0, 0), (0, 1, 0))
    scene.use_gravity = False
    scene.liminal64.walls.prefix = "box"
    add_body("Box", (0, 30, 0), asleep=True)
    for call in ("planes none 5 2", "walls none 5 2", "no_walls none", "wall_name none 3"):
        order(1, call)
    for wall, tag in ((0, "left"), (1, "left"), (5, "box"), (2, "bounds"), (9, "bounds")):
        order(1, "wall_tag", tag, wall)
    order(2, "walls none", -1, 10)
    order(3, "place Box", 0, 50, 0)
    order(4, "no_walls none")
    order(4, "place Box", 0, -50, 0)
    run = play(4)
    assert run.events("plane") == [(1, "none")] and run.events("name") == [(1, "box.bottom")]
    assert run.events("walls") == [(1, 0), (1, 0), (2, 1), (4, 1)]
    assert [has for _, has in run.events("tag")] == [1, 0, 1, 1, 0]
    assert_allclose(run.position("Box")[1:, 1], (30, 9.5, 50, -50), atol=0.01)


def test_32_bodies_stay_in_shot_through_pans_rolls_zooms_and_cuts(scene):
    scene.render.fps, scene.frame_end = 60, 500
    rng = np.random.default_rng(7)
    cameras = [add_camera(name=f"Camera{n}", shift_x=0.4 * n) for n in range(3)]
    cameras[2].data.type, cameras[2].data.ortho_scale = "ORTHO", 7
    for camera in cameras:
        frames = range(1, 502, 50)
        key(camera, "location", {frame: rng.uniform(-15, 15, 3) for frame in frames})
        key(camera, "rotation_euler", {frame: rng.uniform(-2, 2, 3) for frame in frames})
        key(camera.data, "lens", {frame: rng.uniform(20, 70) for frame in frames})
    for number, frame in enumerate(range(1, 500, 70)):
        cut_to(cameras[number % 3], frame)
    add_walls(scene)
    for number in range(32):
        add_body(f"Body{number}", rng.uniform(-2, 2, 3), ("BOX", "SPHERE")[number % 2], 0.5)
    run = play(10_000, every=7)

    planes = []
    for frame in range(1, 501):
        scene.frame_set(frame)
        planes.append(blender_planes(scene.camera))
    planes = np.array(planes)[run.steps[1:] % 500]
    for number in range(32):
        centers = run.matrix(f"Body{number}")[1:, :, 3]
        assert np.einsum("swk,sk->sw", planes, centers).min() > 0.24


def test_a_cut_does_not_fling_and_no_speed_escapes(scene):
    scene.render.fps = 60
    scene.use_gravity = False
    cut_to(add_camera((0, -6, 0), name="First"), 1)
    second = add_camera((100, 0, 0), (200, 0, 0), name="Second")
    cut_to(second, 10)
    add_walls(scene, restitution=1)
    for number in range(6):
        add_body(f"Body{number}", (0, number, 0), size=0.5, restitution=1)
    order(100, "velocity Body0", 900, 300, -200)
    run = play(200)
    assert max(abs(run.velocity(f"Body{n}")[:100]).max() for n in range(6)) < 0.01
    assert (run.matrix("Body0")[10:, :, 3] @ blender_planes(second).T).min() > 0.24
    assert {event[3] for event in run.events("contact")} >= {-1, 5}


@pytest.mark.parametrize(
    ("settings", "follows"),
    [
        ({}, True),
        ({"wake": False}, False),
        ({"wake_exclude": "^pro"}, False),
        ({"wake_include": "ball"}, False),
        ({"wake_include": "rop"}, True),
        ({"epsilon": 100}, False),
    ],
)
def test_a_moving_wall_wakes_by_the_rules(scene, settings, follows):
    scene.render.fps = 60
    camera = add_camera((0, -6, 0))
    key(camera, "location", {30: (0, -6, 0), 90: (20, -6, 0)})
    add_walls(scene, **settings)
    add_body("Box", (0, 0, 0), tags="prop", asleep=True)
    run = play(120)
    assert run.asleep("Box")[:29].all()
    assert run.position("Box")[-1][0] > 15 if follows else run.asleep("Box").all()


def test_the_walls_follow_the_players_eye_and_do_not_hold_the_player(scene):
    add_floor(100)
    add_camera(lens=20)
    add_walls(scene, use_near=True, near=2)
    add_player()
    add_body("Ball", (0, 4, 0.5), "SPHERE")
    run = play(walk(180))
    assert run.position("Player")[-1][1] > 11.5
    assert (run.position("Ball") - run.position("Player"))[:, 1].min() > 2.45


def test_the_walls_do_not_push_the_body_that_carries_the_camera(scene):
    scene.use_gravity = False
    camera = add_camera((0, 0, 0), (0, 1, 0))
    camera.parent = add_body("Ship", (0, 0, 0), damped=False)
    add_body("Cargo", (0, 6, 0))
    add_walls(scene)
    order(1, "velocity Ship", 3, 0, 0)
    run = play(240)
    assert_allclose(run.position("Ship")[-1], (12, 0, 0), atol=1e-3)
    x, y, _ = run.position("Cargo")[-1] - run.position("Ship")[-1]
    assert abs(x) < y * camera.data.sensor_width / camera.data.lens / 2


def test_a_panning_wall_gives_its_speed_and_a_small_jump_does_not(scene):
    scene.render.fps = 60
    scene.use_gravity = False
    camera = add_camera(type="ORTHO", ortho_scale=4)
    camera.rotation_euler = (0, 0, 0)
    key(camera, "location", {10: (0, 0, 6), 11: (0.3, 0, 6), 40: (0.3, 0, 6), 100: (3.3, 0, 6)})
    add_walls(scene)
    for number in range(2):
        add_body(f"Box{number}", (1.5 * number - 1.5, 0, 0), damped=False)
    run = play(90)
    assert_allclose(run.position("Box0")[39], (-1.2, 0, 0), atol=0.01)
    assert not run.velocity("Box0")[:39].any()
    assert_allclose(run.velocity("Box1")[-1], (3, 0, 0), atol=0.1)
    assert (run.position("Box1") - run.position("Box0"))[:, 0].min() > 0.93


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_the_example_keeps_its_bodies_in_shot_and_on_its_unseen_floor(on):
    scene = examples.build("walls")
    names = [obj.name for obj in scene.objects if obj.name.startswith(("Crate", "Ball"))]
    run = play(1250, every=10, on=on)
    centers = np.array([run.matrix(name)[:, :, 3] for name in names])
    assert len(names) == 12 and centers[..., 2].min() > 0.2
    for row, step in enumerate(run.steps):
        scene.frame_set(1 + step // 2)
        assert (centers[:, row] @ blender_planes(scene.camera).T).min() > 0.38
