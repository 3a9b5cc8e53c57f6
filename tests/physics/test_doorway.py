"""Triggers and floors on either side of a portal behave as if the two rooms were joined."""

from math import radians

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add_box
from support.physics import (
    EYE,
    FLOOR,
    add_body,
    add_floor,
    add_grid,
    add_pair,
    add_player,
    add_room,
    add_trigger,
    hold,
    order,
    play,
    through,
    walk,
)

pytestmark = pytest.mark.usefixtures("scene")


def add_slider(name, at, shape, size, speed, **settings):
    """A body that goes north at a steady speed, without turning."""
    add_body(name, at, shape, size, friction=0, damped=False, **settings)
    order(1, "velocity", name, 0, speed, 0)


@pytest.mark.parametrize(
    ("scale", "turn", "on"),
    [(1, 90, "sanitized"), (0.5, 200, "sanitized"), (3, -35, "sanitized"), (2, 90, "ares")],
)
def test_a_visitor_is_in_the_triggers_of_the_room_that_each_part_of_it_is_in(scale, turn, on):
    add_floor(200)
    add_box("Wall", (20, 0.1, 4), location=(0, 4.05, 2))
    entry, _ = add_pair(
        ((0, 4, 1.1), (0, 0, 0)), ((40, 0, 1.1 * scale), (0, 0, turn), scale), width=6
    )
    add_trigger("Behind", (8, 2, 3), (0, 5.1, 1.5))
    add_trigger("Before", (8, 1, 3), (0, 3.4, 1.5))
    for name, y in (("Beyond", 4.6), ("BehindExit", 3.4)):  # as they appear through the entry
        volume = add_trigger(name, (8, 1, 3), (0, y, 1.5))
        matrix = through(entry)
        volume.matrix_world = (matrix @ volume.matrix_world).T
    add_player((-2, 2, 0), speed=1)
    add_slider("Ball", (0, 2, 0.25), "SPHERE", 0.5, 1)
    add_slider("Plank", (2, 2, 0.1), "BOX", (0.2, 1.2, 0.2), 1)
    run = play(walk(250), on=on)
    for name, reach in (("Player", 0.3), ("Ball", 0.25), ("Plank", 0.6)):
        places = run.position(name)
        back = (np.linalg.inv(matrix) @ np.c_[places, np.ones(len(places))].T)[1]
        y = np.where(places[:, 0] > 20, back, places[:, 1])
        expected = sorted(
            (np.argmax(y > edge + (-reach if entered else reach)), volume, entered)
            for volume, near in (("Before", 2.9), ("Beyond", 4.1))
            for edge, entered in ((near, 1), (near + 1, 0))
        )
        events = [event for event in run.events("trigger") if event[2] == name]
        assert [(each[1], each[3]) for each in events] == [each[1:] for each in expected]
        assert_allclose([each[0] for each in events], [each[0] for each in expected], atol=1)


@pytest.mark.parametrize("speed", [4, 25, 61, 113])
def test_nothing_fast_is_seen_behind_the_wall(speed):
    add_floor(400)
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((40, 0, 1.1), (0, 0, 90)), width=8)
    add_trigger("Behind", (8, 2, 3), (0, 5.02, 1.5))
    for number in range(8):
        add_slider(f"Ball{number}", (number - 3.5, 1 + number / 4, 0.4), "SPHERE", 0.8, speed)
    run = play(60)
    assert len(run.crossings()) == 8 and not run.events("trigger")


def test_a_trigger_across_the_portal_counts_only_where_the_visitor_is():
    """One slab slopes from over the visitor's head to behind the portal, where its nose seems."""
    add_floor(100)
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((40, 0, 1.1), (0, 0, 90)))
    add_trigger("Slope", (1, 0.02, 3), (0, 4, 0.6), rotation_euler=(radians(45), 0, 0))
    add_trigger("Around", (9, 9, 9), (40, 0, 0))
    add_body("Plank", (0, 3.9, 0.1), size=(0.2, 1.4, 0.2), asleep=True)
    assert [event[1:] for event in play(5).events("trigger")] == [("Around", "Plank", 1)]


def test_the_players_feet_reach_a_trigger_beyond_a_floor_portal():
    add_floor()
    add_pair(((0, 0, 0), FLOOR), ((40, 0, 10), (0, 0, 90)))
    add_trigger("Cellar", (4, 4, 2), (0, 0, -1.1))
    add_trigger("Beyond", (1, 1, 1), (41, 0, 10))
    add_player()
    run = play(32)
    ((step, *event),) = run.events("trigger")
    assert event == ["Beyond", "Player", 1] and not run.crossings()
    assert step == np.argmax(run.position("Player")[:, 2] < -0.5)


GROUNDS = {
    "plane": lambda: add_floor(30, location=(45, 0, 0)),
    "room": lambda: add_room((44, 0, 0), (8, 8, 6)),
    "slab": lambda: add_box("Slab", (30, 30, 0.1), location=(45, 0, -0.05)),
    "grid": lambda: add_grid("Grid", 16, 50, location=(45, 0, 0)),
}


