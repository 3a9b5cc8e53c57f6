"""A sound beyond a portal comes from the doorway, by the length of the way."""

import math

import numpy as np
import pytest
from pytest import approx

from support.build import add_camera
from support.game import play
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import do, wait, when
from support.sound import add_speaker, between, heard, level, levels, pitch

pytestmark = pytest.mark.usefixtures("scene")

FAR = 500  # metres between rooms, from which a speaker cannot be heard
EYE = 1.6


def doorway(at, to, scale=1, name="", turn=0, **settings):
    """One that is entered along +Y, turned left by `turn`, and left along +Y."""
    settings = {"width": 2, "height": 4} | settings
    return add_pair((at, (0, 0, turn)), (to, (0, 0, 180), scale), name, **settings)


def expected(distance, side=0.0):
    """The levels of a speaker's tone, from `side` of the way to the right."""
    return [0.5 / distance * math.sqrt((1 + ear * side) / 2) for ear in (-1, 1)]


def settled(steps=20):
    return between(heard(steps), 2, steps)


def test_a_speaker_seen_through_a_doorway_is_heard_where_it_is_seen():
    add_camera((0, 0, 0), (0, 1, 0))
    doorway((3, 4, 0), (FAR, 0, 0))
    add_speaker(440, (FAR + 1.5, 2, 0))
    assert level(settled()) == approx(expected(7.5, 0.6), rel=0.01)


def test_a_speaker_round_the_corner_is_heard_from_the_doorways_rim():
    add_camera((0, 0, 0), (0, 1, 0))
    doorway((4, 4, 0), (FAR, 0, 0))
    add_speaker(440, (FAR - 13, 5, 0))
    assert level(settled()) == approx(expected(5 + 13, 0.6), rel=0.015)


def test_the_cone_points_through_the_doorway():
    add_camera((0, 0, 0), (0, 1, 0))
    doorway((0, 2, 0), (FAR, 0, 0))
    cone = {"cone_angle_inner": 40, "cone_angle_outer": 60, "cone_volume_outer": 0.2}
    speaker = add_speaker(440, (FAR, 2, 0), **cone)
    for turn, share in ((-90, 1), (90, 0.2)):
        speaker.rotation_euler.x = math.radians(turn)
        assert level(settled()) == approx(expected(4 / share), rel=0.02)


@pytest.mark.parametrize(("rooms", "distance"), [(2, 7), (3, None)])
def test_sound_comes_through_two_portals_and_no_more(rooms, distance):
    add_camera((0, 0, 0), (0, 1, 0))
    for room in range(rooms):
        doorway((room * FAR, 3, 0), ((room + 1) * FAR, 0, 0), name=f"{room}")
    add_speaker(440, (rooms * FAR, 1, 0))
    assert level(settled()) == approx(expected(distance or math.inf), abs=0.5 / FAR)


@pytest.mark.parametrize(("ear", "speaker"), [(5, 3), (0, -3)])
def test_nothing_is_heard_through_the_back_of_either_end(ear, speaker):
    add_camera((0, ear, 0), (0, 9, 0))
    doorway((0, 2, 0), (FAR, 0, 0))
    add_speaker(440, (FAR, speaker, 0))
    assert level(settled()).max() < 0.001


@pytest.mark.parametrize(("x", "way"), [(-3, (3, -1)), (-12, (2 + 4, 0))])
def test_the_shorter_way_wins(x, way):
    add_camera((0, 0, 0), (0, 1, 0))
    doorway((0, 2, 0), (x, -4, 0))
    add_speaker(440, (x, 0, 0))
    assert level(settled()) == approx(expected(*way), abs=0.001)


@pytest.mark.parametrize("scale", [0.25, 4])
def test_what_looks_larger_sounds_deeper_and_carries_further(scale):
    add_camera((0, 0, 0), (0, 1, 0))
    doorway((0, 2, 0), (FAR, 0, 0), scale)
    add_speaker(440, (FAR, 2, 0))
    sound = settled(40)
    assert pitch(sound) == approx(440 * math.sqrt(scale), rel=0.002)
    assert level(sound) == approx(expected(2 * scale + 2), rel=0.015)


def greatest_leap(sound):
    """In decibels, that either side makes in a twentieth of a second."""
    return np.abs(np.diff(20 * np.log10(levels(sound)), axis=0)).max()


@pytest.mark.parametrize("scale", [1, 0.5, 2])
@pytest.mark.parametrize("place", [(FAR + 3, 6, EYE), (-3, -2, EYE)], ids=["ahead", "behind"])
def test_nothing_jumps_when_the_player_crosses(scale, place):
    add_floor(4 * FAR)
    add_player((0.5, 0, 0), speed=2)
    doorway((0, 2, 2), (FAR, 0, 2 * scale), scale)
    add_speaker(1000, place)
    run = play(110, script="110 forward", sound=True)
    sound = run.sound / 32768
    assert run.last.objects["Player"].matrix.translation.x > FAR / 2
    assert greatest_leap(sound) < 0.5 and level(sound).min() > 0.02
    before, after = pitch(between(sound, 5, 50)), pitch(between(sound, 80, 110))
    assert before == approx(after, rel=0.002)
    assert after == approx(1000 * math.sqrt(scale if place[0] > 0 else 1), rel=0.002)


@pytest.mark.parametrize("scale", [1, 0.5])
def test_nothing_jumps_when_the_speaker_crosses(scene, scale):
    scene.gravity = (0, 0, 0)
    add_camera((-2, -2, 0), (-2, 1, 0))
    doorway((0, 2, 0), (FAR, 0, 0), scale)
    ball = add_body("Ball", (0, 0, 0), "SPHERE", 0.4, damped=False)
    add_speaker(1000, (0, -0.15, 0)).parent = ball
    when(ball, "START", do("PUSH", vector=(0, 2, 0)))
    run = play(110, sound=True)
    sound = run.sound / 32768
    assert run.last.objects["Ball"].matrix.translation.x > FAR / 2
    assert greatest_leap(sound) < 0.6
    assert pitch(between(sound, 75, 110)) == approx(1000, rel=0.002)


def test_a_sound_dies_away_when_its_portal_closes_and_swells_when_it_opens():
    add_camera((0, 0, 0), (0, 1, 0))
    entry, _ = doorway((1, 2, 0), (FAR, 0, 0))
    add_speaker(1000, (FAR, 1, 0))
    when(entry, "START", wait(0.25), do("CLOSE_PORTAL"), wait(1.5), do("OPEN_PORTAL"))
    each = levels(heard(140))
    assert np.abs(np.diff(each, axis=0)).max() < 0.25 * each.max()
    assert each[32].max() < 0.002 and each[-1] == approx(each[2], rel=0.02)


def test_what_is_left_behind_a_one_way_door_fades():
    add_floor(4 * FAR)
    add_player()
    _, leave = doorway((0, 2, 2), (FAR, 0, 2))
    leave.liminal64.portal.direction = "EXIT"
    add_speaker(1000, (1, 0, EYE))
    each = levels(heard(120, script="40 forward"))
    assert np.abs(np.diff(each, axis=0)).max() < 0.06 and each[-1].max() < 0.002
