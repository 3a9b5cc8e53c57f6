"""A project that the first release exported and built takes a new export, and runs."""

import subprocess
import sys

import pytest

from liminal64.exporters.launch import script, simulate
from liminal64.exporters.launch.build import DESKTOP_GAME, Build
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import environment
from support.fixtures import V1, open_blend
from support.game import TOOLS, prepare, require
from support.install import ROOT

COMMIT = "4a35c1d"
EXPORT = """
import sys
from pathlib import Path
from liminal64.exporters.write import project
scene, folder = map(Path, sys.argv[1:])
project.write(project.Contents("Every Feature", scene.read_bytes(), [], 0), folder)
"""
GAME = """
#include "liminal.h"
static void update(void) {
    static int steps;
    if (++steps != 5) return;
    int count = lm_property_get_int(lm_object_find("Sign 扉"), "count", 0);
    lm_game_log("The sign counts %d.", count);
}
int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


def export_as_released(folder, scratch):
    command = ["git", "-C", ROOT, "archive", "--prefix=liminal64/", COMMIT]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this needs git, and a clone whose history has the release {COMMIT}")
    subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
    subprocess.run(
        [sys.executable, "-c", EXPORT, V1 / "scene.l64", folder], cwd=scratch, check=True
    )


def build(folder, on):
    """On the desktop, only a simulation runs with no display."""
    (folder / script.SCRIPT_FILE).write_bytes(script.pack([script.Action(5)]))
    Build(folder, on, TOOLS, ["DESKTOP_FLAGS=-O0"], simulation=on == "desktop").wait()


def run(folder, on):
    if on == "ares":
        process = simulate.start_ares(folder / "Every_Feature.z64", TOOLS)
    else:
        process = Process([folder / DESKTOP_GAME], folder, environment())
    with process:
        lines = iter(lambda: process.read_line(120), None)
        return next((line for line in lines if line.startswith("The sign")), None)


def paths(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")}


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_a_new_export_over_a_built_project(tmp_path, on):
    require(on)
    folder = tmp_path / "game"
    export_as_released(folder, tmp_path)
    (folder / "src/main.c").write_text(GAME)
    build(folder, on)
    assert (folder / "liminal/core/world.c").exists() and any(folder.glob("build/**/world.d"))
    makefile = (folder / "Makefile").read_text()

    open_blend().objects["Sign 扉"]["count"] = 7
    export = prepare()
    export.write(folder)
    assert not export.messages("WARNING")
    export.write(tmp_path / "fresh")
    assert paths(folder / "liminal") == paths(tmp_path / "fresh/liminal")
    assert (folder / "src/main.c").read_text() == GAME
    assert (folder / "Makefile").read_text() == makefile
    build(folder, on)
    assert run(folder, on) == "The sign counts 7."
