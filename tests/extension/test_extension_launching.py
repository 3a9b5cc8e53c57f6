"""Finding the tools and starting them, against programs that stand in for them."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from liminal64.addon.problems import LiminalError
from liminal64.exporters.launch import ares, places
from liminal64.exporters.launch.build import Build
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import Tools, environment
from support import stand_ins
from support.game import prepare, require

OWN_SETTINGS = {"Nintendo64/ExpansionPak": "true", "VirtualPad1/A": "my button"}


def save_settings(folder, settings=OWN_SETTINGS):
    path = folder / "ares/settings.bml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(settings))
    return path


@pytest.fixture
def rom(tmp_path):
    (tmp_path / "my game.z64").touch()
    return tmp_path / "my game.z64"


@pytest.mark.parametrize("start", [ares.play, ares.start_unseen])
@pytest.mark.parametrize("version", [147, 148, 149])
@pytest.mark.parametrize("packaging", ["plain", "flatpak"])
def test_any_version_plays_and_the_users_settings_stay(
    bare_computer, rom, monkeypatch, packaging, version, start
):
    monkeypatch.setenv("DISPLAY", ":never-opened")
    if packaging == "flatpak":
        stand_ins.flatpak(bare_computer / "bin", version)
        theirs = save_settings(bare_computer / ".var/app/dev.ares.ares/data")
    else:
        stand_ins.emulator(bare_computer / "bin/ares", version)
        theirs = save_settings(bare_computer / ".local/share")
    seen = stand_ins.played(start(rom, Tools()))
    assert seen["roms"] == [str(rom)]
    assert json.loads(theirs.read_text()) == OWN_SETTINGS
    if start is ares.play:
        assert seen["VirtualPad1/A"] == "my button"
    if version >= 148 or (start is ares.start_unseen and packaging == "plain"):
        homebrew = "Developer/HomebrewMode" if version > 148 else "General/HomebrewMode"
        assert (seen["Nintendo64/ExpansionPak"], seen[homebrew]) == ("false", "true")


def test_a_controller_set_up_in_either_emulator_is_kept(bare_computer, rom):
    stand_ins.emulator(bare_computer / "bin/ares")

    def button():
        return stand_ins.played(ares.play(rom, Tools())).get("VirtualPad1/A")

    assert button() is None
    save_settings(bare_computer / ".local/share")
    assert button() == "my button"
    save_settings(places.cache(), {"VirtualPad1/A": "set during Run"})
    assert button() == "set during Run"
    save_settings(bare_computer / ".local/share", {"VirtualPad1/A": "a new pad"})
    assert button() == "a new pad"


@pytest.mark.parametrize(
    ("system", "place"),
    [
        ("win32", "Program Files/ares-v148/ares.exe"),
        ("win32", "AppData/Local/Programs/ares/ares.exe"),
        ("win32", "AppData/Local/Microsoft/WinGet/Packages/ares-emulator.ares/ares-v148/ares.exe"),
        ("win32", "scoop/apps/ares/current/ares.exe"),
        ("darwin", "Applications/ares.app/Contents/MacOS/ares"),
        ("darwin", "Applications/ares-v148/ares.app/Contents/MacOS/ares"),
        ("linux", ".local/share/flatpak/exports/bin/dev.ares.ares"),
    ],
)
def test_the_emulator_is_found_in_its_usual_places(bare_computer, monkeypatch, system, place):
    monkeypatch.setattr(places, "SYSTEM", system)
    monkeypatch.setenv("ProgramFiles", str(bare_computer / "Program Files"))
    assert Tools().ares.path is None
    path = stand_ins.program(bare_computer / place)
    assert Tools().ares.path == path


@pytest.fixture
def msys2(bare_computer, monkeypatch):
    monkeypatch.setattr(places, "SYSTEM", "win32")
    monkeypatch.setenv("MSYS2_ROOT", str(bare_computer / "msys64"))
    return bare_computer / "msys64"


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("place", ["/opt/libdragon", "/pyrite64-sdk"])
def test_the_sdk_is_found_within_msys2(msys2, monkeypatch, place, named):
    monkeypatch.setenv("N64_INST", place if named else "")
    sdk = stand_ins.sdk(msys2 / place[1:])
    assert Tools().libdragon.path == sdk and Tools().tiny3d.path


def test_a_drive_in_msys2s_notation_is_understood(msys2):
    assert places.native("/d/n64/sdk") == Path("D:/n64/sdk")


def test_msys2s_make_and_its_helpers_come_before_any_on_path(msys2, bare_computer):
    for name in ("make", "gmake", "find"):
        stand_ins.program(bare_computer / "bin" / name)
    own = stand_ins.program(msys2 / "usr/bin/make.exe")
    folders = environment()["PATH"].split(os.pathsep)
    assert Tools().make.path == own
    assert folders.index(str(own.parent)) < folders.index(str(bare_computer / "bin"))


@pytest.fixture
def project(scene, tmp_path):
    require("sanitized")  # for make
    prepare().write(tmp_path / "game")
    return tmp_path / "game"


@pytest.mark.parametrize(
    ("folder", "header", "cause"),
    [
        ("my sdk", "t3d_state_set_lighting_mode", "a path with a space"),
        ("sdk", "t3d_init", "Tiny3D is too old.*22 April 2026"),
    ],
)
def test_an_sdk_that_cannot_work_gives_the_cause(project, tmp_path, folder, header, cause):
    sdk = stand_ins.sdk(tmp_path / folder, header)
    with pytest.raises(LiminalError, match=cause):
        Build(project, "ares", Tools(str(sdk)))
    by_hand = subprocess.run(
        ["make", f"N64_INST={sdk}"], cwd=project, capture_output=True, text=True
    )
    assert by_hand.returncode and re.search(cause, by_hand.stderr)


@pytest.mark.parametrize("sdk", ["stand-in", "ares"])
def test_a_changed_file_or_flag_is_built_again_and_nothing_else(project, tmp_path, sdk):
    if sdk == "ares":
        require("ares")
    tools = Tools() if sdk == "ares" else Tools(str(stand_ins.sdk(tmp_path / "sdk")))
    rom, sound = project / "untitled.z64", project / "filesystem/sfx/steps/left foot #1.wav"

    def build():
        run = Build(project, "ares", tools)
        run.wait()
        return sum("[CC]" in line for line in run.output)

    sound.parent.mkdir(parents=True)
    sound.write_text("the first take")
    sources = build()
    built_at = rom.stat().st_mtime_ns
    assert sources > 10 and build() == 0 and rom.stat().st_mtime_ns == built_at

    sound.write_text("an older take!")
    os.utime(sound, (0, 0))  # as a file from a backup has
    assert build() == 0 and b"an older take!" in rom.read_bytes()
    sound.unlink()
    assert build() == 0 and b"an older take!" not in rom.read_bytes()

    before, makefile = rom.read_bytes(), project / "Makefile"
    makefile.write_text(makefile.read_text().replace("# CFLAGS", "CFLAGS"))
    assert build() == sources and rom.read_bytes() != before


def test_a_changed_flag_is_built_again_for_the_desktop(project):
    (project / "src/main.c").write_text("int main(void) { return STATUS; }\n")
    makefile = (project / "Makefile").read_text()
    for status in (3, 4):
        (project / "Makefile").write_text(f"CFLAGS += -DSTATUS={status}\n{makefile}")
        variables = ["LIMINAL_SOURCES=src/main.c", "DESKTOP_LIBS=-lm"]
        Build(project, "desktop", Tools(), variables).wait()
        assert subprocess.run(project / "build/desktop/game").returncode == status


def test_a_program_needs_no_thread_and_never_waits_for_its_reader(tmp_path):
    code = "print('x' * 999_999); open('printed', 'w'); print('caf\\xe9', end=''); exit(3)"
    threads = threading.active_count()
    with Process([sys.executable, "-Xutf8", "-c", code], tmp_path, environment()) as process:
        assert threading.active_count() == threads
        for _ in range(3000):
            if (tmp_path / "printed").exists():
                break
            time.sleep(0.01)
        assert (tmp_path / "printed").exists()
        assert list(iter(lambda: process.read_line(30), None)) == ["x" * 999_999, "café"]
    assert process.status == 3


def test_a_line_is_read_whole_or_not_at_all(tmp_path):
    script = "printf half; touch began; until [ -e go ]; do sleep 0.01; done; echo ' and half'"
    with Process(["sh", "-c", script], tmp_path, environment()) as process:
        while not (tmp_path / "began").exists():
            assert process.read_line(0.01) is None
        assert process.read_line(0) is None and process.status is None
        (tmp_path / "go").touch()
        assert process.read_line(30) == "half and half"
