"""The player on the pad."""

from math import cos, radians, sin, tan

import bpy
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add_box
from support.physics import EYE, add_body, add_floor, add_player, hold, key, order, play, walk

pytestmark = pytest.mark.usefixtures("scene")


@pytest.mark.quick
def test_the_operator_adds_one_player_at_the_cursor(scene):
    add_floor()
    scene.cursor.location = (1, 2, 0)
    assert bpy.ops.liminal64.player_add() == {"FINISHED"}
    assert not bpy.ops.liminal64.player_add.poll()
    eye = play(10).eye[-1]
    assert_allclose(eye[:3], [(1, 0, 0, 1), (0, 0, -1, 2), (0, 1, 0, EYE)], atol=1e-4)


def test_the_controls():
    add_floor(60)
    add_player(rotation_euler=(0, 0, radians(-90)), speed=3)
    run = play(walk(60), hold(60, "C_LEFT"), walk(30, 0, turn=1), hold(20, "C_UP"))
    assert_allclose(run.velocity("Player")[60], (3, 0, 0), atol=1e-3)
    assert_allclose(run.velocity("Player")[120], (0, 3, 0), atol=1e-3)
    assert_allclose(run.velocity("Player")[-1], 0, atol=1e-3)
    assert_allclose(-run.eye[150][:3, 2], (cos(1.25), -sin(1.25), 0), atol=1e-3)
    assert_allclose(-run.eye[-1][2, 2], sin(0.5), atol=1e-3)
    assert_allclose(run.position("Player")[:, 2], 0, atol=1e-4)


def test_a_jump_reaches_its_height_and_only_from_the_ground():
    add_floor()
    add_player(jump=1.5)
    heights = play(5, hold(1, "A"), 20, hold(1, "A"), 80).position("Player")[:, 2]
    assert_allclose((heights.max(), heights.min(), heights[-1]), (1.5, 0, 0), atol=0.01)


def test_a_ceiling_ends_a_jump():
    add_box("Room", (6, 6, 2.2), location=(0, 0, 1.1))
    add_player()
    heights = play(5, hold(1, "A"), 40).position("Player")[:, 2]
    assert_allclose((heights.max(), heights[-1]), (0.4, 0), atol=0.01)


def test_it_slides_along_a_wall_of_blocks_into_a_corner():
    add_floor(40)
    for y in range(-1, 8):
        add_box("Block", (1, 1, 3), location=(1.5, y, 1.5))
    add_box("End", (9, 1, 3), location=(0, 7.5, 1.5))
    add_player(rotation_euler=(0, 0, radians(-30)))
    run = play(walk(200))
    assert run.velocity("Player")[40:100, 1].min() > 2.5
    assert_allclose(run.position("Player")[-20:], np.tile((0.7, 6.7, 0), (20, 1)), atol=0.005)


@pytest.mark.parametrize(("height", "climbs"), [(0.35, True), (0.5, False)])
def test_it_steps_up_a_fifth_of_its_height(height, climbs):
    add_floor()
    add_box("Step", (4, 8, height), location=(0, 5, height / 2))
    add_player()
    assert_allclose(play(walk(90)).position("Player")[-1][2], height * climbs, atol=0.01)


def test_it_goes_smoothly_up_and_down_stairs():
    add_floor(40)
    for step in range(10):
        add_box("Stair", (3, 8 - 0.6 * step, 0.2), location=(0, 5, 0.1 + 0.2 * step))
    add_player()
    run = play(walk(180))
    heights = run.eye[:, 2, 3] - EYE
    assert_allclose((heights.max(), heights[-1]), (2, 0), atol=0.01)
    assert abs(np.diff(heights)).max() < 0.11 and run.position("Player")[-1][1] > 11.5


@pytest.mark.parametrize(("degrees", "climbs"), [(40, True), (52, False), (75, False)])
def test_it_climbs_only_gentle_slopes(degrees, climbs):
    add_floor()
    add_floor(30, location=(0, 1, 0), rotation_euler=(radians(degrees), 0, 0))
    add_player()
    positions = play(walk(90), 30).position("Player")
    if climbs:
        assert_allclose(positions[-1][2], (positions[-1][1] - 1) * tan(radians(degrees)), atol=0.01)
        assert positions[-1][2] > 3.5 and (positions[-1] == positions[-10]).all()
    else:
        assert positions[:, 2].max() < 0.3


