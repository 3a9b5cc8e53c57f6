"""Each subcommand, called in this Blender as `blender -c liminal64` calls it."""

import base64
import gzip
import json
import math
import re
import struct
import sys
import wave
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from mathutils import Quaternion
from PIL import Image

from liminal64 import cli
from support import stand_ins
from support.build import add, add_box, add_camera, glow
from support.game import require
from support.levels import add_level, go, open_level
from support.rules import count, do, wait, when
from support.sound import pitch, stereo_sound


@pytest.fixture
def command(capfd, monkeypatch):
    def call(*words):
        monkeypatch.setattr(sys, "stdout", sys.__stdout__)  # pytest's own bypasses the descriptor
        capfd.readouterr()
        status = cli.run([str(word) for word in words], in_blender=True)
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


@pytest.fixture
def save(scene, tmp_path):
    """A red box that slides 2 m along X in a second. Call this to get it as a file."""
    box = add_box("Box", material=glow((1, 0, 0)), rotation_euler=(0, 0, 0.5), scale=(1, 2, 3))
    for frame, box.location.x in ((1, 0), (25, 2)):
        box.keyframe_insert("location", frame=frame)
    add_camera((0, -12, 0))
    scene.view_settings.view_transform = "Standard"

    def to_file(name="level.blend"):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / name))
        return tmp_path / name

    return to_file


@pytest.mark.quick
def test_check_gives_the_budget_as_text_and_as_json(command, save):
    path = save()
    text, data = command("check", path), command("check", path, "--json")
    assert (text.status, data.status) == (0, 0)
    assert text.out.split()[:2] == ["Triangles", "12"]
    report = json.loads(data.out)
    assert (report["triangles"], report["errors"], report["warnings"]) == (12, [], [])


def test_check_measures_if_it_is_asked_to(command, save):
    path = save()
    assert "measure" not in json.loads(command("check", path, "--json").out)
    worst = json.loads(command("check", path, "--measure", "--json").out)["measure"]["worst"][0]
    assert (worst["position"], worst["views"], worst["triangles"]) == ([0, -12, 0], 1, 12)
    assert worst["frame_ms"] == max(worst["cpu_ms"], worst["rsp_ms"], worst["fill_ms"]) > 0
    assert f"60 fps (CPU {worst['cpu_ms']:.1f}" in command("check", path, "--measure").out


@pytest.mark.parametrize(("on", "times"), [("desktop", []), ("ares", ["cpu_ms", "rsp_ms"])])
def test_simulate_reports_the_frame_that_it_pictures(command, save, tmp_path, on, times):
    require(on)
    words = "simulate", save(), "--steps", 1, "--on", on
    frame = json.loads(command(*words, "--picture", tmp_path / "last.png").out)["frame"]
    assert list(frame) == ["views", "triangles", "dropped", *times, "fill_ms"]
    assert list(frame.values())[:3] == [1, 12, 0] and 0.8 < frame["fill_ms"] < 2
    assert all(0.1 < frame[name] < 2 for name in times)


def test_a_fault_in_the_scene_is_named_and_nothing_is_written(command, save, tmp_path):
    for owner, target in (("Box", "Camera"), ("Camera", "Box")):
        bpy.data.objects[owner].liminal64.constraints.add().target = bpy.data.objects[target]
    path = save()
    checked, exported = command("check", path, "--json"), command("export", path, tmp_path / "out")
    assert (checked.status, exported.status) == (1, 1)
    assert "Box" in json.loads(checked.out)["errors"][0] and "Box" in exported.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("suffix", [".blend", ".glb", ".gltf", ".obj", ".missing"])
def test_a_file_that_cannot_be_opened_is_named(command, scene, tmp_path, suffix):
    path = tmp_path / f"level{suffix}"
    if suffix != ".missing":
        path.write_text("not a scene")
    text, data = command("check", path), command("check", path, "--json")
    assert (text.status, data.status) == (1, 1)
    assert path.name in text.err.splitlines()[-1] and path.name in json.loads(data.out)["errors"][0]


