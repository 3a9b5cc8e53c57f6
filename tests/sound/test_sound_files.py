"""Any file that Blender reads is played, and any other gets a message."""

import struct
import sys

import bpy
import numpy as np
import pytest
from pytest import approx

from liminal64.addon.synthesis import RATE, noise, packed_sound
from liminal64.exporters import summary
from liminal64.exporters.sound import adpcm, conversion, decoding
from support.assets import asset
from support.build import add_camera
from support.game import prepare
from support.rules import do, when
from support.sound import (
    add_speaker,
    amount_of,
    between,
    heard,
    level,
    sine,
    stereo_sound,
    tone_sound,
    worst_click,
)

needs_audio = pytest.mark.skipif(
    not bpy.app.build_options.audaspace, reason="this Blender has no audio library"
)


@pytest.fixture(autouse=True)
def listener(scene):
    add_camera((0, 0, 0), (0, 1, 0))


def wav_bytes(samples, rate, kind="s16", extensible=False, size=None):
    """`samples` has a column for each channel."""
    bits = int(kind[1:])
    if kind[0] == "f":
        data = samples.astype(f"<f{bits // 8}").tobytes()
    else:
        words = (samples * 2**31).astype("<i4") ^ np.int32(-(2**31) if kind == "u8" else 0)
        data = words.view("u1").reshape(-1, 4)[:, 4 - bits // 8 :].tobytes()
    encoding, frame = 3 if kind[0] == "f" else 1, samples.shape[1] * bits // 8
    form = struct.pack("<HIIHH", samples.shape[1], rate, rate * frame, frame, bits)
    form = struct.pack("<H", 0xFFFE if extensible else encoding) + form
    form += struct.pack("<HHIH14x", 22, bits, 0, encoding) * extensible
    body = b"WAVEJUNK\3\0\0\0abc\0fmt " + struct.pack("<I", len(form)) + form
    body += b"data" + struct.pack("<I", len(data) if size is None else size) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def loaded(folder, data, name="tone.wav"):
    (folder / name).write_bytes(data)
    return bpy.data.sounds.load(str(folder / name))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("rate", "options"),
    [
        (8000, {"kind": "u8"}),
        (11025, {"size": 0}),
        (44100, {"kind": "s24", "extensible": True}),
        (48000, {"kind": "s32", "size": 0xFFFFFFFF}),
        (96000, {"kind": "f32"}),
        (22050, {"kind": "f64", "extensible": True}),
    ],
)
def test_every_plain_wav_is_read_with_no_audio_library(monkeypatch, rate, options):
    monkeypatch.setitem(sys.modules, "aud", None)
    samples = np.stack([sine(hertz, 0.2, rate) for hertz in (400, 1000)], axis=1)
    channels = conversion.convert(decoding.decode(wav_bytes(samples, rate, **options)), True)
    assert channels.shape == (2, RATE // 5)
    assert channels == approx(np.array([sine(400, 0.2), sine(1000, 0.2)]), abs=0.01)


@pytest.mark.parametrize("seconds", [1, 14])
def test_resampling_keeps_a_loop_seamless_and_drops_what_is_too_high(seconds):
    samples = sine(1000, seconds, 48000) + sine(15000, seconds, 48000, 0.3)
    [channel] = conversion.convert(decoding.decode(wav_bytes(samples[:, None], 48000)), False)
    assert np.abs(channel - sine(1000, seconds)).max() < 0.001
    assert worst_click(np.tile(channel, 2), 1000) < 0.001


def test_surround_keeps_its_sides_and_a_pair_in_antiphase_does_not_vanish(scene, tmp_path):
    tones = (300, 400, 500, 60, 700, 800)
    surround = np.stack([sine(hertz, 0.5, peak=0.2) for hertz in tones], axis=1)
    scene.liminal64.music = loaded(tmp_path, wav_bytes(surround, RATE))
    add_speaker(packed_sound("Wide", np.outer(sine(1200, peak=0.2), (1, -1))), (1, 0, 0))
    sound = heard(30)
    sides = [tuple(amount_of(sound, hertz) > 0.1) for hertz in (*tones, 1200)]
    assert sides == [(1, 0), (0, 1), (1, 1), (0, 0), (1, 0), (0, 1), (0, 1)]


def signal_to_noise(original, sound):
    return 20 * np.log10(level(original).mean() / level(sound[: len(original)] - original).mean())


@pytest.mark.parametrize(
    ("samples", "decibels"),
    [
        (sine(440, 0.5, peak=1), 50),
        (sine(50, 0.5, peak=0.01), 35),
        (noise(0.5, 20, 20000), 18),
        (np.sign(sine(300, 0.5)), 22),
    ],
    ids=["loud", "faint", "hiss", "square"],
)
def test_compression_is_faithful_and_takes_under_a_third(scene, samples, decibels):
    scene.liminal64.music = packed_sound("Music", samples)
    assert signal_to_noise(samples[100:, None], heard(30)[100:]) > decibels
    assert prepare().budget.sound_bytes < 2 * len(samples) / 3


@needs_audio
@pytest.mark.parametrize(
    "name", ["coin.wav", "sound.wav", "country.mp3", "target.flac", "jump.ogg", "walking.ogg"]
)
def test_other_peoples_files_sound_as_blender_decodes_them(scene, name):
    import aud

    scene.liminal64.music = music = bpy.data.sounds.load(str(asset(f"sounds/{name}")))
    on_disk = prepare().checked().files
    music.pack()
    music.filepath = "//gone"
    assert prepare().checked().files == on_disk
    original = aud.Sound(str(asset(f"sounds/{name}"))).limit(0, 3).resample(RATE, 3).data()
    part = slice(200, min(len(original), 2 * RATE) - 200)
    ours, theirs = heard(120)[part], np.broadcast_to(original[part], (part.stop - 200, 2))

    def octaves(samples):
        power = np.abs(np.fft.rfft(samples * np.hanning(len(samples))[:, None], axis=0)) ** 2
        edges = 125 * 2 ** np.arange(7) * len(samples) // RATE
        return np.sqrt(np.add.reduceat(power, edges, axis=0)[:-1] / len(samples))

    assert octaves(ours) == approx(octaves(theirs), rel=0.1, abs=0.05 * octaves(theirs).max())


def only_warning(sound):
    add_speaker(sound, name="Radio")
    export = prepare()
    [problem] = [each for each in export.problems if each.severity != "NOTE"]
    assert problem.object == "Radio" and f'"{sound.name}" of "Radio"' in problem.message
    assert export.checked().files == {}
    return problem.message


@pytest.mark.quick
def test_a_missing_file_is_named_with_the_remedy(tmp_path):
    sound = loaded(tmp_path, wav_bytes(sine(400)[:, None], RATE))
    (tmp_path / "tone.wav").unlink()
    assert "Find Missing Files" in only_warning(sound)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Extended Module: song".ljust(400, b"\0"), "Render it to WAV"),
        (bytes(1080) + b"M.K.", "Render it to WAV"),
        (wav_bytes(np.zeros((0, 1)), RATE), "is empty"),
        (wav_bytes(np.zeros((1300, 1)), 1), "the limit is 20"),
        pytest.param(b"Not a sound at all.", "Save it again", marks=needs_audio),
        pytest.param(b"", "Save it again", marks=needs_audio),
        pytest.param(b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0", "Save it again", marks=needs_audio),
    ],
    ids=["xm", "mod", "no samples", "too long", "text", "no bytes", "cut short"],
)
def test_a_file_that_cannot_be_played_is_named_with_the_remedy(tmp_path, data, words):
    assert words in only_warning(loaded(tmp_path, data))


