"""What gives way when the bodies' budgets run out, and that the game says so."""

from itertools import product
from math import cos, pi, sin

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add_box
from support.physics import add_body, add_floor, add_mesh, order, play

pytestmark = pytest.mark.usefixtures("scene")


def test_a_spawn_with_no_room_is_reported(scene):
    scene.liminal64.spare_objects = 40
    add_body("Pattern", (0, 0, 0)).hide_render = True
    for step in range(1, 18):
        order(step, "spawn Pattern")
    assert play(16).over_budget == set()
    assert play(17).over_budget == {"bodies"}


@pytest.mark.parametrize("sides", [5, 12])
def test_a_ball_rests_in_a_funnel_of_any_number_of_faces(sides):
    rim = [(2 * cos(2 * pi * n / sides), 2 * sin(2 * pi * n / sides), 2) for n in range(sides)]
    add_mesh("Funnel", [*rim, (0, 0, 0)], [(n, (n + 1) % sides, sides) for n in range(sides)])
    height = 0.5 * np.hypot(1, cos(pi / sides)) / cos(pi / sides)
    add_body("Ball", (0, 0, height), "SPHERE")
    run = play(180)
    assert_allclose(run.position("Ball")[-1], (0, 0, height), atol=0.02)
    assert run.over_budget == ({"surfaces"} if sides > 6 else set())


def test_a_full_pool_keeps_the_floor_and_the_large_bodies_whatever_their_names():
    add_floor(200)
    names = ["A", "Z"]
    for x, name in zip((-50, 50), names, strict=True):
        add_body(f"{name}Base", (x, 0, 1), size=2)
        add_body(name, (x, 0, 3), size=2)
    rng = np.random.default_rng(1)
    for number in range(50):  # all in one place, so that each touches every other
        add_body(
            f"Pea{number}", rng.uniform(-0.02, 0.02, 3) + np.array((0, 0, 0.12)), "SPHERE", 0.2
        )
    run = play(30, every=3)
    assert {"contacts", "heap"} <= run.over_budget
    assert_allclose([run.position(name)[:, 2] for name in names], 3, atol=1e-3)
    assert min(run.position(f"Pea{number}")[:, 2].min() for number in range(50)) > 0.05


def test_boxes_that_wait_for_their_turn_stay_above_rough_ground():
    add_floor(100)
    for x, y in product(range(-8, 9), repeat=2):
        add_box("Cobble", (0.5, 0.5, 0.2), location=(0.7 * x, 0.7 * y, 0))
    rng = np.random.default_rng(4)
    names = []
    for x, y in product((-4, -1.4, 1.4, 4), repeat=2):
        names.append(add_body(f"Box{len(names)}", (x, y, 2), rotation=rng.uniform(0, 3, 3)).name)
        order(1, "spin", names[-1], *rng.uniform(-4, 4, 3))
    run = play(600, every=3)
    assert "tumbling" in run.over_budget
    for name in names:
        heights = run.position(name)[:, 2]
        assert heights.min() > 0.35 and heights[-1] > 0.49 and run.asleep(name)[-1], name
