"""An export does not replace another scene's unnoticed, and clears up after a killed one."""

import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import bpy
import pytest

from liminal64.exporters.write import source, transaction
from support.game import prepare, require
from support.players import player_files
from support.window import run_in_window

pytestmark = pytest.mark.usefixtures("scene")


def save(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))


def warnings(folder):
    export = prepare()
    export.write(folder)
    return export.messages("WARNING")


@pytest.mark.quick
@pytest.mark.parametrize("other", ["two.blend", "elsewhere/one.blend"])
def test_another_file_is_warned_of_once(tmp_path, other):
    save(tmp_path / "one.blend")
    assert warnings(tmp_path / "game") == warnings(tmp_path / "game") == []
    save(tmp_path / other)
    (message,) = warnings(tmp_path / "game")
    assert f'the scene "Scene" of "{tmp_path / "one.blend"}"' in message
    assert warnings(tmp_path / "game") == []


@pytest.mark.parametrize("is_saved", [False, True])
def test_another_scene_is_warned_of_and_a_renamed_one_is_not(scene, tmp_path, is_saved):
    if is_saved:
        save(tmp_path / "one.blend")
    warnings(tmp_path / "game")
    scene.name = 'Cave "扉"'
    assert warnings(tmp_path / "game") == []
    bpy.context.window.scene = bpy.data.scenes.new("Second")
    (message,) = warnings(tmp_path / "game")
    assert 'Cave "扉"' in message


def test_files_that_are_not_saved_are_told_apart_by_their_titles(scene, tmp_path):
    scene.liminal64.title = "First"
    warnings(tmp_path)
    scene.liminal64.title = "Second"
    assert '"First"' in warnings(tmp_path)[0]


def test_a_new_title_a_copy_of_both_and_a_moved_file_are_the_same_game(scene, tmp_path):
    save(tmp_path / "here/level.blend")
    warnings(tmp_path / "here/game")
    assert str(tmp_path) not in (tmp_path / "here/game" / source.FILE).read_text()
    scene.liminal64.title = "Another Title"
    assert warnings(tmp_path / "here/game") == []
    shutil.copytree(tmp_path / "here", tmp_path / "copy")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "copy/level.blend"))
    assert warnings(tmp_path / "copy/game") == []
    (tmp_path / "here/level.blend").unlink()
    assert warnings(tmp_path / "here/game") == []


@pytest.mark.parametrize("text", ["", "<<<<<<< merged badly", "[]", '{"blend": 3}'])
def test_a_project_that_names_no_source_is_known_by_its_title(scene, tmp_path, text):
    scene.liminal64.title = "Old Game"
    warnings(tmp_path)
    (tmp_path / source.FILE).write_text(text)
    assert warnings(tmp_path) == []
    (tmp_path / source.FILE).write_text(text)
    scene.liminal64.title = "New Game"
    assert 'the game "Old_Game"' in warnings(tmp_path)[0]


def test_a_click_asks_first(archive, tmp_path):
    require("web")
    with_player = shutil.copy(archive, tmp_path / "with a player.zip")
    with zipfile.ZipFile(with_player, "a") as opened:
        for name, data in player_files("web").items():
            opened.writestr(name, data)
    seen = run_in_window(Path(__file__).with_name("replacing_session.py"), with_player, tmp_path)
    assert seen == {way: ["Other", "Scene"] for way in ("button", "browser", "build")}
    assert (tmp_path / "n64/web/index.html").is_file()


KILLED = """
import os, runpy, signal, sys
from pathlib import Path
apply = runpy.run_path(sys.argv[1])["apply"]
Path.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
apply(Path(sys.argv[2]), {"Makefile": b"half"})
"""


def test_the_next_export_clears_what_a_killed_one_left_and_nothing_else(tmp_path):
    warnings(tmp_path)
    killed = subprocess.run([sys.executable, "-c", KILLED, transaction.__file__, tmp_path])
    assert killed.returncode == -signal.SIGKILL and any(tmp_path.glob(".export-*/new0"))
    theirs = {tmp_path / ".export-settings/notes.txt", tmp_path / ".export-log"}
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("theirs")
    warnings(tmp_path)
    assert {path.name for path in tmp_path.glob(".*")} == {".export-settings", ".export-log"}
    assert all(path.exists() for path in theirs)
