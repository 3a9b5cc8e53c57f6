"""Moving scenery that leaves the player or a body no room."""

from itertools import product
from math import radians

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add, add_box
from support.physics import add_body, add_floor, add_player, add_room, key, play, walk

VICTIMS = ("Player", "Crate", "Ball")
RADIUS = 0.3
"""The player's, and that of the ball and of the sphere within the crate."""


@pytest.fixture(autouse=True)
def a_frame_a_step(scene):
    scene.render.fps, scene.frame_end = 60, 2000


def add_victims(*places):
    add_player(places[0])
    add_body("Crate", np.add(places[1], (0, 0, RADIUS)), size=2 * RADIUS)
    add_body("Ball", np.add(places[2], (0, 0, RADIUS)), "SPHERE", 2 * RADIUS)


def stroke(obj, start, end, speed, stay=20):
    """Key an object there and back, and return the steps that this takes."""
    steps = max(round(60 * np.linalg.norm(np.subtract(end, start)) / speed), 1)
    frames = np.cumsum([10, steps, stay, steps]).tolist()
    key(obj, "location", dict(zip(frames, (start, end, end, start), strict=True)))
    return frames[-1] + 60


def core(run, name):
    """Points on the player's axis, or a body's centre, by step."""
    if name != "Player":
        return run.position(name)[:, None]
    return run.position(name)[:, None] + [(0, 0, z) for z in (0.3, 0.9, 1.5)]


def clearance(run, name, box):
    """How far outside the box, by step, the nearest of those points is."""
    into = np.linalg.inv(run.matrix(box.name))
    local = np.einsum("sij,spj->spi", into[:, :3, :3], core(run, name)) + into[:, None, :3, 3]
    half = np.array(box.bound_box).max(0)
    return np.linalg.norm(np.maximum(abs(local) - half, 0), axis=2).min(1)


def assert_never_inside(run, *boxes):
    for name, box in product(VICTIMS, boxes):
        assert clearance(run, name, box).min() > RADIUS / 4, (name, box.name)


def assert_on_the_floor(run, or_on_each_other=False):
    for name in VICTIMS:
        heights = core(run, name)[:, 0, 2] - RADIUS
        assert heights.min() > -0.1, name
        assert -0.01 < heights[-1] < 0.01 + 2 * RADIUS * or_on_each_other, name


@pytest.mark.parametrize(
    ("speed", "on"), [*product([0.3, 2, 10, 50], ["sanitized"]), (2, "ares"), (50, "ares")]
)
def test_a_press_pushes_aside_what_is_under_it(speed, on):
    add_floor(100)
    press = add_box("Press", (4, 4, 1), rotation_euler=(0, 0, 0.4))
    add_victims((0, 0, 0), (1, 0.5, 0), (-0.5, -1, 0))
    run = play(stroke(press, (0, 0, 3), (0, 0, 0.5), speed), on=on)
    assert_never_inside(run, press)
    assert_on_the_floor(run)
    for name in VICTIMS:
        assert np.linalg.norm(run.velocity(name), axis=1).max() < 3, name
    below_the_eye = np.argmax(run.position("Press")[:, 2] < 1.9)
    assert_allclose(np.linalg.norm(run.position("Player")[below_the_eye]), 2.3, atol=0.15)


def test_the_way_out_is_never_through_a_wall():
    add_room((0.6, 0, 0), (5.2, 4, 5))  # the only gap is 1.2 m wide, on the east
    press = add_box("Press", (4, 4, 1))
    add_victims((-1.5, 0, 0), (-1.5, 1.2, 0), (-1.5, -1.2, 0))
    run = play(stroke(press, (0, 0, 3), (0, 0, 0.5), 2))
    assert_never_inside(run, press)
    assert_on_the_floor(run)
    assert all(2 < run.position(name)[-1][0] < 3.2 for name in VICTIMS)


@pytest.mark.parametrize(
    ("thickness", "speed", "on"),
    [
        (1, 2, "sanitized"),
        (1, 30, "sanitized"),
        (3, 2, "sanitized"),
        (0, 2, "sanitized"),
        (1, 2, "ares"),
    ],
)
def test_with_no_way_out_they_are_left_on_the_floor(thickness, speed, on):
    add_room((0, 0, 0), (4, 4, 6))
    press = add_box("Press", (4, 4, thickness)) if thickness else add_floor(4)
    places = (0, 0, 0), (1, 0.5, 0), (-0.5, -1, 0)
    add_victims(*places)
    run = play(stroke(press, (0, 0, 2.5 + thickness / 2), (0, 0, thickness / 2), speed, 90), on=on)
    assert_on_the_floor(run)
    for name, place in zip(VICTIMS, places, strict=True):
        assert_allclose(run.position(name)[-1][:2], place[:2], atol=0.05)


def test_a_press_that_has_passed_is_solid_again():
    add_room((0, 0, 0), (4, 4, 6))
    press = add_box("Press", (4, 4, 1))
    key(press, "location", {1: (0, 0, 3), 30: (0, 0, 0.5), 60: (0, 0, 2.7)})
    add_player()
    assert_allclose(play(70, "1 A", 60).position("Player")[70:, 2].max(), 0.4, atol=0.01)


