"""Bodies, the player and rays through portals."""

from itertools import product
from math import radians

import bpy
import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add, add_box
from support.physics import (
    CEILING,
    EYE,
    FLOOR,
    GRAVITY,
    add_body,
    add_floor,
    add_pair,
    add_player,
    add_room,
    hold,
    key,
    order,
    play,
    through,
    walk,
)

pytestmark = pytest.mark.usefixtures("scene")
also_on_the_console = pytest.mark.parametrize("on", ["sanitized", "ares"])


def two_rooms(scale=1, sunk=0.0, **settings):
    """The first room's north wall leads out of the second's west wall, toward +X."""
    add_room((0, 0, 0))
    add_room((40, 0, 0))
    exit_place = ((36 - sunk, 0, 1.1 * scale), (0, 0, 90), scale)
    return add_pair(((0, 4 + sunk, 1.1), (0, 0, 0)), exit_place, **settings)


@pytest.mark.quick
@pytest.mark.parametrize("shape", ["RECTANGLE", "ELLIPSE"])
@pytest.mark.parametrize("sunk", [0, 0.008, -0.02])
def test_walking_through_a_wall_is_like_walking_through_a_doorway(shape, sunk):
    entry, _ = two_rooms(sunk=sunk, shape=shape)
    add_player((0, 1, 0))
    run = play(walk(100))
    ((step, *_),) = run.events("cross")
    eyes = np.concatenate([run.eye[:step], np.linalg.inv(through(entry)) @ run.eye[step:]])
    assert_allclose(np.diff(eyes[10:, :3, 3], axis=0), np.tile((0, 4 / 60, 0), (90, 1)), atol=1e-3)
    assert_allclose(eyes[:, :3, :3], np.tile(eyes[0, :3, :3], (101, 1, 1)), atol=1e-4)
    assert run.eye[step - 1][1, 3] <= 4 + sunk and run.eye[step][0, 3] >= 36 - sunk


def test_the_rim_blocks_the_player_and_the_wall_beside_it_is_solid():
    two_rooms()
    add_player((0, 3.9, 0))
    run = play(hold(40, "C_RIGHT"), walk(30, -1), hold(20, "C_RIGHT"), walk(60))
    assert not run.crossings()
    assert_allclose(run.position("Player")[-1][1], 3.7, atol=0.01)
    near_plane = run.position("Player")[:, 1] > 3.85
    assert run.position("Player")[near_plane, 0].max() < 0.35


def test_walking_round_a_portal_or_into_its_back_does_nothing():
    add_floor(60)
    add_pair(((0, 2, 1.1), (0, 0, 180)), ((20, 0, 1.1), (0, 0, 0)))
    add_pair(((1, 6, 1.1), (0, 0, 0)), ((20, 9, 1.1), (0, 0, 0)), name="Aside")
    add_player()
    run = play(walk(130))
    assert not run.crossings()
    assert_allclose(run.position("Player")[-1], (0, 8.5, 0), atol=0.1)


@pytest.mark.parametrize(
    ("shape", "speed", "on"),
    [*product(["BOX", "SPHERE"], [3, 300], ["sanitized"]), ("BOX", 300, "ares")],
)
def test_a_body_crosses_once_and_its_velocity_turns(shape, speed, on):
    add_floor(400)
    add_box("Wall", (8, 1, 4), location=(0, 4.5, 2))
    add_box("Wall", (1, 8, 4), location=(35.5, 0, 2))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((36, 0, 1.1), (0, 0, 90)))
    add_body("Body", (0.1, 3, 0.25), shape, 0.5, friction=0, damped=False)
    order(1, "velocity Body", 0, speed, 0)
    run = play(30, on=on)
    assert run.crossings() == [("Body", "A")]
    assert_allclose(run.velocity("Body")[-1], (speed, 0, 0), atol=0.02)
    assert_allclose(run.position("Body")[-1], (35 + speed / 2, -0.1, 0.25), atol=0.02)


@pytest.mark.parametrize("speed", [3, 300])
def test_a_body_too_large_for_the_aperture_stays(speed):
    two_rooms()
    add_body("Box", (0, 2, 0.8), size=1.6, friction=0)
    order(1, "velocity Box", 0, speed, 0)
    run = play(90)
    assert not run.crossings() and run.position("Box")[:, 1].max() < 3.3