@pytest.mark.parametrize(
    "words",
    ["", "frobnicate", "check", "export a.blend", "simulate a.blend", "run a.blend --on tv"]
    + ["build a.blend game --for tv", "export a.blend game --for web"]
    + [f"simulate a.blend --steps {steps}" for steps in ("-1", "1.5", "1e3", "9" * 12)],
)
def test_wrong_usage_gives_2(command, words):
    result = command(*words.split())
    assert result.status == 2 and "usage: liminal64" in result.err


@pytest.mark.parametrize(("suffix", "kind"), [(".glb", "GLB"), (".gltf", "GLTF_SEPARATE")])
def test_gltf_is_read(command, save, tmp_path, suffix, kind):
    path = tmp_path / f"level{suffix}"
    bpy.ops.export_scene.gltf(filepath=str(path), export_format=kind)
    assert json.loads(command("check", path, "--json").out)["triangles"] == 12


@pytest.mark.quick
@pytest.mark.parametrize(("first", "last"), [(0, 480), (1, 49)])
def test_a_gltf_animation_sets_the_frame_range(command, scene, tmp_path, first, last):
    require("desktop")
    box = add_box("Box")
    for frame, box.location.x in ((first, 0), (last, 20)):
        box.keyframe_insert("location", frame=frame)
    scene.frame_start, scene.frame_end = first, last
    frame = first + (last - first) * 3 // 4
    scene.frame_set(frame)
    expected = box.matrix_world.translation[:]
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "level.glb"))
    result = command("simulate", tmp_path / "level.glb", "--steps", (frame - first) * 60 // 24)
    assert json.loads(result.out)["objects"]["Box"]["position"] == pytest.approx(expected, abs=0.01)
    assert (bpy.context.scene.frame_start, bpy.context.scene.frame_end) == (first, last)


def test_a_newer_blenders_file_gives_a_warning(command, save):
    path = save()
    major, minor = bpy.app.version[:2]
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
    data = path.read_bytes()
    own, newer = (f"{major}{each:02}".encode() for each in (minor, minor + 1))
    path.write_bytes(data[:17].replace(own, newer) + data[17:])
    (warning,) = json.loads(command("check", path, "--json").out)["warnings"]
    assert f"saved by Blender {major}.{minor + 1}" in warning


def test_a_files_scripts_are_not_run(command, save, tmp_path):
    script = bpy.data.texts.new("start.py")
    script.write(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    script.use_module = True
    path = save()
    bpy.context.preferences.filepaths.use_scripts_auto_execute = True
    try:
        assert command("check", path).status == 0
    finally:
        bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("on", ["desktop", "ares", "web"])
def test_simulate_reports_states_and_the_picture(command, save, tmp_path, on):
    require(on)
    out, png = tmp_path / "new/state.json", tmp_path / "new/frame.png"
    result = command("simulate", save(), "--steps", 60, "--on", on, "--out", out, "--picture", png)
    assert (result.status, result.out) == (0, "")
    box = json.loads(out.read_text())["objects"]["Box"]
    assert box["position"] == pytest.approx([2, 0, 0], abs=1e-3)
    assert box["rotation"] == pytest.approx(Quaternion((0, 0, 1), 0.5)[:], abs=1e-3)
    assert box["scale"] == pytest.approx([1, 2, 3], abs=1e-3)
    picture = np.array(Image.open(png).convert("RGB"))
    assert picture.shape == (240, 320, 3)
    assert picture[120, 160 + round(2 / 12 * 320 * 50 / 36)].tolist() == [255, 0, 0]


def test_simulate_records_what_was_heard(command, save, tmp_path):
    require("desktop")
    bpy.context.scene.liminal64.music = stereo_sound(400, 600)
    assert command("simulate", save(), "--steps", 30, "--sound", tmp_path / "a/b.wav").status == 0
    with wave.open(str(tmp_path / "a/b.wav")) as file:
        assert file.getparams()[:4] == (2, 2, 22050, 11025)
        samples = np.frombuffer(file.readframes(11025), "<i2").reshape(-1, 2)
    assert [pitch(side) for side in samples.T] == pytest.approx([400, 600], abs=0.2)


def test_simulate_plays_a_script_with_a_projects_code(command, save, tmp_path):
    require("desktop")
    add_box("Floor", (40, 40, 1), location=(0, 0, -0.5))
    add(
        "Player", location=(5, 0, 0), rotation_euler=(0, 0, math.pi)
    ).liminal64.player.enabled = True
    path, project, script = save(), tmp_path / "game", tmp_path / "walk.txt"
    assert command("export", path, project).out == f"{project}\n"
    main = project / "src/main.c"
    main.write_text(
        '#include "liminal.h"\nstatic void start(void) { lm_game_log("mine"); }\n'
        "int main(void) { return lm_game_run(&(lm_game){.start = start}); }\n"
    )
    script.write_text("60 forward\n")
    words = ["simulate", path, "--steps", 60, "--input", script, "--project", project]
    report = json.loads(command(*words).out)
    assert report["log"] == ["mine"] and report["objects"]["Player"]["position"][1] < -2
    assert not (project / "build").exists()

    assert "--project" not in command(*words).err
    left_out = command(*words[:4])
    assert json.loads(left_out.out)["log"] == []
    assert "src/main.c" in left_out.err and "--project" in left_out.err

    script.write_text("60 forward\nsideways\n")
    assert "line 2" in command(*words).err.lower()
    main.write_text("int main(void) { return nothing; }\n")
    result = command(*words[:4], *words[6:])
    assert result.status == 1 and "src/main.c:1" in result.err


def test_a_project_with_no_code_beside_the_file_needs_no_note(command, save, tmp_path):
    require("desktop")
    path = save()
    command("export", path, tmp_path / "n64")
    assert "--project" not in command("simulate", path, "--steps", 1).err


def test_a_users_script_bin_is_just_a_file(command, save, tmp_path):
    require("desktop")
    path, project = save(), tmp_path / "game"
    command("export", path, project)
    (project / "filesystem/script.bin").write_text("my-own-dialogue")
    (project / "src/main.c").write_text("""
        #include <stdio.h>
        #include "liminal.h"
        static void start(void) {
            char text[32];
            lm_game_log("%s", fgets(text, sizeof text, fopen("filesystem/script.bin", "r")));
        }
        int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """)
    report = json.loads(command("simulate", path, "--steps", 3, "--project", project).out)
    assert (report["steps"], report["log"]) == (3, ["my-own-dialogue"])

    # With no display, a game stops where a simulation would go on.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "offscreen")
        played = command("run", path, "--on", "desktop", "--project", project)
    assert played.status == 1 and "no display to play on" in played.out


def test_with_the_players_build_and_run_need_no_tools(command, save, bare_computer, monkeypatch):
    stand_ins.add_players()
    path, project, opened = save(), bare_computer / "game", []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    assert command("build", path, project).out == f"{project}/level.z64\n"
    assert command("build", path, project, "--for", "web").out == f"{project}/web/index.html\n"
    assert command("run", path).status == 0
    assert Path(opened.pop().removeprefix("file://")).exists()

    stand_ins.emulator(bare_computer / "bin/ares", 149)
    assert json.loads(command("run", path).out)["roms"][0].endswith("level.z64") and not opened
    assert command("run", path, "--on", "web").status == 0 and opened

    (project / "src/main.c").write_text("int main(void) { return 0; }")
    for words in (["build", path, project], ["run", path, "--project", project]):
        refused = command(*words)
        assert refused.status == 1 and "its own src/main.c" in refused.err
    without, _, with_code = command("doctor").out.partition("With code")
    assert "Building a ROM is ready" in without and "Building a web page needs: Zig" in with_code


def test_build_compiles_a_projects_code_for_the_web(command, save, tmp_path):
    require("web")
    path, project = save(), tmp_path / "My Game"
    command("export", path, project)
    main = project / "src/main.c"
    main.write_text(main.read_text().replace("/* Your rules", 'lm_game_log("my own line"); /*'))
    assert command("build", path, project, "--for", "web").out == f"{project}/web/index.html\n"
    page = (project / "web/index.html").read_text()
    packed = re.search('"player": "(.*?)"', page)[1]
    assert b"my own line" in gzip.decompress(base64.b64decode(packed)) and "wasi-libc" in page


def test_build_makes_a_rom(command, save, tmp_path):
    require("ares")
    result = command("build", save(), tmp_path / "My Game")
    rom = tmp_path / "My Game/level.z64"
    assert (result.status, result.out) == (0, f"{rom}\n")
    magic, title = struct.unpack_from(">I28x20s", rom.read_bytes())
    assert (magic, title.rstrip(b"\0 ")) == (0x80371240, b"level")


def test_without_the_sdk_build_and_doctor_say_where_to_get_it(command, save, tmp_path, monkeypatch):
    monkeypatch.setenv("N64_INST", str(tmp_path))
    built, doctor = command("build", save(), tmp_path / "game"), command("doctor")
    assert built.status == 1 and "libdragon was not found" in built.err and "https://" in built.err
    assert (tmp_path / "game/filesystem/scene.l64").exists()
    assert doctor.status == 0 and "Building a ROM needs: libdragon" in doctor.out


def test_preview_saves_the_cameras_picture(command, save, tmp_path):
    assert command("preview", save(), tmp_path / "seen.png").status == 0
    picture = np.array(Image.open(tmp_path / "seen.png").convert("RGB")).astype(int)
    red, green, _ = picture[120, 160]
    assert picture.shape == (240, 320, 3) and red > green + 100


@pytest.mark.quick
def test_preview_looks_through_a_gltf_camera_and_makes_its_folder(command, save, tmp_path):
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y = 1920, 1080  # as a glTF file is taken to be
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "level.glb"), export_cameras=True)
    assert command("preview", save(), tmp_path / "blend.png").status == 0
    result = command("preview", tmp_path / "level.glb", tmp_path / "new/gltf.png")
    assert result.status == 0 and '"Camera" is used' in result.err
    pictures = (np.array(Image.open(tmp_path / name)) for name in ("blend.png", "new/gltf.png"))
    blend, gltf = ((picture != picture[0, 0]).any(axis=2) for picture in pictures)
    assert blend.sum() > 1000 and (blend != gltf).sum() < 50


