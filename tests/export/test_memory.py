"""The estimate of RAM, against what the runtime takes. It is never under."""

import random
import subprocess

import bpy
import memory_scenes
import numpy as np
import pytest
from export_support import add_grid

from liminal64.exporters import limits
from liminal64.exporters.compile import memory
from liminal64.exporters.compile.scene import compile_scene
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.launch.report import Transcript
from liminal64.exporters.launch.script import Action, Report
from liminal64.exporters.read.scene import read_scene
from liminal64.exporters.write import scene_file
from support.corpus import open_corpus
from support.fixtures import open_blend, stored_contents
from support.game import built_blind, play, prepare, require
from support.scene_file import SceneFile

pytestmark = pytest.mark.usefixtures("scene")


@pytest.fixture(scope="module")
def arena():
    """Gives the bytes that the core takes beside a scene's file, in the console's sizes."""
    require("big-endian")
    with built_blind(stored_contents(), [Action(0, report=Report.FRAME)], "big-endian") as folder:

        def used(data, files=()):
            for name in files:
                (folder / "filesystem" / name).write_bytes(files[name])
            (folder / "filesystem/scene.l64").write_bytes(data)
            output = subprocess.check_output(["qemu-mips", DESKTOP_GAME], cwd=folder, text=True)
            transcript = Transcript(stored_contents().rosters)
            for line in output.splitlines():
                transcript.read(line)
            return transcript.frames[0].memory - len(data)

        yield used


def drift(counts, used):
    """Say which sizes would explain what was measured."""
    names = [name for name, cost in memory.COSTS.items() if cost.core]
    table = np.array([[each[name] for name in names] for each in counts], float)
    sizes = np.linalg.lstsq(table, used, rcond=None)[0]
    lines = [
        f"  {name}: {size:.1f}, not {memory.COSTS[name].core}"
        for name, size in zip(names, sizes, strict=True)
        if abs(size - memory.COSTS[name].core) > 0.1
    ]
    if (miss := np.abs(table @ sizes - used).max()) > 1:
        lines.append(f"Those still miss by {miss:.0f} bytes, so a count is wrong or missing.")
    return "\n".join(["The core's sizes in exporters/compile/memory.py should be:", *lines])


def test_the_core_takes_what_the_table_says(arena):
    counts, used = [], []
    for seed in range(2 * len(memory.COSTS)):
        memory_scenes.random_scene(random.Random(seed))
        model = read_scene(bpy.context.scene, bpy.context.view_layer, [])
        sections = compile_scene(model, []).sections
        counts.append(memory.counts(sections))
        used.append(arena(scene_file.pack(sections), model.audio.files()))
    table = np.array([[each[name] for name in memory.COSTS] for each in counts])
    assert np.linalg.matrix_rank(table) == len(memory.COSTS), "the scenes must tell sizes apart"
    excess = table @ [cost.core for cost in memory.COSTS.values()] - used
    assert 0 <= excess.min() <= excess.max() < 1024, drift(counts, used)


def test_only_an_older_files_records_are_copied(arena):
    open_blend()
    file = SceneFile(prepare().checked().scene)
    rows = file.rows("OBJS")
    older = file.with_records({"OBJS": [row[:-4] for row in rows]})
    assert 0 <= arena(older) - arena(file.data) - len(b"".join(rows)) <= 16


def nearly_full():
    for number in range(3):
        add_grid(f"Hill {number}", 105, seed=number, location=(10 * number, 0, 0))
    bpy.context.scene.liminal64.spare_objects = 0
    room = limits.RAM - prepare().budget.ram_bytes
    bpy.data.objects["Hill 0"]["ballast"] = "x" * (room - 1000)
    assert prepare().budget.ram_bytes > 0.999 * limits.RAM


PASSING_BYTES = 32_000  # what libdragon may take and give back within a frame


def empty():
    pass


def a_real_level():
    open_corpus("floatland/platformer.blend")


@pytest.mark.parametrize(
    "make",
    [
        empty,
        open_blend,
        a_real_level,
        memory_scenes.many_objects,
        memory_scenes.many_sounds,
        memory_scenes.many_materials,
        memory_scenes.many_lights_and_a_portal,
        memory_scenes.many_bodies_with_a_past,
        nearly_full,
    ],
)
def test_the_console_takes_no_more_than_the_estimate_and_little_less(make):
    require("ares")
    make()
    export = prepare()
    used = play(1, on="ares", frames=[1], contents=export.checked()).frames[0].memory
    print(f"\n{make.__name__}: {export.budget.ram_bytes:,} expected, {used:,} used")
    assert 0.95 * export.budget.ram_bytes <= used <= export.budget.ram_bytes - PASSING_BYTES