def test_a_body_rests_halfway_through():
    two_rooms()
    add_body("Box", (0, 3.9, 0.3), size=0.5)
    run = play(90)
    assert run.asleep("Box")[-1]
    assert_allclose(run.position("Box")[-1], (0, 3.9, 0.25), atol=0.01)


def test_what_stands_before_the_exit_blocks_from_beyond():
    two_rooms()
    add_box("Bars", (0.1, 3, 3), location=(36.15, 0, 1.5))
    add_player((0, 2, 0))
    assert_allclose(play(walk(60)).position("Player")[-1], (0, 3.8, 0), atol=0.01)


@pytest.mark.parametrize(
    ("frames", "traveller", "on"),
    [*product([2, 120], ["Box", "Player"], ["sanitized"]), (2, "Box", "ares")],
)
def test_a_portal_that_sweeps_over_a_resting_body_takes_it_once(scene, frames, traveller, on):
    scene.render.fps = 60
    add_floor(400)
    entry, _ = add_pair(((0, 3, 1.1), (0, 0, 0)), ((30, 0, 1.1), (0, 0, 90)))
    key(entry, "location", {60: (0, 3, 1.1), 60 + frames: (0, -3.3, 1.1)})
    add_player() if traveller == "Player" else add_body("Box", (0, 0, 0.25), size=0.5)
    run = play(200, on=on)
    assert run.crossings() == [(traveller, "A")] and run.position(traveller)[-1][0] > 30


def test_a_portal_that_the_game_puts_elsewhere_sweeps_nothing():
    add_floor(100)
    add_pair(((0, 3, 1.1), (0, 0, 0)), ((30, 0, 1.1), (0, 0, 90)))
    add_body("Box", (0, 0, 0.25), size=0.5)
    order(10, "place A", 0, -6, 1.1)
    assert not play(20).crossings()


def test_the_game_can_relink_a_portal():
    two_rooms()
    add_room((80, 0, 0))
    add_pair(((80, 4, 1.1), (0, 0, 0)), ((80, -4, 1.1), (0, 0, 180)), name="Far")
    add_player((0, 3, 0))
    order(1, "link A FarB")
    assert_allclose(play(walk(60)).position("Player")[-1], (80, -1.17, 0), atol=0.05)


def test_a_one_way_pair_lets_nobody_back():
    two_rooms(direction="ENTRY")
    add_player((0, 3, 0))
    run = play(walk(18), walk(90, -1))
    assert run.crossings() == [("Player", "A")]
    assert_allclose(run.position("Player")[-1], (36.3, 0, 0), atol=0.03)


def test_closing_a_portal_pushes_out_what_is_in_it_and_opening_one_drops_a_sleeper():
    two_rooms(sunk=0.005)
    add_player((0, 3.99, 0))
    add_pair(((2, 0, 0), FLOOR), ((40, 0, 4), CEILING), name="Pit")
    add_body("Box", (2, 0, 0.25), size=0.5)
    order(1, "open PitA", 0)
    order(10, "open A", 0)
    order(60, "open PitA", 1)
    run = play(20, walk(160))
    assert run.asleep("Box")[59] and run.crossings() == [("Box", "PitA")]
    assert_allclose(run.position("Player")[-1], (0, 3.7, 0), atol=0.03)


@pytest.mark.parametrize("traveller", ["Ball", "Player"])
@also_on_the_console
def test_an_endless_fall_has_a_top_speed(traveller, on):
    add_room((0, 0, 0))
    add_pair(((0, 0, 0), FLOOR), ((0, 0, 4), (90, 0, 180)))
    if traveller == "Player":
        add_player((0, 0, 1))
    else:
        add_body("Ball", (0, 0, 2), "SPHERE", 0.5, damped=False)
    run = play(900, on=on)
    origins = run.eye[:, :3, 3] if traveller == "Player" else run.position("Ball")
    assert origins[:, 2].min() >= 0 and origins[:, 2].max() <= 4 and len(run.crossings()) > 100
    assert_allclose(run.velocity(traveller)[-1], (0, 0, -5 * GRAVITY), atol=0.2)


