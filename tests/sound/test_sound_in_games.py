"""Sound among levels and pieces, from the command, and in a damaged game."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
import pytest
from pytest import approx

from liminal64.addon.pieces.recipes import PIECES
from liminal64.addon.pieces.sounds import RECIPES, sound
from liminal64.addon.problems import LiminalError
from liminal64.addon.synthesis import RATE, packed_sound
from liminal64.exporters.format import sounds
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.sound import wav
from support.build import activate, add_camera
from support.game import built_blind, play, prepare, require
from support.install import ROOT
from support.levels import add_level, go, open_level
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import do, wait, when
from support.scene_file import SceneFile
from support.sound import (
    add_speaker,
    amount_of,
    between,
    heard,
    levels,
    onsets,
    sine,
    stereo_sound,
    tone_sound,
)

pytestmark = pytest.mark.usefixtures("scene")


def two_levels():
    first, second = add_level("First", first=True), add_level("Second")
    when(first, "START", wait(0.2), go(second))
    return open_level(first), second


def test_music_that_levels_share_carries_on_and_is_stored_once():
    first, second = two_levels()
    rising = np.linspace(0, 1, 2 * RATE) * sine(300, 2)
    first.liminal64.music = packed_sound("Rising", rising)
    second.liminal64.music = packed_sound("The same", rising)
    export = prepare()
    assert sum(name.endswith(".snd") for name in export.checked().files) == 1
    run = play(90, sound=True, contents=export.checked())
    assert run.last.level == "Second"
    assert np.abs(run.sound[:, 0] / 32768 - rising[: len(run.sound)]).max() < 0.003


@pytest.mark.parametrize("next_music", [500, None])
def test_other_music_takes_over_and_only_a_short_sound_outlasts_its_level(next_music):
    first, second = two_levels()
    first.liminal64.music = tone_sound(200, peak=0.2)
    second.liminal64.music = next_music and tone_sound(next_music, peak=0.2)
    for hertz, seconds, loops in ((800, 1.5, False), (1100, 9, False), (1400, 1, True)):
        when(
            first, "START", do("PLAY_SOUND", sound=tone_sound(hertz, seconds, 0.2), use_loop=loops)
        )
    export = prepare()
    files = export.checked().files
    assert export.budget.sound_bytes == sum(len(files[n]) for n in files if n.endswith(".snd"))
    recording = heard(110, contents=export.checked())

    def playing(step):
        part = between(recording, step - 4, step + 4)
        return [h for h in (200, 500, 800, 1100, 1400) if amount_of(part, h)[0] > 0.02]

    later = [next_music] * bool(next_music)
    assert playing(8) == [200, 800, 1100, 1400]
    assert playing(60) == [200, *later, 800]
    assert playing(104) == later


@pytest.mark.quick
def test_our_own_sounds_are_short_clean_packed_and_shared_by_the_pieces():
    for name in [*PIECES, *PIECES]:
        bpy.ops.liminal64.piece_add(type=name)
    activate(add_player())
    bpy.ops.liminal64.sound_fill()
    assert set(bpy.data.sounds.keys()) == set(RECIPES)
    for name in RECIPES:
        samples, rate = wav.read(sound(name).packed_file.data)
        assert 0.05 < len(samples) / rate < 2 and 0.2 < np.abs(samples).max() < 0.95
        assert np.abs(samples[[0, -1]]).max() < 0.002 and abs(samples.mean()) < 0.02
    export = prepare()
    assert export.messages("WARNING") == [] and len(export.checked().files) == len(RECIPES)


def test_a_coin_rings_when_it_is_taken(scene):
    add_floor()
    add_player((0, -3, 0))
    bpy.ops.liminal64.piece_add(type="COLLECTABLE")
    run = play(80, script="80 forward", sound=True, rules=True)
    [taken] = [each.step for each in run.fired if each.step > 0]
    assert onsets(run.sound / 32768) == [approx(taken, abs=1)]
    assert levels(run.sound / 32768).max() > 0.1


def test_a_game_without_a_sounds_file_says_so():
    add_speaker(440)
    contents = prepare().checked()
    for files in ({}, {name: data[:-1] for name, data in contents.files.items()}):
        with pytest.raises(LiminalError, match="A sound's file is missing"):
            play(contents=replace(contents, files=files))


def test_any_bytes_in_a_sounds_file_are_harmless(scene):
    scene.liminal64.music = stereo_sound(200, 300, 0.1)
    for number in range(16):
        add_speaker(tone_sound(400, 0.1), pitch=0.25 + number / 4)
    contents, chance = prepare().checked(), np.random.default_rng(0)
    files = {name: chance.bytes(len(data)) for name, data in contents.files.items()}
    assert heard(20, contents=replace(contents, files=files)).any()


def test_damaged_sound_records_are_refused_or_harmless(scene, tmp_path):
    require("sanitized")
    add_floor()
    add_camera()
    add_pair(((0, 2, 1), (0, 0, 0)), ((9, 0, 1), (0, 0, 180), 2))
    scene.liminal64.music = stereo_sound(200, 300, 0.1)
    add_speaker(400, (9, 3, 1), cone_volume_outer=0.5)
    for obj in (add_player(), add_body("Crate", (1, 0, 0.55))):
        activate(obj)
        bpy.ops.liminal64.sound_fill()
    contents = prepare().checked()
    assert {each.tag for each in sounds.SECTIONS} <= SceneFile(contents.scene).sections.keys()
    (tmp_path / "src").mkdir()
    fuzzer = Path(__file__).parents[1] / "c/scene_fuzz.c"
    (tmp_path / "src/main.c").write_bytes(fuzzer.read_bytes())
    with built_blind(contents, [], "sanitized", tmp_path) as folder:
        output = subprocess.check_output([folder / DESKTOP_GAME], cwd=folder, timeout=300)
    played, refused = map(int, output.split()[-2:])
    assert played > 300 and refused > 300


def test_the_manuals_script_runs(scene):
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/sound.md").read_text())[1], {})
    assert scene.liminal64.music.name == "Chime" and len(prepare().checked().files) == 1
