"""The desktop has the web's controls. Real events come from xdotool, on a display of its own."""

import shutil
import subprocess
from pathlib import Path

import pytest
import web_support as web
from web_support import PATIENCE, RADIANS_PER_PIXEL, Step

from liminal64.exporters.launch import scratch
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.launch.process import Process
from support.game import TOOLS, prepare, require


@pytest.mark.skipif(not shutil.which("xdotool"), reason="not installed: xdotool")
def test_keys_walk_the_mouse_looks_and_escape_lets_go_and_then_quits(display):
    require("desktop")
    web.add_yard()
    files = {"src/main.c": Path(__file__).with_name("probe_game.c").read_bytes()}
    with (
        scratch.built(prepare().checked(), "desktop", TOOLS, files=files) as folder,
        Process([folder / DESKTOP_GAME], folder, display) as game,
    ):
        lines = iter(lambda: game.read_line(PATIENCE), None)
        steps = (Step.parse(line) for line in lines if line.startswith("step "))

        def send(words, until=lambda step: True):
            subprocess.run(["xdotool", *words.split()], env=display, check=True)
            return next(s for _, s in zip(range(60 * PATIENCE), steps, strict=False) if until(s))

        next(steps)
        send("search --sync --onlyvisible --name . windowfocus --sync")
        assert send("keydown w", lambda step: step.position.y > 1).stick == (0, 1)
        step = send("keyup w keydown d", lambda step: step.position.x > 1)
        assert (step.held, step.stick) == (web.C_RIGHT, (0, 0))
        assert send("keyup d key space", lambda step: step.held & web.A).held == web.A
        assert send("click 1", lambda step: step.held & web.B).held == web.B
        turned = send("mousemove_relative 100 0", lambda later: later.heading != step.heading)
        assert turned.heading - step.heading == pytest.approx(-100 * RADIANS_PER_PIXEL, abs=1e-3)

        send("key Escape sleep 0.2 mousemove_relative 50 0 key r", lambda step: step.held == web.R)
        assert next(steps).heading == turned.heading
        subprocess.run(["xdotool", "key", "Escape"], env=display, check=True)
        assert len(list(zip(range(60 * PATIENCE), steps, strict=False))) < 60 * PATIENCE
        assert game.status == 0