@pytest.mark.parametrize(("width", "on"), [(1.2, "sanitized"), (3, "sanitized"), (3, "ares")])
def test_a_floor_portal_beside_a_wall_portal_loses_nobody(width, on):
    add_room((0, 0, 0))
    add_pair(((0, 2.9, 0), FLOOR), ((0, 4, 1.1), (0, 0, 0)), width=width)
    add_player()
    for number in range(4):
        shape = ("BOX", "SPHERE")[number % 2]
        add_body(f"Body{number}", (0.1, 2 + number / 2, 2.5), shape, 0.4)
    run = play(*[walk(110), walk(110, -1), walk(5, 0, turn=0.2)] * 8, on=on)
    assert {("Player", "A"), ("Body0", "A"), ("Body3", "B")} <= set(run.crossings())
    if len(run.crossings()) <= 8:  # only because the player has veered past a narrow pair
        x, y, _ = run.position("Player")[-900:].T
        assert width < 3 and x[y > 2].min() > width / 2
    for origins in (run.eye[:, :3, 3], *(run.position(f"Body{n}") for n in range(4))):
        assert (abs(origins - (0, 0, 2)) <= (4, 4, 2.001)).all()


def test_the_player_steps_out_of_a_floor_and_the_view_rights_itself():
    add_room((0, 0, 0))
    add_room((40, 0, 0))
    entry, _ = add_pair(((0, 4, 1.1), (0, 0, 0)), ((40, 0, 0), FLOOR))
    add_player((0, 3, 0))
    run = play(walk(110), 60)
    ((step, *_),) = run.events("cross")
    assert_allclose(run.eye[step], through(entry) @ run.eye[step - 1], atol=0.07)
    turns = np.linalg.norm(np.diff(run.eye[step:, :3, 1], axis=0), axis=1)
    assert turns.max() < 0.2
    assert_allclose(run.eye[-1][:3, 1], (0, 0, 1), atol=1e-3)
    assert_allclose(run.position("Player")[-1][2], 0, atol=0.01)
    assert_allclose(run.gravity("Player")[-1], (0, 0, -GRAVITY), atol=1e-3)


def test_with_carried_gravity_the_player_walks_on_the_ceiling():
    add_room((0, 0, 0))
    add_room((40, 0, 0))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((40, 4, 2.9), (0, 180, 0)), carry_gravity=True)
    add_player((0, 3, 0))
    run = play(walk(60), hold(1, "A"), 90, hold(30, "C_RIGHT"))
    assert_allclose(run.gravity("Player")[-1], (0, 0, GRAVITY), atol=1e-3)
    assert_allclose((run.position("Player")[-1][2], run.eye[-1][2, 3]), (4, 4 - EYE), atol=0.01)
    assert_allclose(run.position("Player")[60:, 2].min(), 3, atol=0.01)
    assert_allclose(run.velocity("Player")[-1], 4 * run.eye[-1][:3, 0], atol=1e-3)


def test_shrinking_scales_eye_speed_jump_and_gravity():
    two_rooms(scale=0.25)
    add_player((0, 3, 0))
    run = play(walk(60), hold(1, "A"), 80)
    assert_allclose(np.linalg.norm(run.eye[60][:3, :3], axis=0), 0.25, rtol=1e-4)
    assert_allclose(np.linalg.norm(run.matrix("Player")[60][:3, :3], axis=0), 0.25, rtol=1e-4)
    assert_allclose(run.eye[60][2, 3], EYE / 4, atol=1e-3)
    assert_allclose(run.velocity("Player")[60], (1, 0, 0), atol=1e-3)
    assert_allclose(run.gravity("Player")[60], (0, 0, -GRAVITY / 4), atol=1e-3)
    assert_allclose(run.position("Player")[60:, 2].max(), 0.25, atol=0.005)


@pytest.mark.parametrize(("scale", "limit"), [(0.5, 1 / 16), (2, 16)])
@also_on_the_console
def test_size_stops_at_its_limit(scale, limit, on):
    add_floor(400)
    length = 1 if scale < 1 else 30
    entry, leave = ((0, length, 20), (0, 0, 0)), ((0, 0, 20 * scale), (0, 0, 180), scale)
    add_pair(entry, leave, width=40, height=40)
    add_player((0, length / 2, 0))
    run = play(walk(2400), on=on)
    assert len(run.crossings()) >= 10
    sizes = np.linalg.norm(run.eye[:, :3, 0], axis=1)
    assert_allclose((sizes.min(), sizes.max()), sorted((1, limit)), rtol=1e-4)