@pytest.mark.parametrize("speed", [0.5, 2, 25])
@pytest.mark.parametrize("jaws", [1, 2])
def test_a_sideways_press_pushes_them_out_along_the_wall(speed, jaws):
    add_floor(100)
    ram, wall = add_box("Ram", (1, 4, 3)), add_box("Wall", (1, 6, 3), location=(1.5, 0, 1.5))
    add_victims((0, 0.1, 0), (0.2, 1.2, 0), (0, -1.2, 0))
    if jaws == 2:
        stroke(wall, (3.5, 0, 1.5), (1.5, 0, 1.5), speed)
    run = play(stroke(ram, (-1.5, 0, 1.5), (0.5, 0, 1.5), speed))
    assert_never_inside(run, ram, wall)
    assert_on_the_floor(run, or_on_each_other=True)


@pytest.mark.parametrize("speed", [1, 8])
def test_a_sliding_door_does_not_close_on_what_stands_in_it(speed):
    add_floor(100)
    door, jamb = add_box("Door", (3, 0.2, 3)), add_box("Jamb", (3, 0.4, 3), location=(2.5, 0, 1.5))
    add_victims((0.6, 0, 0), (-0.1, 0, 0), (-0.8, 0.01, 0))
    run = play(stroke(door, (-3, 0, 1.5), (-0.5, 0, 1.5), speed))
    assert_never_inside(run, door, jamb)
    assert_on_the_floor(run)


@pytest.mark.parametrize("steps", [15, 120])
def test_a_door_that_swings_to_a_wall_sweeps_them_out(steps):
    add_floor(100)
    wall = add_box("Wall", (20, 0.2, 3), location=(0, 0.2, 1.5))
    hinge = add("Hinge")
    door = add_box("Door", (3, 0.2, 3), location=(1.5, 0, 1.5), parent=hinge)
    key(hinge, "rotation_euler", {10: (0, 0, radians(-90)), 10 + steps: (0, 0, 0)})
    add_victims((1, -0.5, 0), (1.8, -0.5, 0), (2.5, -0.5, 0))
    run = play(steps + 100)
    assert_never_inside(run, door, wall)
    assert_on_the_floor(run, or_on_each_other=True)


@pytest.mark.parametrize(("speed", "on"), [(0.7, "sanitized"), (6, "sanitized"), (2, "ares")])
def test_a_lift_that_rises_into_the_ceiling_sheds_its_load(speed, on):
    add_room((0, 0, 0), (30, 30, 4))
    lift = add_box("Lift", (3, 3, 0.4))
    add_victims((0, 0, 0.4), (0.9, 0.5, 0.4), (-0.5, -0.9, 0.4))
    run = play(stroke(lift, (0, 0, 0.2), (0, 0, 3.8), speed, 60), on=on)
    assert_never_inside(run, lift)
    assert_on_the_floor(run)
    assert all(core(run, name)[..., 2].max() < 3.8 for name in VICTIMS)


def test_in_a_shaft_the_lift_leaves_them_under_the_ceiling():
    add_room((0, 0, 0), (3, 3, 4))
    lift = add_box("Lift", (3, 3, 0.4))
    key(lift, "location", {10: (0, 0, 0.2), 160: (0, 0, 5)})
    add_victims((0, 0, 0.4), (0.9, 0.5, 0.4), (-0.5, -0.9, 0.4))
    run = play(260)
    assert_on_the_floor(run)
    assert all(core(run, name)[..., 2].max() < 3.8 for name in VICTIMS)


def test_a_press_that_stops_short_leaves_them_alone():
    add_floor()
    press = add_box("Press", (4, 4, 1))
    add_victims((0, 0, 0), (1, 0.5, 0), (-0.5, -1, 0))
    run = play(stroke(press, (0, 0, 4), (0, 0, 2.3), 3))
    for name in VICTIMS:
        assert np.ptp(run.position(name), axis=0).max() < 0.01


@pytest.mark.parametrize("speed", [20, 55])
def test_a_thin_wall_does_not_overtake_them(speed):
    add_floor(2000)
    wall = add_box("Wall", (0.05, 8, 3))
    key(wall, "location", {10: (-1, 0, 1.5), 40: (speed / 2 - 1, 0, 1.5)})
    add_victims((0, 0, 0), (0.3, 1.2, 0), (0.6, -1.2, 0))
    run = play(walk(45, 0))
    for name in VICTIMS:
        assert (run.position(name) - run.position("Wall"))[:, 0].min() > 0, name


def test_a_fast_lift_keeps_a_thin_plank_that_overhangs_its_edge():
    lift = add_box("Lift", (2, 2, 0.3))
    key(lift, "location", {30: (0, 0, -0.15), 60: (0, 0, 2.1), 200: (0, 0, 2.1)})
    add_body("Plank", (0, 0.9, 0.05), size=(0.3, 0.4, 0.1))
    run = play(60)
    assert (run.position("Plank") - run.position("Lift"))[:, 2].min() > 0.18
