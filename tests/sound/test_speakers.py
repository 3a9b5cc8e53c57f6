"""A speaker sounds as it does in Blender."""

import math
import wave

import bpy
import numpy as np
import pytest
from pytest import approx

from support.build import add, add_camera
from support.game import play, prepare
from support.physics import key
from support.rules import do, wait, when
from support.sound import (
    CENTRE,
    add_speaker,
    amount_of,
    between,
    heard,
    level,
    pitch,
    stereo_sound,
    tone_sound,
)


@pytest.fixture(autouse=True)
def listener(scene):
    return add_camera((0, 0, 0), (0, 1, 0))


@pytest.mark.quick
def test_a_speaker_loops_at_its_pitch_and_volume_and_falls_off_with_distance():
    add_speaker(440, (0, 4, 0), volume=0.8, pitch=1.5)
    sound = between(heard(100), 5, 100)
    assert pitch(sound) == approx(660, abs=0.2)
    assert level(sound) == approx([0.5 * 0.8 / 4 * CENTRE] * 2, rel=0.01)


def test_a_speaker_at_the_side_is_heard_by_that_ear():
    add_speaker(400, (-1, 0, 0))
    add_speaker(700, (1, 0, 0))
    sound = heard(30)
    assert amount_of(sound, 400) == approx([0.5, 0], abs=0.005)
    assert amount_of(sound, 700) == approx([0, 0.5], abs=0.005)


def add_blenders_speaker(location, **settings):
    """Blender plays only a speaker that has a sound strip, which only the operator adds."""
    bpy.ops.object.speaker_add(location=location)
    for setting, value in settings.items():
        setattr(bpy.context.object.data, setting, value)
    return bpy.context.object


def test_a_speaker_from_blenders_menu_needs_only_a_sound():
    add_blenders_speaker((0, 1, 0), sound=tone_sound(440))
    assert prepare().problems == []
    assert pitch(heard(20)) == approx(440, abs=0.5)


