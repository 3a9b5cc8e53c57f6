"""What the player's journey in time does to the bodies."""

import numpy as np
import pytest

from support.physics import add_body, add_floor, add_pair, add_player, hold, order, play, walk

BACK = 60
"""Steps that the portal goes back by."""


@pytest.fixture
def door(scene):
    add_floor(200)
    add_player()
    scene.liminal64.history, scene.liminal64.use_loop = 5, False
    add_pair(((0, 5, 1.1), (0, 0, 0)), ((-30, 0, 1.1), (0, 0, 0)), time_offset=-BACK / 60)


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_a_body_goes_back_to_where_it_was_and_does_the_same_again(door, on):
    add_body("Box", (10, 0, 50), damped=False)
    order(1, "gravity", "Box", 3, 0, -4)
    order(1, "spin", "Box", 0, 0, 2)
    order(70, "gravity", "Box", 0, 5, 0)
    order(70, "spin", "Box", 0, 0, 0)
    run = play(walk(120), on=on)
    now = int(np.argmin(np.diff(run.clock))) + 1
    then = now - BACK
    assert then < 55 and now > 70
    assert run.clock[now] == pytest.approx(run.clock[then], abs=1e-4)
    assert run.gravity("Box")[now] == pytest.approx((3, 0, -4), abs=1e-3)
    assert run.spin("Box")[now] == pytest.approx((0, 0, 2), abs=0.01)
    # Samples are four steps apart, so a recalled velocity may be two steps of gravity out.
    assert run.velocity("Box")[now] == pytest.approx(run.velocity("Box")[then], abs=2 * 4 / 60)
    assert run.matrix("Box")[now] == pytest.approx(run.matrix("Box")[then], abs=0.005)
    assert run.matrix("Box")[now + 10] == pytest.approx(run.matrix("Box")[then + 10], abs=0.03)


def test_what_the_player_carries_comes_along(door):
    add_body("Crate", (0, 1, 0.2), size=0.4)
    run = play(hold(1, "b"), walk(150))
    assert np.diff(run.clock).min() == pytest.approx(-(BACK - 1) / 60, abs=1e-4)
    apart = run.position("Crate")[-1] - run.position("Player")[-1]
    assert run.position("Player")[-1, 0] == pytest.approx(-30, abs=0.01)
    assert np.linalg.norm(apart[:2]) < 1.6 and apart[2] > 0.7


def test_a_body_that_crosses_by_itself_changes_no_time(door):
    add_body("Ball", (0, 4, 1.1), "SPHERE", size=0.3)
    order(1, "velocity", "Ball", 0, 10, 0)
    run = play(30)
    assert run.position("Ball")[-1, 0] == pytest.approx(-30, abs=0.01)
    assert np.diff(run.clock) == pytest.approx(1 / 60, abs=1e-5)
