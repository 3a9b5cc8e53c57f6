"""More triangles, bodies, triggers and portals than the physics' buffers hold."""

from itertools import product

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree
from numpy.testing import assert_allclose

from support.build import add_box
from support.physics import (
    add_body,
    add_floor,
    add_grid,
    add_pair,
    add_player,
    add_room,
    add_trigger,
    order,
    play,
    walk,
)

pytestmark = pytest.mark.usefixtures("scene")
also_on_the_console = pytest.mark.parametrize("on", ["sanitized", "ares"])


def add_bust(name, at):
    """A Suzanne that is 1 m tall, and its triangles in the world."""
    bpy.ops.mesh.primitive_monkey_add(size=1, location=at)
    bust = bpy.context.object
    bust.name = name
    points = [bust.matrix_world @ vertex.co for vertex in bust.data.vertices]
    return BVHTree.FromPolygons(points, [face.vertices for face in bust.data.polygons])


@also_on_the_console
def test_the_player_walks_into_a_bust_whatever_its_name(on):
    add_floor()
    add_player()
    bust = add_bust("Bust", (0, 2, 0.9))
    run = play(walk(60), on=on)
    places = run.position("Player")
    assert "dense scenery" in run.over_budget
    assert_allclose(places[:, 2], 0, atol=1e-3)
    gaps = [
        bust.find_nearest(np.add(at, (0, 0, z)))[3] for at in places for z in (0.7, 0.9, 1.1, 1.3)
    ]
    assert 0.29 < min(gaps) < 0.31
    bpy.data.objects["Bust"].name = "Statue"
    assert_allclose(play(walk(60), on=on).position("Player"), places, atol=1e-5)


@also_on_the_console
def test_a_giant_walks_on_a_fine_floor_up_to_a_wall(on):
    add_grid("Floor", 30, 60)
    add_box("Wall", (40, 1, 40), location=(0, 12.5, 20))
    add_player((0, -8, 0), height=16 * 1.8, radius=16 * 0.3, speed=16 * 4)
    run = play(10, walk(30), on=on)
    assert_allclose(run.position("Player")[:, 2], 0, atol=0.01)
    assert_allclose(run.position("Player")[-1], (0, 12 - 4.8, 0), atol=0.01)


def test_the_player_goes_through_a_portal_between_fine_floors():
    for x in (0, 40):
        add_grid("Floor", 4, 80, location=(x, 0, 0))
    add_pair(((0, 0, 1.1), (0, 0, 0)), ((40, 0, 1.1), (0, 0, 90)))
    add_player((0, -1.5, 0))
    run = play(walk(45))
    assert "dense scenery" in run.over_budget and run.position("Player")[-1][0] > 41
    assert_allclose(run.position("Player")[:, 2], 0, atol=1e-3)


@pytest.mark.parametrize(
    ("shape", "turn", "on"),
    [
        ("BOX", 0, "sanitized"),
        ("BOX", 0.3, "sanitized"),
        ("SPHERE", 0, "sanitized"),
        ("BOX", 0, "ares"),
    ],
)
def test_a_body_comes_to_rest_on_a_fine_floor(shape, turn, on):
    add_grid("Floor", 6, 60)
    add_body("Body", (0.03, 0.02, 1.5), shape, 2, rotation=(turn, turn / 2, 0.2))
    run = play(180, on=on)
    assert "dense scenery" in run.over_budget and run.asleep("Body")[-1]
    assert run.position("Body")[:, 2].min() > 0.97
    assert_allclose(run.position("Body")[-1][2], 1, atol=0.015)
    assert_allclose(run.position("Body")[-1][:2], (0.03, 0.02), atol=0.03 + 2 * turn)


@pytest.mark.parametrize(("shape", "name"), [*product(["BOX", "SPHERE"], ["Bust", "Statue"])])
def test_a_body_that_slides_into_a_bust_is_stopped_and_keeps_its_floor(shape, name):
    add_floor()
    add_bust(name, (0, 2, 0.5))
    add_body("Body", (0, 0, 0.6), shape, 1.2, friction=0)
    order(1, "velocity Body", 0, 2, 0)
    places = play(60).position("Body")
    assert places[:, 2].min() > 0.58 and 0.9 < places[:, 1].max() < 1.1


