"""Spheres and boxes against the laws of motion, and against Blender's own simulation."""

from math import cos, radians, sin, tan

import bpy
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add, add_box
from support.physics import GRAVITY, add_body, add_floor, add_mesh, key, order, passive, play

pytestmark = pytest.mark.usefixtures("scene")


@pytest.mark.quick
def test_a_fall_and_a_slide_agree_with_blender(scene):
    scene.render.fps = 60
    scene.gravity = (1, 0, -6)
    passive(add_box("Ramp", (30, 30, 1), location=(0, 0, -0.5)), friction=0.2)
    add_body("Faller", (0, 40, 0), linear_damping=0.3)
    add_body("Slider", (0, 0, 0.5), friction=0.4, collision_margin=0, use_margin=True)
    run = play(120)
    for frame in range(1, 122):
        scene.frame_set(frame)
    for name in ("Faller", "Slider"):
        expected = scene.objects[name].matrix_world.translation
        assert_allclose(run.position(name)[-1], expected, rtol=0.02, atol=0.03)
    assert run.position("Slider")[-1][0] > 0.9


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
@pytest.mark.parametrize("size", [0.05, 1, 8])
def test_a_thrown_body_tumbles_comes_to_rest_and_sleeps(shape, size):
    add_floor(400)
    add_body("Body", (0, 0, 2 * size), shape, size, rotation=(0.5, 0.7, 0.2))
    order(1, "velocity Body", size**0.5, 0, 0)
    run = play(1200)
    assert run.asleep("Body")[-1]
    assert_allclose(run.position("Body")[-1][2], size / 2, rtol=0.02)
    assert run.position("Body")[:, 2].min() > 0.42 * size
    if shape == "BOX":
        assert abs(run.matrix("Body")[-1][2, :3]).max() > 0.999


def test_a_sphere_rolls_down_a_slope_without_slipping():
    add_floor(60, rotation_euler=(0, radians(20), 0))
    add_body("Ball", np.array([sin(radians(20)), 0, cos(radians(20))]) / 2, "SPHERE", damped=False)
    run = play(120)
    speed = np.linalg.norm(run.velocity("Ball")[-1])
    pull = sin(radians(20)) - 0.02 * cos(radians(20))  # less the resistance to rolling
    assert_allclose(speed, 5 / 7 * GRAVITY * pull * 2, rtol=0.01)
    assert_allclose(run.spin("Ball")[-1], (0, speed / 0.5, 0), rtol=0.02, atol=0.02)


@pytest.mark.parametrize("degrees", [22, 32])
def test_friction_holds_a_box_up_to_its_angle(degrees):
    angle = radians(degrees)
    add_floor(60, rotation_euler=(0, angle, 0))
    add_body("Box", (sin(angle) / 2, 0, cos(angle) / 2), rotation=(0, angle, 0), damped=False)
    speed = np.linalg.norm(play(60).velocity("Box")[-1])
    assert_allclose(speed, GRAVITY * cos(angle) * max(tan(angle) - 0.5, 0), atol=0.03)


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
def test_bounciness_is_the_product_of_both(shape):
    passive(add_floor(), restitution=0.875)
    add_body("Body", (0, 0, 3.5), shape, restitution=0.8, damped=False)
    heights = play(110).position("Body")[:, 2] - 0.5
    assert_allclose(heights[55:].max(), 3 * 0.7**2, rtol=0.04)


def test_a_collision_keeps_momentum(scene):
    scene.use_gravity = False
    add_body("Light", (0, 0, 0), "SPHERE", restitution=1, damped=False)
    add_body("Heavy", (3, 0, 0), mass=3, restitution=1, damped=False, asleep=True)
    order(1, "impulse Light", 4, 0, 0, 0, 0, 0)
    run = play(60)
    assert_allclose(run.velocity("Light")[-1], (-2, 0, 0), atol=0.01)
    assert_allclose(run.velocity("Heavy")[-1], (2, 0, 0), atol=0.01)


def test_an_impulse_off_centre_spins_a_box_by_its_inertia(scene):
    scene.use_gravity = False
    add_body("Box", (0, 0, 0), size=(2, 1, 1), mass=3, damped=False)
    order(1, "impulse Box", 0, 1, 0, 1, 0, 0)
    run = play(60)
    assert_allclose(run.spin("Box")[-1], (0, 0, 1 / (3 * 5 / 12)), atol=1e-4)
    assert_allclose(run.matrix("Box")[-1][:2, 0], (cos(0.8), sin(0.8)), atol=1e-3)


