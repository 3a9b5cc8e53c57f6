"""Bodies knock, and the player steps, jumps and lands."""

import numpy as np
import pytest
from pytest import approx

from support.build import add_camera
from support.physics import add_body, add_floor, add_player
from support.sound import amount_of, between, heard, levels, onsets, tone_sound

pytestmark = pytest.mark.usefixtures("scene")


def test_a_body_knocks_as_it_lands_by_its_speed_and_is_silent_at_rest():
    add_floor()
    add_camera((0, -2, 0.25), (0, 0, 0.25))
    crate = add_body("Crate", (0, 0, 0), size=0.5, damped=False)
    crate.liminal64.sound.impact = tone_sound(600, 0.1)
    peaks = []
    for height in (0.25, 1):
        crate.location.z = 0.25 + height
        sound = heard(90)
        assert onsets(sound) == [approx(60 * np.sqrt(2 * height / 9.81), abs=2)]
        peaks.append(levels(sound, 1).max())
    assert peaks[1] / peaks[0] == approx(2, rel=0.1)
    crate.location.z = 0.25
    assert not heard(30).any()


@pytest.fixture
def player():
    add_floor(60)
    player = add_player()
    for field, hertz in (("step", 300), ("jump", 900), ("landing", 1500)):
        setattr(player.liminal64.sound, field, tone_sound(hertz, 0.08))
    return player


def test_the_player_steps_while_it_walks_and_more_slowly_at_a_stroll(player):
    steps = onsets(heard(200, script="30 wait\n120 forward"))
    assert 30 < steps[0] < 45 and steps[-1] < 156
    assert np.diff(steps) == approx(22.5, abs=1)
    assert np.diff(onsets(heard(200, script="200 stick 0 0.25"))) == approx(45, abs=1.5)


def test_the_player_jumps_and_lands_and_takes_no_step_in_the_air(player):
    sound = heard(75, script="3 wait\n1 a forward\n70 forward")
    jump, landing = onsets(sound)
    assert jump == 3 and landing - jump == approx(120 * np.sqrt(2 / 9.81), abs=2)
    assert amount_of(between(sound, jump, jump + 5), 900).min() > 0.3
    assert amount_of(between(sound, landing, landing + 5), 1500).min() > 0.2


def test_walking_off_an_edge_is_no_jump(player):
    add_floor(2, location=(0, 0, 1))
    player.location.z = 1
    player.liminal64.sound.step = None
    sound = heard(70, script="70 forward")
    [landing] = onsets(sound)
    assert amount_of(between(sound, landing, landing + 5), 1500).min() > 0.2
