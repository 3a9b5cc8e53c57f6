"""Time from a click on Run to playing the starter scene, in a Chromium that has started."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import bpy
from web.web_support import open_browser

from support.players import real_player

RUNS = 7
# Notes the time of the first frame after the game has begun to play.
WATCH = """
requestAnimationFrame(function look() {
  if (document.body?.dataset.state === "playing") window.playingSince = Date.now() / 1000;
  else requestAnimationFrame(look);
});
"""


def main() -> None:
    bpy.ops.liminal64.starter_add()
    opened: list[str] = []
    with (
        tempfile.TemporaryDirectory() as name,
        real_player("web"),
        open_browser() as browser,
        patch("webbrowser.open", lambda address: not opened.append(address)),
    ):
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(name) / "starter.blend"))
        context = browser.new_context(bypass_csp=True)  # which would stop wait_for_function
        context.add_init_script(WATCH)

        def run(tab: Any) -> tuple[float, float]:
            """Return the seconds until Blender is done, and until the game plays."""
            opened.clear()
            start = time.time()
            bpy.ops.liminal64.run(on="WEB")
            done = time.time()
            if tab.url == "about:blank":
                tab.goto(opened[0])
            since = tab.wait_for_function(f"window.playingSince > {start} && playingSince")
            return done - start, since.json_value() - start

        times = []
        for _ in range(RUNS):
            with context.new_page() as tab:
                times.append((*run(tab), *run(tab)))
    medians = [statistics.median(column) for column in zip(*times, strict=True)]
    for label, (blender, whole) in (("a new tab", medians[:2]), ("an open tab", medians[2:])):
        print(f"{label}: {whole:.2f} s (target 1), of which Blender takes {blender:.2f} s")