def test_more_moving_bodies_than_caches_all_stay_on_the_floor():
    add_floor(100)
    for number in range(30):
        add_body(f"Ball{number}", (number - 15, 0, 0.25), "SPHERE", 0.5, friction=0, damped=False)
        order(1, f"velocity Ball{number}", 0, 5, 0)
    run = play(60)
    assert run.over_budget == {"moving bodies"}
    for number in range(30):
        assert_allclose(run.position(f"Ball{number}")[-1], (number - 15, 5, 0.25), atol=0.01)


def test_the_player_stands_on_a_crate_however_many_bodies_come_before_it():
    add_floor()
    for number in range(12):
        at = (number % 4 / 5 - 0.3, number // 4 * 0.35 - 0.35, 1.05)
        add_body(f"Bead{number}", np.add(at, (0, 0.02, 0)), size=0.1, asleep=True)
    add_body("Crate", (0, 0, 0.5), asleep=True)
    add_player((0, 0.2, 1))
    assert_allclose(play(60).position("Player")[:, 2], 1, atol=0.02)


def test_a_body_is_in_any_number_of_triggers():
    for number in range(20):
        add_trigger(f"Shell{number}", (1 + number,) * 3, (0, 0, 0))
    add_body("Ball", (0, 0, 0), "SPHERE", 0.5)
    events = play(120).events("trigger")
    assert [event[0] for event in events if event[3]] == [1] * 20
    assert [event[1] for event in events if not event[3]] == [f"Shell{n}" for n in range(20)]


def test_a_trigger_that_takes_a_destroyed_ones_place_is_entered_afresh():
    add_floor()
    add_trigger("Pattern", (1, 1, 1), (5, 0, 0))
    add_player()
    for step in (5, 15):
        order(step, "spawn Pattern")
        order(step, "place spawned", 0, 0, 1)
    order(14, "destroy spawned")
    assert [(event[0], event[3]) for event in play(20).events("trigger")] == [(5, 1), (15, 1)]


def test_a_tray_hears_of_each_of_twenty_balls_once():
    add_floor()
    add_body("Tray", (0, 0, 0.25), size=(6, 5, 0.5), mass=20)
    for number in range(20):
        add_body(f"Ball{number}", (number % 5 - 2, number // 5 - 1.5, 0.8), "SPHERE", 0.5)
    touched = [event[2] for event in play(60).events("contact") if event[1] == "Tray"]
    assert sorted(touched) == sorted(["Floor", *(f"Ball{number}" for number in range(20))])


def test_too_many_new_touches_wait_their_turn():
    add_floor()
    add_player()
    order(1, "velocity Player", 0, 400, 0)
    for number in range(12):
        add_box(f"Tile{number}", (2, 0.5, 0.1), location=(0, 0.5 * number + 0.5, 0))
    assert "touches" in play(1).over_budget


def test_the_players_top_speed_is_reported():
    add_player()
    order(1, "velocity Player", 0, 900, 0)
    run = play(1)
    assert run.over_budget == {"player speed"}
    assert_allclose(run.position("Player")[-1][1], 24 * 0.3, atol=0.01)


def test_a_gap_too_tight_for_the_player_is_reported():
    add_room((0, 0, 0), (0.4, 8, 4))
    add_player()
    run = play(30)
    assert run.over_budget == {"player stuck"} and abs(run.position("Player")[:, 0]).max() < 0.2


@pytest.mark.parametrize("traveller", ["Player", "Ball"])
def test_a_fifth_crossing_in_a_step_waits_for_the_next(traveller):
    add_floor()
    add_pair(((0, 0.5, 1.1), (0, 0, 0)), ((0, -0.5, 1.1), (0, 0, 180)))
    add_player() if traveller == "Player" else add_body("Ball", (0, 0, 1), "SPHERE", 0.2)
    order(1, "velocity", traveller, 0, 400, 0)
    run = play(2)
    assert [event[0] for event in run.events("cross")] == [1] * 4 + [2] * 4
    assert run.over_budget == {"crossings"} and abs(run.position(traveller)[:, 1]).max() <= 0.5


@pytest.mark.parametrize(("length", "reported"), [(8, set()), (100, {"ray portals"})])
def test_a_ray_that_runs_out_of_portals_is_reported(length, reported):
    add_pair(((0, 0.5, 1.1), (0, 0, 0)), ((0, -0.5, 1.1), (0, 0, 180)))
    order(1, "ray none", 0, 0, 1, 0, 1, 0, length)
    run = play(1)
    assert run.events("ray") == [(1, "none")] and run.over_budget == reported
