"""Rules and C code play sounds and music, with no click, no gap and no wrapping."""

import numpy as np
import pytest
from pytest import approx

from liminal64.addon.rules import sentences
from liminal64.addon.synthesis import RATE, packed_sound
from support.build import add, add_camera
from support.game import play, prepare
from support.rules import do, wait, when
from support.sound import (
    CENTRE,
    add_speaker,
    amount_of,
    between,
    heard,
    level,
    levels,
    onsets,
    pitch,
    sine,
    stereo_sound,
    tone_sound,
    worst_click,
)

CLICK = 0.012  # a tone of these tests that was cut off would jump by 0.35


@pytest.fixture(autouse=True)
def listener(scene):
    return add_camera((0, 0, 0), (0, 1, 0))


def at_full_height(hertz, seconds):
    """A tone that begins and ends on a crest."""
    return packed_sound(
        "Abrupt", 0.5 * np.cos(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)
    )


def test_a_rule_plays_a_sound_once_and_neither_end_clicks():
    when(None, "START", wait(0.25), do("PLAY_SOUND", sound=at_full_height(200, 0.5), volume=0.8))
    sound = heard(60)
    assert onsets(sound) == [14]
    assert level(between(sound, 16, 43)) == approx([0.4 * CENTRE] * 2, rel=0.01)
    assert not between(sound, 45, 60).any()
    assert worst_click(sound, 200) < CLICK


@pytest.mark.parametrize(("seconds", "speed"), [(0.005, 1), (0.115, 1), (0.115, 3.7), (0.5, 0.6)])
def test_a_loop_has_no_seam_and_stops_without_a_click(seconds, speed):
    samples = 0.5 * np.cos(np.linspace(0, 400 * np.pi * seconds, round(seconds * RATE), False))
    speaker = add_speaker(packed_sound("Loop", samples), (0, 1, 0), pitch=speed)
    when(speaker, "START", wait(1.5), do("STOP_SOUND"))
    sound, hertz = heard(100), 200 * seconds * RATE / len(samples) * speed
    assert pitch(between(sound, 1, 88)) == approx(hertz, rel=0.001)
    assert worst_click(between(sound, 1, 88), hertz) < 0.002
    assert worst_click(np.r_[np.zeros((2, 2)), sound], hertz) < CLICK * max(speed, 1)
    assert not between(sound, 94, 100).any()


def test_an_object_plays_the_speakers_among_its_children_and_stops_them():
    radio = add("Radio")
    add_speaker(tone_sound(400, 0.2), (-1, 0, 0), autoplay=False, volume=0.5).parent = radio
    add_speaker(700, (1, 0, 0))
    loop = do("PLAY_SOUND", use_loop=True)
    when(
        radio,
        "START",
        do("PLAY_SOUND"),
        wait(0.5),
        loop,
        wait(0.2),
        loop,
        wait(0.3),
        do("STOP_SOUND"),
    )
    sound = heard(80)
    left = levels(sound, 1)[:, 0]
    assert left[[5, 20, 35, 55, 70]] == approx([0.25, 0, 0.25, 0.25, 0], abs=0.01)
    assert level(between(sound, 70, 80))[1] == approx(0.5, rel=0.02)


@pytest.mark.parametrize("destroys_first", [False, True])
def test_a_sound_outlives_its_object(destroys_first):
    actions = [do("PLAY_SOUND", sound=tone_sound(500)), do("DESTROY")]
    when(add("Coin", location=(0, 6, 0)), "START", *actions[:: -1 if destroys_first else 1])
    expected = 0.5 * CENTRE * (1 if destroys_first else 3 / 6)
    assert level(between(heard(50), 5, 50)) == approx([expected] * 2, rel=0.01)


def test_music_is_stereo_and_fades_from_one_piece_to_the_next_and_out(scene):
    first, second = stereo_sound(200, 300, 0.4), stereo_sound(500, 800, 0.4)
    scene.liminal64.music, scene.liminal64.music_volume = first, 0.8
    change = do("MUSIC", sound=second, seconds=1)
    when(None, "START", wait(0.5), change, wait(1.5), do("MUSIC", seconds=0.5))
    sound = heard(170)

    def amounts(step):
        part = between(sound, step - 3, step + 3)
        return [*amount_of(part, 200), *amount_of(part, 300), *amount_of(part, 800)]

    assert amounts(15) == approx([0.4, 0, 0, 0.4, 0, 0], abs=0.01)
    assert amounts(59) == approx([0.2, 0, 0, 0.2, 0, 0.25], abs=0.01)
    assert amounts(105) == approx([0, 0, 0, 0, 0, 0.5], abs=0.01)
    assert amounts(134) == approx([0, 0, 0, 0, 0, 0.25], abs=0.01)
    assert not between(sound, 151, 170).any()


def test_the_same_music_carries_on_even_as_it_fades_out(scene):
    rising = np.linspace(0, 1, 2 * RATE) * sine(300, 2)
    scene.liminal64.music = music = packed_sound("Rising", rising)
    again = do("MUSIC", sound=music, seconds=0.1)
    when(None, "START", wait(0.3), again, wait(0.3), do("MUSIC", seconds=1), wait(0.3), again)
    assert levels(heard(96), 6)[[4, 12, 15], 0] == approx(
        np.array([4.5, 12.5, 15.5]) / 40, rel=0.02
    )


