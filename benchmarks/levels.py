"""Console time to load a level and to save, in ares, and what 20 levels add to the time of Run."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import bpy

from support import examples
from support.game import play, require
from support.levels import add_level, go, on, open_level
from support.players import real_player
from support.rules import do

LEVELS, RUNS = 20, 11


def large_level() -> bpy.types.Scene:
    examples.build("tour")
    bpy.context.scene.liminal64.is_level = True
    return bpy.context.scene


def loading() -> None:
    level = large_level()
    level.copy()  # with which it shares everything, and so loads in the slowest way
    add_level("Porch", first=True)
    on("A", go(level))
    on("B", *(do("SET", variable=f"v{n}", value=n + 1) for n in range(135)), do("SAVE"))
    script = "10 wait\n1 b\n299 wait\n1 a"
    idle, saving, loaded = play(340, on="ares", script=script, states=[10, 310], frames=[0]).states
    print(f"loading the tour: {loaded.worst_step_us / 1e6:.2f} s (target 0.5)")
    extra = (saving.worst_step_us - idle.worst_step_us) / 1000
    print(f"saving 135 variables adds {extra:.1f} ms to the worst step")


def run_time() -> float:
    moved = next(obj for obj in bpy.context.scene.objects if obj.type == "MESH")
    times = []
    for _ in range(RUNS):
        moved.location.x += 0.01
        start = time.process_time()
        bpy.ops.liminal64.run(on="WEB")
        times.append(time.process_time() - start)
    return statistics.median(times)


def running(name: str, make: Callable[[], bpy.types.Scene]) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    level = make()
    level.liminal64.is_first_level = True
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder) / "game.blend"))
        alone = run_time()
        for _ in range(LEVELS - 1):
            bpy.ops.scene.new(type="FULL_COPY")
        open_level(level)
        among = run_time()
    times = f"{alone:.3f} s alone, {among:.3f} s among {LEVELS}"
    print(f"Run, {name}: {times}: {among / alone:.2f} times (target 1.5)")


def starter() -> bpy.types.Scene:
    bpy.ops.liminal64.starter_add()
    return bpy.context.scene


def main() -> None:
    with real_player("web"), patch("webbrowser.open", lambda _: True):
        running("the starter scene", starter)
        running("the tour", large_level)
    require("ares")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    loading()