@pytest.mark.quick
def test_with_no_audio_library_another_format_is_named_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "aud", None)
    assert "no audio library" in only_warning(loaded(tmp_path, b"OggS" + bytes(60), "a.ogg"))


def test_a_file_is_encoded_once_until_it_changes(scene, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    calls, encode = [], adpcm.encode
    monkeypatch.setattr(adpcm, "encode", lambda channels: calls.append(1) or encode(channels))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "game.blend"))
    scene.liminal64.music = loaded(tmp_path, wav_bytes(sine(400)[:, None], RATE), "é 1.wav")
    scene.liminal64.music.filepath = "//.\\é 1.wav"
    first = prepare().checked().files
    assert prepare().checked().files == first and len(first) == len(calls) == 1
    [kept] = (tmp_path / "cache/liminal64/sounds").iterdir()
    kept.write_bytes(kept.read_bytes()[:-100])
    assert prepare().checked().files == first and len(calls) == 2
    (tmp_path / "é 1.wav").write_bytes(wav_bytes(sine(500)[:, None], RATE))
    assert prepare().checked().files.keys().isdisjoint(first) and len(calls) == 3


def test_the_budget_counts_each_sound_once_in_the_rom_and_not_in_memory(scene, tmp_path):
    silent = prepare().budget
    assert "Sounds" not in dict(summary.figures(silent))
    scene.liminal64.music = stereo_sound(200, 300, 20)
    add_speaker(tone_sound(400))
    when(None, "START", do("PLAY_SOUND", sound=tone_sound(400)))
    export = prepare()
    export.write(tmp_path)
    sizes = sorted(path.stat().st_size for path in tmp_path.glob("filesystem/*.snd"))
    assert sizes == approx([12_600, 20 * 25_200], abs=2000)
    assert export.budget.sound_bytes == sum(sizes)
    assert export.budget.rom_bytes - silent.rom_bytes == approx(sum(sizes), abs=1000)
    assert 0 < export.budget.ram_bytes - silent.ram_bytes < 16_000
    assert "Sounds" in dict(summary.figures(export.budget))
    scene.liminal64.music.use_mono = True
    assert prepare().budget.sound_bytes == approx(sizes[0] + sizes[1] / 2)
    scene.liminal64.music = None
    prepare().write(tmp_path)
    assert len([*tmp_path.glob("filesystem/*.snd")]) == 1


@needs_audio
def test_a_sound_strip_is_not_left_out_in_silence(scene, tmp_path):
    (tmp_path / "tone.wav").write_bytes(wav_bytes(sine(400)[:, None], RATE))
    editor = scene.sequence_editor_create()
    strips = editor.strips if bpy.app.version >= (4, 4) else editor.sequences
    strips.new_sound("Theme", str(tmp_path / "tone.wav"), 1, 1)
    assert sum('"Theme"' in note for note in prepare().messages("NOTE")) == 1
    assert not between(heard(5), 0, 5).any()
