"""Piles of bodies: what stands in Blender stands, and what falls there falls."""

from itertools import product

import bpy
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add_box
from support.physics import add_body, add_floor, order, passive, play

pytestmark = pytest.mark.usefixtures("scene")


def add_all(places, size=0.5, masses=None, **settings):
    masses = masses or [1] * len(places)
    return [
        add_body(f"Box{number}", place, size=size, mass=mass, **settings).name
        for number, (place, mass) in enumerate(zip(places, masses, strict=True))
    ]


def tower(count, size=0.5, lean=0.0):
    return np.array([(lean * level, 0, level + 0.5) for level in range(count)]) * size


def ends(run, names):
    return np.array([run.position(name)[-1] for name in names])


def in_blender(names, steps):
    """Where Blender's own simulation has the bodies after that many steps."""
    scene = bpy.context.scene
    scene.render.fps = 60
    scene.frame_end = scene.rigidbody_world.point_cache.frame_end = steps + 1
    for frame in range(1, steps + 2):
        scene.frame_set(frame)
    return np.array([scene.objects[name].matrix_world.translation for name in names])


def add_ground():
    return passive(add_box("Ground", (40, 40, 1), location=(0, 0, -0.5)))


def assert_stands(names, places, size, on="sanitized", awake=300):
    """It stands while it is kept awake, and then sleeps."""
    for step in range(1, awake, 20):
        order(step, "wake", names[0])
    run = play(awake + 60, every=30, on=on)
    for name, place in zip(names, places, strict=True):
        assert abs(run.position(name) - place).max() < 0.03 * size, name
        assert run.asleep(name)[-1], name
    return run


@pytest.mark.parametrize(
    ("count", "size", "on"),
    [
        *product([10], [0.5], ["sanitized", "ares"]),
        *product([5], [0.1], ["sanitized", "ares"]),
        (30, 1, "sanitized"),
        (12, 0.03, "sanitized"),
        (8, 6, "sanitized"),
    ],
)
def test_a_tower_stands(count, size, on):
    add_floor(40)
    places = tower(count, size)
    assert_stands(add_all(places, size), places, size, on)


@pytest.mark.parametrize("size", [0.1, 0.5])
@pytest.mark.parametrize("drop", [0, 0.02])
def test_a_tower_that_is_stacked_by_hand_stands(size, drop):
    add_ground()
    rng = np.random.default_rng(3)
    places = tower(10, size) + rng.uniform(-0.12, 0.12, (10, 3)) * (size, size, 0)
    names = add_all(places * (1, 1, 1 + drop), size)
    for name in names:
        bpy.data.objects[name].rotation_euler.z = rng.uniform(-1, 1)
    run = play(300, every=300)
    assert_allclose(ends(run, names), places, atol=0.06 * size)
    assert run.asleep(names[-1])[-1]


