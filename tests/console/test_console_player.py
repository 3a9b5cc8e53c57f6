"""A ROM that Python made from the N64 player, beside the same game compiled, in ares's window."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import bpy
import numpy as np
import pytest
from PIL import Image, ImageGrab

from liminal64.exporters.launch import ares
from support.game import TOOLS, require
from support.players import real_player

pytestmark = pytest.mark.console


@contextmanager
def own_display():
    if not shutil.which("Xvfb"):
        pytest.skip("not installed: Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x640x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def window_of(rom, monkeypatch):
    """Play a ROM as Run does, and return the screen once it shows a colourful, still picture."""
    with own_display() as display:
        monkeypatch.setenv("DISPLAY", display)
        with ares.play(rom, TOOLS) as game:
            last = None
            for _ in range(120):
                time.sleep(1)
                screen = np.array(ImageGrab.grab(xdisplay=display))[40:480]  # above the status bar
                if len(np.unique(screen.reshape(-1, 3), axis=0)) > 300 and (screen == last).all():
                    Image.fromarray(screen).save(rom.with_suffix(".png"))
                    return screen
                last = screen
            pytest.fail("\n".join(["No picture came.", *iter(lambda: game.read_line(0), None)]))


def test_it_shows_the_same_pixels_as_a_compiled_rom(scene, tmp_path, monkeypatch):
    require("ares")
    settings = tmp_path / "data/ares/settings.bml"
    settings.parent.mkdir(parents=True)
    settings.write_text("Audio\n  Driver: None\nInput\n  Defocus: Allow\n")
    bpy.ops.liminal64.starter_add()
    scene = bpy.context.scene
    bpy.data.batch_remove(
        [obj for obj in scene.objects if obj.animation_data]
    )  # for a still picture
    scene.liminal64.rules[0].actions[0].seconds = 0
    scene.liminal64.use_fog, scene.liminal64.fog_start = True, 5  # and a colourful one
    scene.liminal64.title = "It's #1: $5 \\ café, and more"

    def build(name):
        scene.liminal64.directory = str(tmp_path / name)
        bpy.ops.liminal64.build()
        (rom,) = (tmp_path / name).glob("*.z64")
        return rom

    compiled = build("compiled")
    with real_player("ares"):
        joined = build("joined")
        next(obj for obj in scene.objects if obj.liminal64.player.enabled).location.x += 0.05
        moved = build("moved")
    assert (compiled.parent / "build").exists() and not (joined.parent / "build").exists()
    assert joined.read_bytes()[0x20:0x40] == compiled.read_bytes()[0x20:0x40]

    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / ("cache" if "CACHE" in name else "data")))
    expected, found, other = (window_of(rom, monkeypatch) for rom in (compiled, joined, moved))
    assert np.array_equal(found, expected)
    assert (other != expected).any(axis=2).mean() > 0.01