def blenders_own_mix(folder):
    scene, path = bpy.context.scene, folder / "mix.wav"
    scene.frame_end = 13
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "mix.blend"))
    bpy.ops.wm.revert_mainfile()  # with no window, only this makes Blender place its speakers
    bpy.ops.sound.mixdown(filepath=str(path), container="WAV", codec="PCM", format="S16")
    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2) / 32768
        return samples[len(samples) // 4 : -len(samples) // 4], file.getframerate()


@pytest.mark.skipif(not bpy.app.build_options.audaspace, reason="this Blender has no audio")
@pytest.mark.parametrize(
    "model", ["NONE", "INVERSE", "INVERSE_CLAMPED", "LINEAR_CLAMPED", "EXPONENT"]
)
def test_distance_cone_and_side_agree_with_blenders_own_mix(scene, tmp_path, model):
    scene.audio_distance_model = model
    chance, tones = np.random.default_rng(5), range(200, 1400, 100)
    for hertz in tones:
        turn, distance = chance.uniform(0, math.tau), chance.uniform(0.5, 9)
        speaker = add_blenders_speaker(
            (distance * math.cos(turn), distance * math.sin(turn), 0),
            sound=tone_sound(hertz, peak=0.15),
            volume=chance.uniform(0.5, 1),
            volume_min=chance.choice([0, 0.2]),
            volume_max=chance.choice([1, 0.6]),
            distance_reference=chance.uniform(0.5, 3),
            distance_max=chance.uniform(4, 12),
            attenuation=chance.uniform(0.3, 1),
            cone_angle_inner=chance.uniform(20, 120),
            cone_angle_outer=chance.uniform(150, 300),
            cone_volume_outer=chance.uniform(0.1, 0.9),
        )
        speaker.rotation_euler = chance.uniform(-3, 3, 3)
    ours, (theirs, rate) = between(heard(30), 8, 28), blenders_own_mix(tmp_path)
    expected = np.array([amount_of(theirs, hertz, rate) for hertz in tones])
    assert expected.max(axis=1).min() > 0.002
    assert np.array([amount_of(ours, hertz) for hertz in tones]) == approx(expected, abs=0.001)


def test_a_stereo_sound_on_a_speaker_is_mixed_down(scene):
    scene.audio_volume = 0.5
    add_speaker(stereo_sound(400, 700), (1, 0, 0))
    sound = heard(30)
    for hertz in (400, 700):
        assert amount_of(sound, hertz) == approx([0, 0.125], abs=0.002)


def test_a_moving_speaker_is_followed(scene):
    scene.render.fps = 60
    key(add_speaker(440), "location", {1: (-3, 1, 0), 61: (3, 1, 0), 200: (3, 1, 0)})
    sound = heard(90)
    (left, right), (later_left, later_right) = level(sound[:1500]), level(between(sound, 75, 90))
    assert left > 4 * right and later_right > 4 * later_left


def test_a_speaker_is_silent_while_muted_hidden_waiting_or_destroyed():
    add_speaker(300, (0, 1, 0), muted=True)
    add_speaker(400, (0, 1, 0), autoplay=False)
    hidden = add_speaker(500, (0, 1, 0))
    hidden.hide_render = True
    when(hidden, "START", wait(0.5), do("SHOW"))
    when(add_speaker(600, (0, 1, 0)), "START", wait(0.5), do("DESTROY"))
    sound = heard(80)
    for part, playing in ((between(sound, 2, 29), 600), (between(sound, 55, 80), 500)):
        amounts = {hertz: amount_of(part, hertz)[0] for hertz in (300, 400, 500, 600)}
        assert amounts == approx({h: (h == playing) * 0.5 * CENTRE for h in amounts}, abs=0.005)


def test_an_instance_and_a_spawned_copy_of_a_speaker_sound_from_where_they_are(scene):
    radio = bpy.data.collections.new("Radio")
    member = add_speaker(400)
    scene.collection.objects.unlink(member)
    radio.objects.link(member)
    add("Copy", instance_type="COLLECTION", instance_collection=radio, location=(-2, 0, 0))
    model = add_speaker(700, (0, 5, 0))
    model.hide_render = True
    when(None, "START", do("SPAWN", target=model, place=add("Place", location=(2, 0, 0))))
    sound = between(heard(40), 20, 40)
    assert amount_of(sound, 400) == approx([0.25, 0], abs=0.005)
    assert amount_of(sound, 700) == approx([0, 0.25], abs=0.005)


def test_what_a_speaker_cannot_do_in_the_game_is_said(scene):
    speaker = add_speaker(440, name="Siren", pitch=8)
    speaker.data.keyframe_insert("volume")
    add_speaker(None, name="Blank")
    [warning], notes = prepare().messages("WARNING"), prepare().messages("NOTE")
    assert '"Siren" plays at a pitch of 4' in warning
    assert any('"Siren" keeps the settings' in note for note in notes)
    assert any('"Blank" has no sound' in note for note in notes)
    assert pitch(heard(30)) == approx(1760, abs=1)


@pytest.mark.parametrize("on", ["big-endian", "desktop", "web", "ares"])
def test_every_platform_mixes_the_same(scene, on):
    scene.liminal64.music = stereo_sound(200, 300, 0.37, peak=0.3)
    add_speaker(440, (2, 1, 0), pitch=0.7)
    key(add_speaker(900), "location", {1: (-3, 1, 0), 21: (3, 1, 0)})
    when(None, "TIMER", do("PLAY_SOUND", sound=tone_sound(1200, 0.1, 0.2)), seconds=0.25)
    contents = prepare().checked()
    expected = play(50, sound=True, contents=contents).sound
    assert level(expected / 32768).min() > 0.3
    assert np.abs(play(50, on=on, sound=True, contents=contents).sound - expected).max() <= 8
