"""A player that presses buttons at random in a closed level full of portals."""

import random
from collections import Counter

import numpy as np

from support.build import add_box
from support.physics import (
    CEILING,
    FLOOR,
    GRAVITY,
    add_body,
    add_pair,
    add_player,
    add_room,
    order,
    play,
    walk,
)

CENTERS = np.array([(0, 0, 2), (40, 0, 2)])
HALF = np.array((3, 3, 2))
BODIES = ("Crate", "Ball", "Plank")
WHIM = 25
"""Steps for which the pad stays as it is."""


def build_level():
    for x in (0, 40):
        add_room((x, 0, 0), 2 * HALF)
    add_box("Step", (1, 1, 0.3), location=(-2.5, -2.5, 0.15))
    add_box("Ramp", (1, 2, 0.2), location=(42.5, -2, 0.3), rotation_euler=(-0.4, 0, 0))
    door, hole = {"width": 3.8, "height": 3.8}, {"width": 2, "height": 2}
    add_pair(((0, 3, 1.9), (0, 0, 0)), ((37, 0, 1.9), (0, 0, 90)), "Time", time_offset=-2, **door)
    add_pair(((3, 0, 1.9), (0, 0, -90)), ((40, -3, 1.71), (0, 0, 180), 0.9), "Size", **door)
    add_pair(((1, -1, 0), FLOOR), ((41, 1, 4), CEILING), "Pit", shape="ELLIPSE", **hole)
    add_pair(((39, -1, 0), FLOOR), ((-3, 0, 1), (0, 0, 90)), "Well", **hole)
    turned = ((1.1, -3, 2), (0, 90, 180))
    add_pair(((40, 3, 1.9), (0, 0, 0)), turned, "Turn", carry_gravity=True, **door)
    add_player((-1, 0, 0))
    add_body("Crate", (1, 2, 1), size=0.5)
    add_body("Ball", (-1, 2, 1), "SPHERE", 0.6, restitution=0.5)
    add_body("Plank", (41, 0, 1), size=(1.2, 0.3, 0.1))


def wander(seed, steps, **options):
    # On a wall it is out of reach of most portals, so it is brought down now and then.
    for step in range(1000, steps, 1000):
        order(step, "gravity Player", 0, 0, -GRAVITY)
    rng = random.Random(seed)
    buttons = ("", "", "A", "A", "B", "C_LEFT", "C_RIGHT", "C_UP", "C_DOWN")
    script = [
        f"{walk(WHIM, rng.choice((1, 1, 1, -1)), rng.choice((0, rng.uniform(-1, 1))))} {button}"
        for button in rng.choices(buttons, k=steps // WHIM)
    ]
    return play(*script, every=WHIM, **options)


def assert_in_the_level(points):
    outside = (abs(points[:, None] - CENTERS) - HALF).max(2).min(1)
    assert outside.max() < 1e-3, f"at {points[outside.argmax()]} in state {outside.argmax()}"


def assert_sound(run):
    assert np.isfinite(run.eye).all()
    eyes, sizes = run.eye[:, :3, 3], np.linalg.norm(run.eye[:, :3, 0], axis=1)
    assert_in_the_level(eyes)
    for name in BODIES:
        assert_in_the_level(run.position(name))
    for start in range(0, len(eyes) - 20, 20):  # it gets somewhere in every 500 steps
        assert np.ptp(eyes[start : start + 20], axis=0).max() > sizes[start : start + 20].min() / 2


def test_100000_steps_never_leave_the_level_or_stick(scene):
    build_level()
    run = wander(1, 100_000)
    assert_sound(run)
    uses = Counter(portal[:-1] for _, who, portal in run.events("cross") if who == "Player")
    assert min(uses[name] for name in ("Time", "Size", "Pit", "Well", "Turn")) >= 5


def test_a_shorter_walk_raises_no_exception_on_the_console(scene):
    build_level()
    run = wander(2, 4000, on="ares")
    assert_sound(run)
    assert len(run.events("cross")) > 10
