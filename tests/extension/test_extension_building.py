"""Export, Build and Run, as the sidebar calls them."""

import time

import bpy
import pytest

from liminal64.addon.problems import LiminalError
from liminal64.exporters.launch.build import Build
from liminal64.exporters.launch.tools import Tools
from liminal64.exporters.launch.ways import BUILDS
from liminal64.operators import status as background
from liminal64.operators.preferences import tools
from liminal64.operators.project import ways_for
from liminal64.operators.status import status
from support.build import add_box
from support.game import require
from support.install import MODULE


@pytest.fixture
def preferences():
    chosen = bpy.context.preferences.addons[MODULE].preferences
    yield chosen
    chosen.sdk_path = chosen.ares_path = ""


def start(folder, recipe):
    """A build in the background, of a project whose Makefile has only `recipe`."""
    require("desktop")
    (folder / "Makefile").write_text(f"desktop:\n\t@{recipe}\n")
    finished = []
    background.follow_build(Build(folder, "desktop", Tools()), lambda: finished.append(True))
    return finished


def tick_until(condition):
    """With no window, Blender runs no timers."""
    for _ in range(3000):
        background._tick()
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


@pytest.mark.quick
def test_export_goes_beside_the_file_once_it_is_saved(scene, tmp_path):
    add_box("Box")
    with pytest.raises(RuntimeError, match="not saved yet"):
        bpy.ops.export_scene.liminal64()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.export_scene.liminal64()
    assert (tmp_path / "n64/filesystem/scene.l64").exists()
    assert status.export_of(scene).budget.triangles == 12


def test_a_tilde_that_names_no_home_is_part_of_the_folders_name(scene, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.export_scene.liminal64(directory="~first draft")
    assert (tmp_path / "~first draft/filesystem/scene.l64").exists()


def test_a_click_on_a_problem_selects_its_object(scene):
    add_box("Fine").select_set(True)
    flat = add_box("Flat", scale=(1, 1, 0))
    bpy.ops.liminal64.check()
    bpy.ops.liminal64.problem_select(name=status.export_of(scene).problems[0].object)
    assert bpy.context.selected_objects == [flat] and bpy.context.object == flat


def test_a_build_goes_on_in_the_background(scene, tmp_path):
    finished = start(tmp_path, "while [ ! -e go ]; do sleep 0.02; done")
    background._tick()
    assert status.build and not finished
    (tmp_path / "go").touch()
    tick_until(lambda: not status.build)
    assert finished and not status.failed


@pytest.mark.parametrize("how", ["button", "export", "new file"])
def test_cancelling_ends_all_that_the_build_started(scene, tmp_path, how):
    finished = start(tmp_path, "(touch began; while [ ! -e go ]; do sleep 0.02; done; touch ended)")
    tick_until((tmp_path / "began").exists)
    if how == "button":
        bpy.ops.liminal64.build_cancel()
    elif how == "export":
        bpy.ops.export_scene.liminal64(directory=str(tmp_path / "game"))
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    (tmp_path / "go").touch()
    time.sleep(0.3)
    assert not (status.build or finished or (tmp_path / "ended").exists())


def test_a_failed_build_shows_the_compilers_error(scene, tmp_path):
    (tmp_path / "main.c").write_text("int main(void)\n{ return missing; }\n")
    finished = start(tmp_path, "$(CC) main.c")
    tick_until(lambda: not status.build)
    assert status.failed and not finished
    assert "main.c:2" in status.message and "missing" in status.message


def test_a_build_that_cannot_start_a_program_names_it(scene, tmp_path):
    start(tmp_path, "no-such-compiler main.c")
    tick_until(lambda: not status.build)
    assert status.failed and "no-such-compiler" in status.message


def test_a_moved_object_gives_a_new_rom_with_nothing_compiled(scene, tmp_path):
    require("ares")
    box = add_box("Box")
    scene.liminal64.directory, scene.liminal64.title = str(tmp_path), "game"

    def build():
        bpy.ops.liminal64.build()
        compiled = [*tmp_path.rglob("*.o"), *tmp_path.rglob("*.elf")]
        return (tmp_path / "game.z64").read_bytes(), {p: p.stat().st_mtime_ns for p in compiled}

    rom, stamps = build()
    box.location.x = 1
    new_rom, new_stamps = build()
    assert new_rom != rom and stamps and new_stamps == stamps


def test_the_preferences_come_before_the_environment(scene, preferences, tmp_path, monkeypatch):
    sdk, ares = tmp_path / "sdk", tmp_path / "ares.app/Contents/MacOS/ares"
    for path in (sdk / "include/n64.mk", sdk / "mips64-elf/lib/libt3d.a", ares):
        path.parent.mkdir(parents=True)
        path.touch(0o755)
    monkeypatch.setenv("N64_INST", "~nobody at all/sdk")
    assert ways_for(scene).missing(BUILDS["ares"])
    with pytest.raises(LiminalError, match=r"libdragon was not found.*https://"):
        tools().libdragon.require()
    preferences.sdk_path, preferences.ares_path = str(sdk), str(tmp_path / "ares.app")
    assert (tools().libdragon.path, tools().ares.path) == (sdk, ares)
    assert not ways_for(scene).missing(BUILDS["ares"]) and bpy.ops.liminal64.build.poll()