SHAPES = {
    "pyramid": (0.3, [(n + row / 2, 0, row) for row in range(7) for n in range(7 - row)]),
    "wall": (
        (0.4, 0.2, 0.15),
        [(n + row % 2 / 2, 0, row) for row in range(10) for n in range(6 - row % 2)],
    ),
    "block": (0.5, list(product(range(4), repeat=3))),
    "books": ((0.3, 0.2, 0.03), [(0, 0, row) for row in range(15)]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_built_of_bricks_stands(shape):
    add_ground()
    size, cells = SHAPES[shape]
    places = np.add(cells, (0, 0, 0.5)) * size
    run = assert_stands(add_all(places, size), places, np.max(size), awake=120)
    assert "contacts" not in run.over_budget


@pytest.mark.parametrize(
    ("masses", "on"),
    [
        *product([[1, 100], [1, 1000]], ["sanitized", "ares"]),
        *product(
            [[1000, 1, 1000], [1, 1, 1, 500], [0.01, 1, 100, 10000], [1, 100] * 4], ["sanitized"]
        ),
    ],
)
def test_a_light_box_bears_a_heavy_one(masses, on):
    add_floor()
    places = tower(len(masses), lean=0.04)
    assert_stands(add_all(places, masses=masses), places, 0.5, on)


@pytest.mark.parametrize("shape", ["BOX", "SPHERE"])
@pytest.mark.parametrize("mass", [100, 1000])
def test_a_heavy_body_that_is_dropped_on_a_light_one_stays_on_top(shape, mass):
    add_ground()
    add_body("Light", (0, 0, 0.25), size=0.5)
    add_body("Heavy", (0.05, 0.03, 3), shape, 0.5, mass=mass)
    run = play(180)
    assert run.position("Heavy")[:, 2].min() > 0.73
    assert_allclose(ends(run, ["Light", "Heavy"]), [(0, 0, 0.25), (0.05, 0.03, 0.75)], atol=0.03)


@pytest.mark.parametrize(("top", "anvil"), [(5, 10), (20, 50), (100, 10), (200, 500)])
def test_light_legs_bear_a_heavy_table(top, anvil):
    add_ground()
    legs = [(x, y, 0.4) for x, y in product((-0.8, 0.8), (-0.4, 0.4))]
    names = add_all(legs, (0.1, 0.1, 0.8))
    names.append(add_body("Top", (0, 0, 0.85), size=(2, 1, 0.1), mass=top).name)
    names.append(add_body("Anvil", (0.5, 0.1, 1.1), size=0.4, mass=anvil).name)
    assert_stands(names, [*legs, (0, 0, 0.85), (0.5, 0.1, 1.1)], 0.5)


def test_a_heavy_box_does_not_push_a_light_one_through_a_wall():
    add_ground()
    add_box("Wall", (1, 4, 4), location=(1, 0, 2))
    add_body("Light", (0.25, 0, 0.25), size=0.5)
    add_body("Heavy", (-2, 0, 0.25), size=0.5, mass=1000)
    order(1, "velocity Heavy", 6, 0, 0)
    run = play(120)
    assert run.position("Heavy")[:, 0].max() < -0.23
    assert_allclose(run.position("Light")[-1], (0.25, 0, 0.25), atol=0.03)


@pytest.mark.parametrize(("lean", "falls"), [(0.14, False), (0.2, True)])
def test_a_leaning_tower_falls_only_if_its_weight_overhangs(lean, falls):
    """The upper five boxes' centre is three leans out, and the lowest one's edge half a box."""
    add_ground()
    names = add_all(tower(6, lean=lean))
    assert (ends(play(240, every=240), names)[-1, 2] < 2) == falls
    assert (in_blender(names, 240)[-1, 2] < 2) == falls


@pytest.mark.parametrize(("left", "right"), [(20, 30), (30, 20), (100, 150), (150, 100)])
def test_a_seesaw_goes_down_on_its_heavier_side(left, right):
    add_ground()
    passive(add_box("Pivot", (0.1, 1, 0.3), location=(0, 0, 0.15)))
    add_body("Plank", (0, 0, 0.35), size=(4, 0.6, 0.1), mass=5, friction=1)
    names = add_all([(-1.6, 0, 0.6), (1.6, 0, 0.6)], 0.4, [left, right], friction=1)
    heights = ends(play(120, every=120), names)[:, 2]
    for name in names:  # heavier ones sink into Blender's plank, and only their ratio matters
        bpy.data.objects[name].rigid_body.mass *= 30 / max(left, right)
    assert_allclose(heights, in_blender(names, 120)[:, 2], atol=0.06)
    assert (heights[0] < heights[1]) == (left > right)


def test_a_heavy_box_and_the_light_one_under_it_slide_as_far_as_friction_lets_them():
    add_ground()
    names = add_all(tower(2) * (1, 1, 0.4), (1, 1, 0.2), [1, 100], friction=1, damped=False)
    for name in names:
        order(10, "velocity", name, 3, 0, 0)
    assert_allclose(ends(play(150, every=150), names)[:, 0], 3**2 / (2 * 0.5 * 9.81), rtol=0.1)


def test_a_ball_knocks_a_sleeping_tower_down():
    add_ground()
    names = add_all(tower(8))
    add_body("Ball", (-3, 0, 1.6), "SPHERE", 0.6, mass=5, asleep=True)
    order(60, "velocity Ball", 10, 0, 0)
    run = play(600, every=60)
    assert run.asleep(names[-1])[1] and all(run.asleep(name)[-1] for name in names)
    assert (ends(run, names)[:, 2] < 1).sum() >= 7
    assert max(run.position(name)[:, 2].max() for name in names) < 3.9


def test_names_make_no_difference():
    add_ground()
    rng = np.random.default_rng(2)
    bodies = [
        add_body(
            f"Junk{n}", (*rng.uniform(-0.3, 0.3, 2), 0.5 + 0.8 * n), ("BOX", "SPHERE")[n % 2], 0.5
        )
        for n in range(10)
    ]
    before = ends(play(200, every=200), [body.name for body in bodies])
    for number, body in enumerate(bodies):
        body.name = f"Body{9 - number}"
    assert (ends(play(200, every=200), [body.name for body in bodies]) == before).all()