@also_on_the_console
def test_a_round_trip_restores_place_size_gravity_and_clock(scene, on):
    scene.liminal64.use_loop = False
    add_room((0, 0, 0))
    add_room((40, 0, 0))
    exit_place = ((43.45, 4, 2), (0, -90, 0), 0.5)
    add_pair(((0, 4, 1.1), (0, 0, 0)), exit_place, carry_gravity=True, time_offset=7)
    add_player((0.1, 2, 0))
    run = play(1, walk(70), 19, walk(70, -1), 20, on=on)
    assert run.crossings() == [("Player", "A"), ("Player", "B")]
    assert_allclose(run.gravity("Player")[90], (GRAVITY / 2, 0, 0), atol=1e-3)
    assert_allclose(run.clock[[90, -1]], (8.5, 3), atol=1e-4)
    assert_allclose(run.matrix("Player")[-1], run.matrix("Player")[0], atol=2e-3)
    assert_allclose(run.gravity("Player")[-1], (0, 0, -GRAVITY), atol=1e-3)


def test_the_player_comes_out_where_a_moving_exit_is_at_the_new_time(scene):
    scene.render.fps = 60
    add_floor(200)
    _, leave = add_pair(((0, 1, 1.1), (0, 0, 0)), ((30, 0, 1.1), (0, 0, 90)), time_offset=2)
    key(leave, "location", {60: (30, 0, 1.1), 100: (30, 20, 1.1)})
    add_player()
    assert_allclose(play(walk(40)).position("Player")[-1], (31.5, 20, 0), atol=0.1)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_load_is_carried_through_forward_or_backward(direction):
    two_rooms(scale=0.5)
    add_player((0, 1.5, 0), rotation_euler=(0, 0, radians(90 - 90 * direction)))
    add_body("Crate", (0, 1.5 + direction, 0.2), size=0.4)
    run = play(5, hold(1, "B"), 30, walk(100, direction), 30)
    assert run.crossings() == [("Crate", "A"), ("Player", "A")][::direction]
    held = run.position("Crate")[-1] - run.position("Player")[-1]
    assert_allclose(held, (0.68 * direction, 0, 0.6), atol=0.05)
    assert_allclose(np.linalg.norm(run.matrix("Crate")[-1][:3, 0]), 0.5, rtol=1e-4)


def test_a_ray_goes_through_a_portal_but_not_beside_it():
    two_rooms(scale=0.5, sunk=0.004)
    add("Target", bpy.data.objects["Room"].data, location=(38.5, 0, 0), scale=(0.125,) * 3)
    for x in (0.2, 1):
        order(1, "ray none", x, 0, 0.5, 0, 1, 0, 20)
    inside, beside = play(1).events("ray")
    assert (inside[1], beside[1]) == ("Target", "Room")
    assert_allclose(inside[2:], (38, -0.1, 0.25, -1, 0, 0, 8.012), atol=2e-3)


@also_on_the_console
def test_respawning_restores_place_size_and_gravity_and_drops_the_load(on):
    add_room((0, 0, 0))
    add_room((40, 0, 0))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((43.45, 4, 2), (0, -90, 0), 0.5), carry_gravity=True)
    add_player((0.1, 2, 0)).scale = (2, 2, 2)
    add_body("Crate", (0, 3, 0.2), size=0.4)
    order(100, "respawn")
    run = play(5, hold(1, "B"), 10, walk(60), hold(23, "C_UP"), 90, on=on)
    assert_allclose(run.gravity("Player")[99], (GRAVITY / 2, 0, 0), atol=1e-3)
    assert_allclose(run.gravity("Player")[100:], [(0, 0, -GRAVITY)] * 90, atol=1e-3)
    assert_allclose(run.matrix("Player")[100:], [run.matrix("Player")[0]] * 90, atol=1e-3)
    assert_allclose(run.eye[100:], [run.eye[0]] * 90, atol=1e-3)
    assert_allclose(run.position("Crate")[-1][0], 43.9, atol=0.01)
