"""The exported folder: whose files are whose, and that a failure loses nothing."""

import os
import resource
import shutil
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import bpy
import pytest

from liminal64.addon.problems import LiminalError
from liminal64.exporters.write import project, transaction
from support.build import add_box
from support.game import prepare

pytestmark = pytest.mark.usefixtures("scene")


def tree(folder):
    """Each file's bytes and time, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns)
        if path.is_file()
        else None
        for path in folder.rglob("*")
    }


def contents_of(folder):
    return {name: entry[0] for name, entry in tree(folder).items() if entry}


def export(folder):
    assert bpy.ops.export_scene.liminal64(directory=str(folder)) == {"FINISHED"}


def plant(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.quick
def test_the_same_scene_gives_the_same_project_anywhere(tmp_path):
    add_box("Crate")
    export(tmp_path / "one")
    export(tmp_path / "My Game" / "two")
    files = contents_of(tmp_path / "one")
    assert files == contents_of(tmp_path / "My Game" / "two")
    assert {name.split("/")[0] for name in files} == {"Makefile", "src", "liminal", "filesystem"}


def test_moving_an_object_touches_only_the_scene_file(tmp_path):
    crate = add_box("Crate")
    export(tmp_path)
    before = tree(tmp_path)
    crate.location.x = 1
    export(tmp_path)
    assert dict(tree(tmp_path).items() ^ before.items()).keys() == {"filesystem/scene.l64"}


def test_the_users_changes_stay_and_the_runtime_is_renewed(tmp_path):
    export(tmp_path)
    fresh = contents_of(tmp_path)
    theirs = {"Makefile": "include liminal/liminal.mk", "src/main.c": "mine", "liminal/note": "!"}
    plant(tmp_path, {**theirs, "liminal/liminal.h": "edited", "liminal/old/old/retired.c": "old"})
    with (tmp_path / "liminal/files.txt").open("a") as listing:
        listing.write("liminal/old/old/retired.c\n")
    export(tmp_path)
    assert contents_of(tmp_path) == fresh | {name: text.encode() for name, text in theirs.items()}
    assert not (tmp_path / "liminal/old").exists()


def test_the_games_other_files_come_and_go_and_the_users_stay(tmp_path):
    contents = prepare().checked()
    project.write(replace(contents, files={"a/old": b"1", "b/kept": b"2"}), tmp_path)
    plant(tmp_path, {"filesystem/b/theirs": "3"})
    project.write(replace(contents, files={"b/kept": b"2", "new": b"4"}), tmp_path)
    expected = {"scene.l64": contents.scene, "b/kept": b"2", "b/theirs": b"3", "new": b"4"}
    assert contents_of(tmp_path / "filesystem") == expected


def test_a_folder_of_somebody_elses_keeps_all_of_it(tmp_path):
    names = ("Makefile", "src/game.cpp", "filesystem/song.xm64", "liminal/essay.txt", "build/a.o")
    plant(tmp_path, dict.fromkeys(names, "theirs"))
    before = tree(tmp_path)
    result = prepare()
    result.write(tmp_path)
    assert before.items() <= tree(tmp_path).items()
    assert not (tmp_path / "src/main.c").exists()
    assert any("include liminal/liminal.mk" in message for message in result.messages("WARNING"))


@pytest.mark.parametrize(
    "name",
    ["filesystem/scene.l64", "liminal/liminal.h", "liminal/files.txt", "liminal", "src/main.c/x"],
)
def test_a_file_in_the_way_is_never_overwritten(tmp_path, name):
    plant(tmp_path, {name: "theirs"})
    before = tree(tmp_path)
    try:
        prepare().write(tmp_path)
    except LiminalError as error:
        assert tree(tmp_path) == before and str(tmp_path) in str(error)
    assert (tmp_path / name).read_text() == "theirs"


def test_the_listing_cannot_have_other_files_deleted(tmp_path):
    folder = tmp_path / "game"
    export(folder)
    plant(tmp_path, {"outside": "theirs", "game/inside": "theirs"})
    with (folder / "liminal/files.txt").open("a") as listing:
        listing.write(f"inside\n../outside\nliminal/../../outside\n{tmp_path}/outside\n")
    export(folder)
    assert (tmp_path / "outside").exists() and (folder / "inside").exists()


def test_a_checkout_with_windows_line_ends_can_be_exported_into(tmp_path):
    export(tmp_path)
    fresh = contents_of(tmp_path / "liminal")
    for name, data in fresh.items():
        (tmp_path / "liminal" / name).write_bytes(data.replace(b"\n", b"\r\n"))
    export(tmp_path)
    assert contents_of(tmp_path / "liminal") == fresh


def test_a_relative_folder_needs_a_saved_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RuntimeError, match="not saved"):
        export("//build")
    assert not tree(tmp_path)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    export("//build")
    assert (tmp_path / "build/filesystem/scene.l64").is_file()


def test_a_scene_with_an_error_leaves_the_last_export(tmp_path):
    crate = add_box("Crate")
    export(tmp_path)
    before = tree(tmp_path)
    crate.location.x = 1e7
    with pytest.raises(RuntimeError, match="Crate"):
        export(tmp_path)
    assert tree(tmp_path) == before


@contextmanager
def as_an_ordinary_user():
    """Root can write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def test_an_unwritable_folder(monkeypatch):
    result, runtime = prepare(), dict(project.runtime_files())
    monkeypatch.setattr(project, "runtime_files", lambda: runtime)
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o555)
        with as_an_ordinary_user(), pytest.raises(LiminalError, match="Permission denied"):
            result.write(Path(name))
        assert not tree(Path(name))