def test_a_stack_stands_sleeps_and_falls_when_its_base_goes():
    add_floor()
    for level in range(5):
        add_body(f"Box{level}", (0.03 * level, 0, 0.5 + 1.01 * level), rotation=(0, 0, level / 5))
    order(300, "destroy Box0")
    run = play(600)
    assert run.asleep("Box4")[299] and run.asleep("Box4")[-1]
    assert_allclose(run.position("Box4")[299], (0.12, 0, 4.5), atol=0.005)
    assert_allclose(run.position("Box4")[-1][2], 3.5, atol=0.005)


def test_a_pyramid_stands_and_a_heap_falls_asleep():
    add_floor(40)
    add_box("Bin", (2.5, 2.5, 20), location=(10, 0, 9.9))
    places = [(1.05 * (n + row / 2), 0, row + 0.5) for row in range(5) for n in range(5 - row)]
    rng = np.random.default_rng(6)
    for number, place in enumerate(places):
        add_body(f"Brick{number}", place)
        at = (rng.uniform(9.5, 10.5), rng.uniform(-0.5, 0.5), 1 + 1.2 * number)
        add_body(f"Junk{number}", at, ("BOX", "SPHERE")[number % 2], 0.8, rng.uniform(0, 3, 3))
    run = play(1200, every=300)
    for number, place in enumerate(places):
        assert run.asleep(f"Brick{number}")[1] and run.asleep(f"Junk{number}")[-1]
        assert_allclose(run.position(f"Brick{number}")[-1], place, atol=0.005)


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
def test_a_body_does_not_catch_on_the_seams_of_a_tiled_floor(shape):
    for x in range(12):
        for y in (-0.5, 0.5):
            add_box("Tile", location=(x, y, -0.5))
    add_body("Body", (0, 0.1, 0.3), shape, 0.6, rotation=(0, 0, 0.3), friction=0, damped=False)
    order(5, "velocity Body", 5, 0, 0)
    run = play(120)
    assert_allclose(run.velocity("Body")[5:], np.tile((5, 0, 0), (116, 1)), atol=0.03)
    assert_allclose(run.position("Body")[:, 2], 0.3, atol=0.005)


@pytest.mark.parametrize("overhang", [-0.2, 0.2])
def test_a_box_tips_off_a_ledge_only_if_its_centre_is_over(overhang):
    add_box("Ledge", (4, 4, 4), location=(-2, 0, -2))
    add_body("Box", (overhang, 0, 0.5))
    assert (play(180).position("Box")[-1][2] < -1) == (overhang > 0)


def test_a_box_rests_on_a_spike_between_its_corners():
    base = [(-0.2, -0.2, 0), (0.2, -0.2, 0), (0, 0.2, 0), (0, 0, 1)]
    for x, y in ((-1, -1), (1, -1), (0, 1)):
        add_mesh("Spike", base, [(0, 1, 3), (1, 2, 3), (2, 0, 3)], location=(x, y, 0))
    add_body("Slab", (0, 0, 1.5), size=(4, 4, 0.4))
    run = play(180)
    assert run.asleep("Slab")[-1]
    assert_allclose(run.position("Slab")[-1], (0, 0, 1.2), atol=0.005)


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
def test_fast_bodies_stay_in_a_room_of_single_faces(shape):
    add_box("Room", (6, 6, 6))
    rng = np.random.default_rng(1)
    for number in range(6):
        add_body(f"Body{number}", (number * 0.6 - 2, 0, 0), shape, 0.2, restitution=0.9)
        for step in (1, 60, 120):
            order(step, f"velocity Body{number}", *rng.normal(0, 300, 3))
    run = play(180)
    for number in range(6):
        assert abs(run.position(f"Body{number}")).max() < 3


