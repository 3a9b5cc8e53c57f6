"""What comes out of each platform's device, when a game is played in real time."""

import time

import bpy
import numpy as np
import pytest
from pytest import approx

from liminal64.addon.synthesis import RATE
from liminal64.exporters.launch import ares, scratch
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.report import listen
from liminal64.exporters.launch.tools import environment
from support.game import TOOLS, prepare, require
from support.levels import add_level, go, open_level
from support.players import real_player
from support.rules import do, wait, when
from support.sound import add_speaker, level, pitch, stereo_sound, worst_click

pytestmark = pytest.mark.usefixtures("scene")

LEFT, RIGHT = 400, 600


def two_levels():
    """They share their music. The first saves and then leads to the second."""
    music = stereo_sound(LEFT, RIGHT, 0.5)
    first, second = add_level("First", first=True), add_level("Second")
    first.liminal64.music = second.liminal64.music = music
    when(first, "START", wait(0.2), do("SAVE"), wait(0.3), go(second))
    when(second, "START", wait(0.5), do("CALL", text="@end"))
    open_level(first)
    return prepare().checked()


def assert_unbroken(samples, rate, seconds):
    """From just after it begins, the music is in tune, on its sides, and has no gap."""
    start = np.flatnonzero(np.abs(samples[:, 0]) > 0.1)[0] + rate // 20
    part = samples[start : start + round(seconds * rate)]
    assert len(part) == round(seconds * rate)
    for side, hertz in zip(part.T, (LEFT, RIGHT), strict=True):
        assert pitch(side, rate) == approx(hertz, rel=0.0006)  # a cent
        assert worst_click(side, hertz, rate) < 0.03 * level(side)


SLOW = """
#include <libdragon.h>
#include "liminal.h"
static volatile int busy, gaps;
static void watch(int unused)
{
    if (*(volatile uint32_t *)0xA450000C & 1 << 30) busy++;
    else gaps += busy > 0;
}
static void draw(void) { wait_ms(70); }
static void call(const char *text, lm_object owner, lm_object visitor)
{
    lm_game_log("%d %d %d", get_tv_type() == TV_PAL, busy, gaps);
    lm_game_log("%s", text);
}
int main(void)
{
    timer_init();
    new_timer(TIMER_TICKS(1000), TF_CONTINUOUS, watch);
    return lm_game_run(&(lm_game){.draw = draw, .call = call});
}
"""


def recording_ares(rom, folder):
    """Start ares, with a device that writes to audio.raw more slowly than ares can play."""
    settings = ["Audio/Driver=SDL", "Video/Driver=None", "Input/Defocus=Allow"]
    command = [*ares._virtual_display(), TOOLS.ares.path, "--kiosk"]
    command += [
        "--settings-file",
        folder / "settings.bml",
        "--setting",
        "General/HomebrewMode=true",
    ]
    command += [word for each in settings for word in ("--setting", each)]
    to_disk = {"SDL_AUDIO_DRIVER": "disk", "SDL_AUDIO_DISK_TIMESCALE": "4"}
    to_disk["SDL_AUDIO_DISK_OUTPUT_FILE"] = str(folder / "audio.raw")
    return Process([*command, rom], folder, environment() | to_disk)


def recorded(folder):
    """What ares has played, at 12 kHz, which is below the whistle of its own resampler. Its device
    pads with zeros whenever it falls behind, and those are left out."""
    floats = np.fromfile(folder / "audio.raw", "<f4")
    samples = floats[: len(floats) // 2 * 2].reshape(-1, 2)
    samples = samples[samples.any(axis=1)]
    return samples[: len(samples) // 4 * 4].reshape(-1, 4, 2).mean(axis=1)


@pytest.mark.parametrize("region", ["E", "P"])
def test_the_console_plays_on_in_tune_through_slow_frames_a_save_and_a_load(tmp_path, region):
    require("ares")
    contents, files = two_levels(), {"src/main.c": SLOW.encode()}
    variables = [f"N64_ROM_REGION={region}", "N64_ROM_REGIONFREE="]
    with (
        scratch.built(contents, "ares", TOOLS, files=files, variables=variables) as folder,
        recording_ares(folder / contents.rom, tmp_path) as game,
    ):
        is_pal, busy_ms, gaps = map(int, listen(game, contents.rosters).log[-1].split())
    assert (is_pal, gaps) == (region == "P", 0) and busy_ms > 1300
    assert_unbroken(recorded(tmp_path), 12000, 1.1)


def test_a_rom_that_was_built_with_no_sdk_plays_its_music(tmp_path):
    require("ares")
    two_levels()
    bpy.context.scene.liminal64.directory = str(tmp_path / "game")
    with real_player("ares"):
        bpy.ops.liminal64.build()
    assert not (tmp_path / "game/build").exists()
    with recording_ares(next(tmp_path.glob("game/*.z64")), tmp_path):
        deadline = time.monotonic() + 120
        while not (tmp_path / "audio.raw").exists() or len(recorded(tmp_path)) < 2 * 12000:
            assert time.monotonic() < deadline
            time.sleep(0.5)
    assert_unbroken(recorded(tmp_path), 12000, 1.1)


OWN_AUDIO = """
#include <libdragon.h>
#include "liminal.h"
static int steps, written;
static void update(void)
{
    if (++steps == FIRST_STEP) audio_init(32000, 4);
    for (; steps >= FIRST_STEP && audio_can_write(); written++) audio_write_silence();
    if (steps == FIRST_STEP + 60) lm_game_log("%d", written), lm_game_log("@end");
}
int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


@pytest.mark.parametrize(("has_sound", "step"), [(False, 1), (True, 1), (True, 20)])
def test_a_game_that_starts_libdragons_audio_keeps_it(has_sound, step):
    require("ares")
    if has_sound:
        add_speaker(440)
    contents = prepare().checked()
    files = {"src/main.c": f"#define FIRST_STEP {step}\n{OWN_AUDIO}".encode()}
    with (
        scratch.built(contents, "ares", TOOLS, files=files) as folder,
        ares.start_unseen(folder / contents.rom, TOOLS) as game,
    ):
        log = listen(game, contents.rosters).log
    assert int(log[-1]) == approx(25 + 4, abs=2)  # a second's buffers, and those that wait
    assert sum("started libdragon's audio" in line for line in log) == has_sound


ENDS = """
#include "liminal.h"
static void call(const char *text, lm_object owner, lm_object visitor) { lm_game_log("%s", text); }
int main(void) { return lm_game_run(&(lm_game){.call = call}); }
"""


def test_the_desktop_plays_through_a_load_and_plays_on_with_no_device(display, tmp_path):
    require("desktop")
    contents, recording = two_levels(), tmp_path / "audio.raw"
    with scratch.built(contents, "desktop", TOOLS, files={"src/main.c": ENDS.encode()}) as folder:

        def log_with(driver):
            settings = {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(recording)}
            settings |= {"XDG_DATA_HOME": str(tmp_path), "SDL_DISKAUDIODELAY": "10"}
            with Process([folder / DESKTOP_GAME], folder, display | settings) as game:
                return "\n".join(listen(game, contents.rosters).log)

        assert "No audio device opened" in log_with("none")
        assert "No audio device opened" not in log_with("disk")
    samples = np.fromfile(recording, np.int16).reshape(-1, 2) / 32768
    seconds = len(samples[samples.any(axis=1)]) / RATE - 0.1
    assert seconds > 0.5
    assert_unbroken(samples, RATE, seconds)