@pytest.mark.parametrize("is_first", [True, False])
def test_a_disk_without_room(tmp_path, is_first):
    if not is_first:
        export(tmp_path / "game")
    for number in range(30):
        add_box(f"Crate {number}")
    result, before = prepare(), tree(tmp_path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(LiminalError, match="a disk with room"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
        try:
            result.write(tmp_path / "game")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert tree(tmp_path) == before


@contextmanager
def on_each_line(act):
    """Call `act` before each line that the writing of files runs."""

    def trace(frame, event, _):
        if event == "line":
            act()
        return trace if frame.f_code.co_filename == transaction.__file__ else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(earlier)


def test_an_interrupt_on_any_line_leaves_all_old_or_all_new(tmp_path):
    old = {"kept": "same", "changed": "old", "gone": "old"}
    changes = {"changed": b"new", "deep/down/added": b"new", "gone": None, "kept": b"same"}
    outcomes = []
    for stop in count():
        folder, lines = tmp_path / str(stop), count()
        plant(folder, old)

        def interrupt(lines=lines, stop=stop):
            if next(lines) == stop:
                raise KeyboardInterrupt

        try:
            with on_each_line(interrupt):
                transaction.apply(folder, changes)
            break
        except KeyboardInterrupt:
            outcomes.append({n: d for n, d in contents_of(folder).items() if n[0] != "."})
    whole = [{name: text.encode() for name, text in old.items()}, contents_of(folder)]
    assert len(outcomes) > 40 and all(outcome in whole for outcome in outcomes)


@pytest.mark.parametrize("is_first", [True, False])
def test_the_next_export_mends_what_a_crash_left(tmp_path, monkeypatch, is_first):
    runtime = {"core/a.c": b"1", "core/b.c": b"1", "template/Makefile": b"liminal.mk"}
    runtime["template/src/main.c"] = b""
    monkeypatch.setattr(project, "runtime_files", lambda: runtime)
    folder, wrecks = tmp_path / "game", []
    folder.mkdir()
    if not is_first:
        export(folder)
    runtime["core/c.c"] = runtime["core/a.c"] = runtime.pop("core/b.c") * 2
    add_box("Crate")

    def photograph():
        files = {name: data for name, data in contents_of(folder).items() if name[0] != "."}
        if not wrecks or wrecks[-1][0] != files:
            wrecks.append((files, shutil.copytree(folder, tmp_path / str(len(wrecks)))))

    result = prepare()
    with on_each_line(photograph):
        result.write(folder)
    assert len(wrecks) > 5
    crate = bpy.data.objects["Crate"]
    crate.name = "Renamed since"
    export(folder)
    for files, wreck in wrecks:
        assert is_first or "filesystem/scene.l64" in files
        export(wreck)
        assert {n: d for n, d in contents_of(wreck).items() if n[0] != "."} == contents_of(folder)