def test_it_can_jump_out_of_a_steep_cleft():
    for side in (-1, 1):
        add_floor(6, rotation_euler=(0, radians(60 * side), 0))
    add_player((0.5, 0, 2))
    heights = play(120, hold(1, "A"), 25).position("Player")[:, 2]
    assert heights[120] > -0.5 and heights[-1] > heights[120] + 0.5


def test_it_rides_a_platform_that_moves_rises_and_turns(scene):
    scene.render.fps = 60
    platform = add_box("Platform", (4, 4, 1))
    key(platform, "location", {1: (0, 0, -0.5), 10: (0, 0, -0.5), 100: (6, 0, 3), 200: (6, 4, -6)})
    key(platform, "rotation_euler", {10: (0, 0, 0), 200: (0, 0, 3)})
    add_player((1, 0.5, 0))
    run = play(220)
    relative = np.linalg.inv(run.matrix("Platform")) @ run.matrix("Player")
    assert_allclose(relative, np.tile(relative[0], (221, 1, 1)), atol=0.02)


@pytest.mark.parametrize(("mass", "moves"), [(2, True), (500, False)])
def test_it_pushes_what_is_not_too_heavy(mass, moves):
    add_floor(40)
    add_body("Crate", (0, 2, 0.5), mass=mass, asleep=True)
    add_player()
    run = play(walk(90))
    assert (run.position("Crate")[-1][1] > 4) if moves else (run.position("Crate")[-1][1] < 2.02)
    assert (run.position("Crate") - run.position("Player"))[:, 1].min() > 0.75


def test_it_stands_on_a_body():
    add_floor()
    add_body("Crate", (0, 0, 0.5))
    add_player((0.2, 0, 2))
    run = play(120)
    assert_allclose(run.position("Player")[-1], (0.2, 0, 1), atol=0.02)
    assert run.asleep("Crate")[-1]


@pytest.mark.parametrize(("mass", "lifted"), [(5, True), (50, False)])
def test_it_picks_up_carries_and_drops(mass, lifted):
    add_floor(40)
    add_body("Crate", (0.2, 1.2, 0.2), size=0.4, mass=mass)
    add_player()
    run = play(40, hold(1, "B"), 19, walk(60, -1), 30, hold(1, "Z"), 90)
    held = run.position("Crate")[150] - run.position("Player")[150]
    assert (np.linalg.norm(held - (0, 1.35, 1.2)) < 0.1) == lifted
    assert_allclose(run.position("Crate")[-1][2], 0.2, atol=0.01)


def test_it_cannot_pick_up_through_a_wall():
    add_floor()
    add_box("Wall", (4, 0.1, 3), location=(0, 0.7, 1.5))
    add_body("Crate", (0, 1.2, 0.2), size=0.4)
    add_player()
    assert play(5, hold(1, "B"), 40).position("Crate")[:, 2].max() < 0.21


def test_it_starts_again_after_falling_out_of_the_world():
    add_floor(4)
    add_player((1, 0, 0))
    positions = play(walk(60), 180).position("Player")
    assert -25 < positions[:, 2].min() < -15
    assert_allclose(positions[-1], (1, 0, 0), atol=0.01)


def test_game_code_can_throw_turn_and_teleport_it():
    add_box("Room", (10, 10, 10), location=(0, 0, 5))
    add_player()
    order(5, "velocity Player", 0, 400, 20)
    order(90, "place Player", 1, 1, 3)
    order(90, "gravity Player", 9, 0, 0)
    run = play(240)
    assert 4.6 < run.position("Player")[:90, 1].max() < 4.71
    assert_allclose(run.position("Player")[-1][0], 5, atol=0.01)
    assert_allclose(run.eye[-1][:3, 1], (-1, 0, 0), atol=1e-3)
