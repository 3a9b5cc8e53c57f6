"""Console time that music and eight voices take, in ares, and the time to encode a track.

The player walks a circle among two pairs of portals, and half of the speakers are beyond them. A
frame is 1/60 s. It includes deciding what is heard, reading the
cartridge, decoding and mixing.
"""

import os
import tempfile
import time
from unittest import mock

import bpy
import numpy as np

from support.assets import asset
from support.game import play, prepare, require
from support.physics import add_floor, add_pair, add_player
from support.sound import add_speaker

STEPS = 120
EFFECTS = ("coin.wav", "sound.wav", "jump.ogg", "target.flac", "walking.ogg")


def load(name: str) -> bpy.types.Sound:
    return bpy.data.sounds.load(str(asset(f"sounds/{name}")), check_existing=True)


def build(has_music: bool, voices: int, pitched: int) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_floor(400)
    add_player()
    add_pair(((0, 6, 1), (0, 0, 0)), ((100, 0, 1), (0, 0, 180)), "First ")
    add_pair(((100, 6, 1), (0, 0, 0)), ((-100, 0, 1), (0, 0, 180)), "Second ")
    bpy.context.scene.liminal64.music = load("country.mp3") if has_music else None
    for number in range(voices):
        place = ((0, 100, 0, -100)[number % 4] + number / 2 - 3, 3, 1)
        add_speaker(load(EFFECTS[number % 5]), place, pitch=0.8 if number < pitched else 1)


def cost(has_music: bool, voices: int, pitched: int = 0) -> tuple[float, float, int]:
    """Return the milliseconds of a frame's step and of its mixing, and the bytes in use."""
    build(has_music, voices, pitched)
    script = f"{STEPS} forward left"
    run = play(STEPS, on="ares", script=script, states=[2], frames=[STEPS], sound=True)
    return run.last.mean_step_us / 1000, np.mean(run.mix_us) / 1000, run.frames[0].memory


def encoding() -> None:
    build(True, 0, 0)
    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, XDG_CACHE_HOME=cache):
        times = []
        for _ in range(2):
            start = time.process_time()
            size = prepare().budget.sound_bytes
            times.append(time.process_time() - start)
    print(
        f"A stereo MP3 of 94 s: {times[0]:.2f} s to export (target: under 2 s), {times[1]:.2f} s "
        f"the next time, and {size / 2**20:.2f} MB of ROM"
    )


def main() -> None:
    encoding()
    require("ares")
    bare, _, bare_memory = cost(False, 0)
    cases = {
        "Music": (0, 0),
        "Music and 8 voices (target: under 2 ms)": (8, 0),
        "The same, each at another pitch": (8, 8),
        "Music and 16 voices": (16, 0),
    }
    for name, (voices, pitched) in cases.items():
        steps, mixing, memory = cost(True, voices, pitched)
        print(
            f"{name}: {steps - bare + mixing:.2f} ms a frame, of which {mixing:.2f} ms is mixing; "
            f"{(memory - bare_memory) / 1024:.1f} KB beside the device's"
        )