def sunken_exit(ground, depth, scale=1, **settings):
    """An exit that faces +X, with `depth` of its height, at the entry's size, under the ground."""
    add_room((0, 0, 0))
    GROUNDS[ground]()
    leave = ((40, 0, (1.1 - depth) * scale), (0, 0, 90), scale)
    add_pair(((0, 4, 1.1), (0, 0, 0)), leave, **settings)


@pytest.mark.parametrize(
    ("ground", "depth", "scale", "on"),
    [
        ("plane", 0.3, 1, "sanitized"),
        ("plane", 0.3, 1, "ares"),
        ("plane", 1.6, 1, "sanitized"),
        ("room", 0.3, 0.5, "sanitized"),
        ("room", 0.7, 2, "sanitized"),
        ("slab", 0.7, 1, "sanitized"),
        ("grid", 0.3, 1, "sanitized"),
    ],
)
def test_the_floor_at_a_sunken_exit_stops_what_is_lower_than_it(ground, depth, scale, on):
    sunken_exit(ground, depth, scale, width=7)
    kinds = [("SPHERE", 0.5, 3), ("SPHERE", 0.1, 3), ("BOX", 0.2, 3), ("BOX", 0.5, 6)]
    kinds += [("SPHERE", 0.2, 20), ("BOX", 0.2, 200)]
    for number, (shape, size, speed) in enumerate(kinds):
        add_slider(f"Body{number}", (number - 2.5, 2, size / 2), shape, size, speed)
    run = play(90, on=on)
    assert not run.crossings()
    for number, (_, size, _) in enumerate(kinds):
        places = run.position(f"Body{number}")
        assert places[:, 1].max() < 4 and places[:, 2].min() > 0.4 * size
        assert_allclose(places[-1][1:], (4 - size / 2, size / 2), atol=0.05)


def test_what_is_higher_than_that_floor_comes_out_on_it():
    sunken_exit("plane", 0.1, width=4)
    add_body("Rolled", (-1, 2, 0.25), "SPHERE", 0.5)
    add_body("Thrown", (1, 3, 1), size=0.2)
    order(1, "velocity Rolled", 0, 6, 0)
    order(1, "velocity Thrown", 0, 5, 0)
    run = play(120)
    for name, height in (("Rolled", 0.25), ("Thrown", 0.1)):
        assert run.position(name)[-1][0] > 40
        assert_allclose(run.position(name)[-1][2], height, atol=0.01)


@pytest.mark.parametrize(
    ("depth", "on"), [(0.3, "sanitized"), (0.6, "sanitized"), (1.9, "sanitized"), (1.9, "ares")]
)
def test_the_player_steps_up_to_a_sunken_exits_floor_or_is_stopped(depth, on):
    sunken_exit("plane", depth)
    add_player((0, 2, 0))
    run = play(walk(70), on=on)
    assert bool(run.crossings()) == (depth < 0.36)
    assert_allclose(run.position("Player")[-1][2], 0, atol=0.01)
    assert run.eye[:, 2, 3].min() > EYE - 0.31


@pytest.mark.parametrize("ground", [False, True])
def test_only_the_part_of_an_exit_that_is_clear_of_a_wall_and_a_ceiling_lets_things_out(ground):
    """The exit's southern 1.5 m is beyond the room's wall, and its top 1 m over the ceiling."""
    add_room((0, 0, 0), (8, 8, 5))
    add_room((44, 0, 0), (8, 8, 3))
    if ground:
        add_floor(200, location=(0, 0, -0.01))
    add_pair(((0, 4, 2), (0, 0, 0)), ((40, -3, 2), (0, 0, 90)), width=5, height=4)
    add_player((1.4, 2, 0))
    add_slider("InWall", (2.2, 3, 0.1), "SPHERE", 0.2, 4)
    add_slider("OverCeiling", (-2, 3, 3.5), "BOX", 0.3, 10)
    add_slider("Clear", (-1, 3, 0.1), "SPHERE", 0.2, 4)
    run = play(walk(60), hold(25, "C_LEFT"), walk(40))
    assert run.crossings() == [("Clear", "A"), ("Player", "A")]
    assert_allclose(run.position("Player")[60], (1.4, 3.7, 0), atol=0.01)


def test_posts_in_an_exit_bury_only_what_is_inside_them():
    sunken_exit("room", 0, width=4)
    for y in (-1, 0, 1):
        add_box("Post", (0.4, 0.4, 3), location=(40, y, 1.5))
    for name, x in (("Left", -1.6), ("Middle", 0), ("Between", 0.5), ("Post1", 1)):
        add_slider(name, (x, 3, 0.1), "SPHERE", 0.2, 3)
    assert sorted(play(60).crossings()) == [("Between", "A"), ("Left", "A")]


def test_an_exit_that_the_game_sinks_or_uncovers_is_looked_at_afresh():
    sunken_exit("plane", 0)
    add_body("Ball", (0, 3, 0.1), "SPHERE", 0.2, friction=0, damped=False)
    for step, call in (
        (1, "show Floor 1"),
        (100, "place B 40 0 0.6"),
        (200, "place Floor 45 0 -0.5"),
    ):
        order(step, call)
        order(step, "place Ball", 0, 3, 0.1)
        order(step, "velocity Ball", 0, 2, 0)
    run = play(300)
    assert [step // 100 for step, *_ in run.events("cross")] == [0, 2]
    assert run.position("Ball")[:, 2].min() > -0.5