def test_moving_scenery_wakes_lifts_and_carries_a_body(scene):
    scene.render.fps = 60
    platform = passive(add_box("Platform", (4, 4, 1)), kinematic=True, friction=1)
    key(platform, "location", {1: (0, 0, -0.5), 61: (0, 0, -0.5), 241: (3, 0, 1)})
    add_body("Box", (0, 0, 0.5))
    run = play(200)
    assert run.asleep("Box")[55]
    assert_allclose(run.position("Box")[-1] - run.position("Platform")[-1], (0, 0, 1), atol=0.06)


def test_each_body_has_its_own_gravity():
    add_box("Room", (6, 6, 6))
    add_body("Up", (1, 0, 0))
    add_body("Down", (-1, 0, 0))
    order(1, "gravity Up", 0, 0, 5)
    run = play(150)
    assert_allclose([run.position(name)[-1][2] for name in ("Up", "Down")], (2.5, -2.5), atol=0.02)


def test_sleepers_wake_by_tag_or_by_call():
    for x, name in enumerate(("Tagged", "Called", "Left")):
        add_body(name, (3 * x, 0, 0), asleep=True, tags="prop" if x == 0 else "")
    order(10, "wake_tagged prop")
    order(20, "wake Called")
    run = play(30)
    assert run.events("tagged") == [(10, 1)]
    assert [run.asleep(name).sum() for name in ("Tagged", "Called", "Left")] == [10, 20, 31]


def test_a_hidden_body_is_a_pattern_to_spawn():
    add_floor()
    add_body("Pattern", (0, 0, 5)).hide_render = True
    for step in range(1, 19):
        order(step, "spawn Pattern")
        order(step, "show spawned", 1)
        order(step, "place spawned", step - 9, 1.5 * (step % 2), 2)
    run = play(150)
    assert [name for _, name in run.events("spawned")] == ["Pattern"] * 16 + ["none"] * 2
    assert_allclose(sorted(at[2] for at in run.copies("Pattern")), [0.5] * 16 + [5], atol=0.02)


def test_a_child_follows_its_body_and_is_not_in_its_way():
    add_floor()
    body = add_body("Body", (0, 0, 2))
    add_box("Lid", (1.2, 1.2, 0.2), parent=body, location=(0, 0, 0.4))
    add("Tip", parent=body, location=(0, 0, 1))
    assert_allclose(play(120).position("Tip")[-1], (0, 0, 1.5), atol=0.02)


def test_a_body_keeps_its_origin_scale_and_mirror():
    add_floor()
    body = add_body("Crate", (0, 0, 1), "CONVEX_HULL")
    for vertex in body.data.vertices:
        vertex.co.z += 0.5
    body.scale = (-1, 2, 0.5)
    bpy.context.view_layer.update()
    matrix = play(120).matrix("Crate")[-1]
    assert_allclose(matrix, np.diag((-1, 2, 0.5, 1)), atol=0.02)


def test_the_game_hears_once_of_each_touch():
    add_floor()
    add_body("Box", (0, 0, 2.5), damped=False)
    add_body("Egg", (0, 0, 9), "SPHERE", tags="fragile")
    order(150, "velocity Box", 0, 0, 3)
    events = play(240).events("contact")
    assert sorted(event[1:4] for event in events) == [
        ("Box", "Floor", -1),
        ("Box", "Floor", -1),
        ("Box", "none", -1),  # the egg has heard first, and is no more
        ("Egg", "Box", -1),
    ]
    assert_allclose(events[0][4:], (1, (2 * GRAVITY * 2) ** 0.5), rtol=0.03)


def test_triggers_report_what_enters_and_leaves():
    volumes = (
        add_box("Sheet", (1, 4, 4), location=(0, 0, -3), rotation_euler=(0, radians(90), 0)),
        add("Coin", location=(0, 0, -8), empty_display_size=0.5),
        add("Aside", location=(2, 0, -8)),
    )
    for volume in volumes:
        volume.liminal64.physics.collision = "TRIGGER"
        volume.hide_render = True
    volumes[1].liminal64.tags = "fragile"
    add_body("Ball", (0, 0, 0), "SPHERE")
    run = play(120)
    events = run.events("trigger")
    assert [event[1:] for event in events] == [
        ("Sheet", "Ball", 1),
        ("Sheet", "Ball", 0),
        ("Coin", "Ball", 1),
    ]
    heights = [run.position("Ball")[event[0]][2] for event in events]
    assert_allclose(heights, (-2, -4, -7), atol=0.2)
