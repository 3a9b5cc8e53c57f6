"""Each small example does in the runtime what it is there to show."""

import math

import numpy as np
import pytest
from mathutils import Vector

from support import examples
from support.game import play, prepare

PLATFORMS = [pytest.param("sanitized", marks=pytest.mark.quick), "ares"]


def build(name):
    objects = examples.build(name).objects
    export = prepare()
    assert export.messages("WARNING") == []
    return objects, export.checked()


def player(state):
    return state.objects["Player"]


def hat_pixels(frame):
    """The player's hat is all that is red above the horizon and below the clouds."""
    red, green, blue = np.moveaxis(frame.picture[100:120].astype(int), 2, 0)
    return ((red > 80) & (red > 2.5 * green) & (red > 2 * blue)).sum()


@pytest.mark.parametrize("on", PLATFORMS)
def test_seeing_leads_out_of_the_side_door(on):
    objects, contents = build("portal_seeing")
    run = play(90, on=on, script="90 forward", frames=[1], contents=contents)
    offset = player(run.last).matrix.translation - objects["Blue Door"].location
    assert run.frames[0].views == 2
    assert offset.xy[:] == pytest.approx((90 / 60 * 4 - 4, 0), abs=0.25)


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_seeing_shows_the_player_in_the_door_ahead(on):
    _, contents = build("portal_seeing")
    assert hat_pixels(play(1, on=on, pictures=[1], contents=contents).frames[0]) > 20


@pytest.mark.parametrize("on", PLATFORMS)
def test_gravity_goes_round_the_room(on):
    objects, contents = build("portal_gravity")
    steps = [50, 200, 350, 500, 650]
    run = play(650, on=on, script="650 forward", states=steps, contents=contents)
    for index, state in enumerate(run.states):
        angle = index * math.pi / 2
        down = Vector((-math.sin(angle), 0, -math.cos(angle)))
        from_middle = player(state).matrix.translation - Vector((0, 0, 5))
        assert player(state).gravity.normalized() @ down == pytest.approx(1)
        assert from_middle @ down == pytest.approx(5, abs=0.02)
    assert (run.last.objects["Crate"].matrix.translation - objects["Crate"].location).length < 0.02


@pytest.mark.parametrize("on", PLATFORMS)
def test_size_shrinks_the_player_and_gives_it_back(on):
    _, contents = build("portal_size")
    run = play(220, on=on, script="120 forward\n100 back", states=[120], contents=contents)
    assert [player(s).matrix.median_scale for s in run.states] == pytest.approx([0.25, 1])
    assert run.states[0].eye.translation.z == pytest.approx(1.5 / 4, abs=0.01)


@pytest.mark.parametrize("on", PLATFORMS)
def test_time_turns_the_clock_back(on):
    _, contents = build("portal_time")
    run = play(360, on=on, script="180 wait\n100 forward", contents=contents)
    assert run.last.clock == pytest.approx(6 - 3, abs=0.02)
    assert run.last.objects["Hand"].matrix.col[2].xyz[:] == pytest.approx((1, 0, 0), abs=0.02)


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_time_shows_the_earlier_self_until_it_has_gone_through(on):
    _, contents = build("portal_time")
    script = "180 wait\n100 forward"
    run = play(600, on=on, script=script, pictures=[330, 600], contents=contents)
    meanwhile, afterwards = map(hat_pixels, run.frames)
    assert meanwhile > afterwards + 40
