"""A player that presses buttons at random, among bodies, portals, presses and triggers."""

import os
import random
from collections import Counter

import numpy as np
import pytest
import random_level as level

from support.physics import GRAVITY, order, play, walk

pytestmark = pytest.mark.usefixtures("scene")

TRAVELLERS = ("Player", *level.BODIES)
WHIM = 25
"""Steps for which the pad stays as it is."""


def wander(seed, steps, **options):
    level.build_level()
    rng = random.Random(seed)
    buttons = ("", "", "A", "A", "B", "C_LEFT", "C_RIGHT", "C_UP", "C_DOWN")
    script = [
        f"{walk(WHIM, rng.choice((1, 1, 1, -1)), rng.choice((0, rng.uniform(-1, 1))))} {button}"
        for button in rng.choices(buttons, k=steps // WHIM)
    ]
    # On a wall it is out of reach of most portals, so it is brought down now and then.
    for step in range(1000, steps, 1000):
        order(step, "gravity Player", 0, 0, -GRAVITY)
    for step in range(500, steps, 500):
        for name in level.BODIES:
            order(step, "velocity", name, *(round(rng.gauss(0, 6), 1) for _ in range(3)))
    return play(*script, every=WHIM, **options)


def assert_never(run, wrong, what):
    assert not wrong.any(), f"{what} after steps {run.steps[wrong][:8]}, of {wrong.sum()}"


def assert_in_the_open(run, name):
    origins = level.frames_of(run, name)[:, None, :3, 3]
    outside = (abs(origins - level.CENTERS) - level.HALF).max(2).min(1)
    assert_never(run, ~(outside < 1e-3), f"{name} is out of the level")
    for solid in level.SOLIDS:
        assert_never(run, level.depth_in(run, solid, origins) > 1e-3, f"{name} is in {solid}")


def assert_triggers_agree(run, name):
    frames = level.frames_of(run, name)
    points, unsure = level.where_it_is(frames, level.points_of(name))
    sizes = np.linalg.norm(frames[:, :3, 0], axis=1)
    events = [event for event in run.events("trigger") if event[2] == name]
    for volume in level.TRIGGERS:
        own = [event for event in events if event[1] == volume]
        assert [event[3] for event in own] == [1 - count % 2 for count in range(len(own))]
        inside = np.searchsorted([event[0] for event in own], run.steps, "right") % 2 == 1
        depth = level.depth_in(run, volume, points) / sizes
        wrong = np.where(inside, depth < -1.5 * level.SPACING, depth > 0.01)
        assert_never(run, wrong & ~unsure & (run.steps > 0), f"{volume} is wrong of {name}")


def assert_sound(run):
    assert np.isfinite(run.eye).all()
    for name in TRAVELLERS:
        assert_in_the_open(run, name)
        assert_triggers_agree(run, name)
    eyes, sizes = run.eye[:, :3, 3], np.linalg.norm(run.eye[:, :3, 0], axis=1)
    for start in range(0, len(eyes) - 20, 20):  # it gets somewhere in every 500 steps
        assert np.ptp(eyes[start : start + 20], axis=0).max() > sizes[start : start + 20].min() / 2


long_walk = pytest.mark.skipif(not os.environ.get("LIMINAL64_SLOW"), reason="set LIMINAL64_SLOW=1")


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=long_walk) for n in range(3, 7))])
def test_100000_steps_never_leave_the_level_or_stick(seed):
    run = wander(seed, 100_000)
    assert_sound(run)
    crossings = run.events("cross")
    uses = Counter(portal[:-1] for _, who, portal in crossings if who == "Player")
    if seed == 1:  # the one that always runs must try each way in earnest
        assert min(uses[name] for name in level.PAIRS if name != "Drain") >= 5
    assert {portal[:-1] for *_, portal in crossings} == set(level.PAIRS)
    assert {event[1] for event in run.events("trigger")} >= set(level.TRIGGERS) - {"BehindTime"}


def test_a_shorter_walk_raises_no_exception_on_the_console():
    run = wander(2, 4000, on="ares")
    assert_sound(run)
    assert len(run.events("cross")) > 10