def test_preview_names_a_faulty_portal(command, save, tmp_path):
    bpy.ops.liminal64.portal_pair_add()
    bpy.data.objects["Portal B"].scale = (2, 1, 2)
    result = command("preview", save(), tmp_path / "seen.png")
    assert result.status == 1 and 'error: Portal "Portal B" is stretched' in result.err


def test_simulate_reports_variables_text_and_the_rules_that_ran(command, save):
    require("desktop")
    when(bpy.data.objects["Box"], "TIMER", count("ticks"), seconds=0.1)
    when(None, "START", wait(0.05), do("SAY", text="{ticks} so far"))
    report = json.loads(command("simulate", save(), "--steps", 13, "--log-rules").out)
    assert (report["level"], report["variables"]) == ("Scene", {"ticks": 2})
    assert report["text"] == ["2 so far"]
    ran = [(each["step"], each["owner"], each["number"]) for each in report["rules"]]
    assert ran == [(0, None, 1), (6, "Box", 1), (12, "Box", 1)]


def test_simulate_starts_in_the_active_level_and_keeps_a_save_in_a_file(command, save, tmp_path):
    require("desktop")
    active = bpy.context.scene
    cave = add_level("Cave", first=True)
    when(cave, "START", do("SAVE"))
    active.liminal64.is_level = True
    when(active, "START", count("runs"), go(cave), conditions=[("has_save", "EQUAL", 0)])
    when(active, "START", do("LOAD"), count("runs", 10))
    open_level(active)
    words = ("simulate", save(), "--save", tmp_path / "new/game.sav", "--steps")
    results = [json.loads(command(*words, steps).out) for steps in (0, 30, 30)]
    seen = [(each["level"], each["variables"]["runs"]) for each in results]
    assert seen == [("Scene", 11), ("Cave", 11), ("Cave", 21)]
    assert (tmp_path / "new/game.sav").stat().st_size == 2048
    assert json.loads(command("check", save(), "--json").out)["levels"].keys() == {"Cave", "Scene"}