def test_sixteen_voices_and_music_are_heard_and_the_quietest_gives_way(scene):
    scene.liminal64.music = stereo_sound(3000, 3000, peak=0.05)
    tones = list(range(200, 2200, 100))
    volumes = np.random.default_rng(1).permutation(np.linspace(0.3, 1, len(tones)))
    speakers = [
        add_speaker(tone_sound(hertz, 0.1, 0.06), (0, 1, 0), volume=volume)
        for hertz, volume in zip(tones, volumes, strict=True)
    ]
    order = np.argsort(-volumes)
    when(None, "START", wait(0.5), do("PLAY_SOUND", sound=tone_sound(2500, 0.5, 0.06)))
    when(speakers[order[0]], "START", wait(1.5), do("DESTROY"))
    run = play(150, sound=True)

    def ranks_heard(first, last):
        part = between(run.sound / 32768, first, last)
        assert amount_of(part, 3000) == approx([0.05] * 2, rel=0.05)
        return [rank for rank, n in enumerate(order) if amount_of(part, tones[n])[0] > 0.006]

    assert ranks_heard(2, 28) == [*range(16)]
    assert ranks_heard(33, 58) == [*range(15)]
    assert amount_of(between(run.sound / 32768, 33, 58), 2500)[0] > 0.04
    assert len(ranks_heard(78, 88)) == 16
    assert len(later := ranks_heard(125, 150)) == 16 and later[:14] == [*range(1, 15)]
    assert any(line.startswith("Over budget (voices)") for line in run.log)


def test_a_loud_mix_is_turned_down_and_never_wraps():
    loudest = tone_sound(100, peak=1)
    for _ in range(16):
        add_speaker(loudest, (-0.5, 0, 0))
    left, wave = heard(60)[:, 0], sine(100, 2)[: 60 * 368]
    assert np.all(left[np.abs(wave) > 0.05] * wave[np.abs(wave) > 0.05] > 0)
    settled = between(left, 10, 60)
    assert amount_of(settled, 100) > 0.8 and amount_of(settled, 300) < 0.02


def test_a_storm_of_sounds_leaves_the_loops_playing(scene):
    add_speaker(300, (-1, 0, 0))
    long = tone_sound(900, 5, 0.02)
    for number in range(12):
        source = add(f"Source {number}", location=(8, 0, 0))
        when(source, "TIMER", do("PLAY_SOUND", sound=long), seconds=1 / 60)
    assert levels(heard(60))[1:, 0] == approx(0.5, rel=0.02)


CALLS = """
#include <stddef.h>
#include "liminal.h"
#include "liminal_ids.h"
static int step;
static void update(void)
{
    if (++step == 1) {
        lm_object gone = lm_object_spawn(LM_ID_Place);
        lm_object_destroy(gone);
        lm_game_log("%d%d%d%d", lm_sound_play(LM_ID_Place, "Nothing", 1, false),
                    lm_sound_play(gone, "400 Hz", 1, false),
                    lm_sound_play(LM_ID_Place, NULL, 1, false), lm_music_play("Nothing", 1, 0));
        lm_game_log("%d%d", lm_sound_play(LM_ID_Place, "400 Hz", 0.5f, true),
                    lm_music_play("700 Hz", 0.2f, 0));
        lm_sound_stop(gone, NULL);
        lm_sound_stop(LM_NO_OBJECT, "Nothing");
    }
    if (step == 30) lm_sound_stop(LM_NO_OBJECT, "400 Hz"), lm_music_play(NULL, 0, 0);
}
int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


def test_game_code_does_what_rules_do():
    add("Place", location=(2, 0, 0))
    for hertz in (400, 700):
        add_speaker(hertz, autoplay=False)
    run = play(40, sound=True, code=CALLS)
    sound = run.sound / 32768
    assert run.log == ["0000", "11"]
    assert amount_of(between(sound, 2, 28), 400) == approx([0, 0.25], abs=0.003)
    assert amount_of(between(sound, 2, 28), 700) == approx([0.1, 0.1], abs=0.003)
    assert not between(sound, 34, 40).any()


def test_the_actions_read_as_sentences_and_one_with_no_sound_is_an_error():
    bell, door = tone_sound(440), add("Door")
    actions = [do("PLAY_SOUND", sound=bell, target=door, use_loop=True), do("STOP_SOUND")]
    rule = when(None, "START", *actions, do("MUSIC", sound=bell), do("MUSIC"))
    assert sentences.of_rule(rule) == (
        "At the start: loop “440 Hz” from Door, stop all sounds, play the music “440 Hz”, stop the "
        "music."
    )
    assert prepare().messages("ERROR") == []
    when(door, "START", do("PLAY_SOUND"))
    [error] = prepare().messages("ERROR")
    assert '"Door"' in error and "it has no sound" in error
