"""Run and Build on a computer with nothing installed, and which projects a player may stand for."""

import base64
import gzip
import json
import math
import re
import struct
import webbrowser
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlparse

import bpy
import numpy as np
import pytest
from mathutils import Euler, Vector

from liminal64.exporters.launch import places, players
from liminal64.exporters.write import rom
from liminal64.exporters.write.own_files import own_code
from liminal64.operators.status import status
from support import stand_ins
from support.build import add, add_box, add_camera
from support.game import play, prepare
from support.install import ROOT

RELEASED_TEMPLATE = ROOT / "tests/fixtures/template-0.1.0"


@pytest.fixture
def project(scene, tmp_path):
    add_box("Box")
    scene.liminal64.directory, scene.liminal64.title = str(tmp_path / "game"), "Café 64"
    bpy.ops.export_scene.liminal64()
    return tmp_path / "game"


@pytest.fixture
def opened(monkeypatch):
    """The pages that the browser was asked to open."""
    pages = []
    monkeypatch.setattr(
        webbrowser, "open", lambda url: pages.append(Path(unquote(urlparse(url).path))) or True
    )
    return pages


def files_in_rom(data):
    """By docs/shipping.md."""
    (start,) = struct.unpack_from(">I", data, 0x18)
    magic, count = struct.unpack_from(">4sI", data, start)
    entries = [struct.unpack_from(">II248s", data, start + 16 + 256 * i) for i in range(count)]
    assert magic == b"L64A" and all(offset % 16 == 0 for offset, _, _ in entries)
    return {name.rstrip(b"\0").decode(): data[at : at + size] for at, size, name in entries}


def files_in_page(path):
    files = json.loads(re.search(r'"files": (\[\[.*?\]\])', path.read_text())[1])
    return {name: gzip.decompress(base64.b64decode(data)) for name, data in files}


@pytest.mark.quick
def test_a_rom_and_a_page_are_built_with_no_tools(project, bare_computer):
    stand_ins.add_players()
    (project / "filesystem/sfx").mkdir()
    own = {"script.bin": b"mine", "sfx/pas léger.wav": b"odd", "empty": b""}
    for name, data in own.items():
        (project / "filesystem" / name).write_bytes(data)
    expected = own | {"scene.l64": prepare().checked().scene}

    bpy.ops.liminal64.build()
    data = (project / "Cafe_64.z64").read_bytes()
    assert files_in_rom(data) == expected and status.result == project / "Cafe_64.z64"
    assert data[0x20:0x34] == b"Cafe 64".ljust(20, b"\0") and len(data) % 16384 == 0

    bpy.ops.liminal64.build(target="WEB")
    assert files_in_page(project / "web/index.html") == expected
    assert "The notices of the stand-in" in (project / "web/index.html").read_text()


def test_what_no_cartridge_holds_is_refused_by_name(project, bare_computer):
    stand_ins.add_players()
    deep = project / "filesystem" / ("a" * 200) / ("b" * 50)
    deep.parent.mkdir()
    deep.touch()
    with pytest.raises(RuntimeError, match=r"bbb.* is too long"):
        bpy.ops.liminal64.build()
    with deep.rename(project / "filesystem/film.mpg").open("wb") as film:
        film.truncate(rom.MAX_SIZE)
    with pytest.raises(RuntimeError, match=r'holds 64.*"film.mpg"'):
        bpy.ops.liminal64.build()
    assert not list(project.glob("*.z64"))


def test_a_page_of_the_users_own_is_not_overwritten(project, bare_computer):
    stand_ins.add_players()
    for _ in range(2):
        bpy.ops.liminal64.build(target="WEB")
    (project / "web/index.html").write_text("<h1>My site</h1>")
    with pytest.raises(RuntimeError, match="no build wrote"):
        bpy.ops.liminal64.build(target="WEB")
    assert (project / "web/index.html").read_text() == "<h1>My site</h1>"


def test_a_player_of_other_sources_is_never_used(project, bare_computer, monkeypatch):
    stand_ins.add_players()
    players.find("web").program.unlink()
    sources = players.runtime_files()
    monkeypatch.setattr(players, "_sources_hash", players._sources_hash.__wrapped__)
    assert players.find("ares")
    for name in ("n64/system.c", "liminal.h", "liminal.mk", "template/src/main.c"):
        changed = sources | {name: sources[name] + b"\n"}
        monkeypatch.setattr(players, "runtime_files", lambda changed=changed: changed)
        assert players.find("ares") is None
    players.place("web").program.touch()
    with pytest.raises(RuntimeError, match=r"(?s)N64 player is of another version.*libdragon"):
        bpy.ops.liminal64.build()


def resaved(path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")


@pytest.mark.parametrize("template", ["today's", "released"])
def test_an_untouched_template_needs_no_compiler_however_it_was_saved(project, template):
    for name in ("Makefile", "src/main.c"):
        if template == "released":
            (project / name).write_bytes((RELEASED_TEMPLATE / Path(name).name).read_bytes())
        resaved(project / name)
    for litter in (".DS_Store", ".main.c.swp", "main.c~", "Thumbs.db"):
        (project / "src" / litter).touch()
    assert own_code(project) is None


@pytest.mark.parametrize("name", ["src/main.c", "src/more.cpp", "src/deep/rules.c", "Makefile"])
def test_code_is_never_left_out(project, bare_computer, opened, name):
    stand_ins.add_players()
    stand_ins.emulator(bare_computer / "bin/ares")
    (project / name).parent.mkdir(exist_ok=True)
    with (project / name).open("a") as file:
        file.write("CFLAGS += -DMINE\n" if name == "Makefile" else "int mine;\n")
    for operator in (bpy.ops.liminal64.build, bpy.ops.liminal64.run):
        with pytest.raises(RuntimeError, match=f"(?s)its own {name}.*libdragon.*Zig"):
            operator()
    assert not opened and not list(project.glob("*.z64"))


def test_the_message_says_what_is_missing_and_what_works(project, bare_computer):
    stand_ins.add_players()
    with pytest.raises(RuntimeError) as error:
        bpy.ops.liminal64.run(on="ARES")
    assert "ares was not found" in str(error.value) and "libdragon" not in str(error.value)
    assert "playing in the browser, building a ROM, building a web page" in str(error.value)


def test_run_takes_the_best_way_that_works_or_the_one_chosen(project, bare_computer, opened):
    stand_ins.add_players()
    bpy.ops.liminal64.run()
    assert files_in_page(opened.pop())["scene.l64"] == prepare().checked().scene
    stand_ins.emulator(bare_computer / "bin/ares")
    bpy.ops.liminal64.run()
    assert stand_ins.played(status.game)["roms"] == [str(project / "Cafe_64.z64")] and not opened
    bpy.ops.liminal64.run(on="WEB")
    assert len(opened) == 1 and status.game is None and not (project / "web").exists()


def test_with_no_browser_the_message_names_the_page(project, bare_computer, monkeypatch):
    stand_ins.add_players()
    monkeypatch.setattr(webbrowser, "open", lambda _url: False)
    with pytest.raises(RuntimeError, match=r'No web browser.*index\.html"'):
        bpy.ops.liminal64.run()


@pytest.mark.parametrize(
    ("player", "tilt"), [("alone", 65), ("alone", 120), ("alone", 0), ("a child", 65), (None, 65)]
)
def test_run_from_view_starts_at_the_viewports_eye(project, opened, player, tilt):
    add_camera()
    if player:
        add("Player", scale=(2, 2, 2)).liminal64.player.enabled = True
    if player == "a child":
        parent = add("Parent", location=(3, 1, 0), rotation_euler=(0, 0, 1))
        bpy.data.objects["Player"].parent = parent
    area = next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D")
    view, turn = area.spaces.active.region_3d, Euler((math.radians(tilt), 0, 2.2))
    view.view_location, view.view_distance = (4, -7, 30), 5
    view.view_rotation, view.view_perspective = turn.to_quaternion(), "PERSP"
    eye = turn.to_matrix().to_4x4()
    eye.translation = Vector((4, -7, 30)) + 5 * eye.col[2].xyz
    bpy.ops.export_scene.liminal64()
    true_start = (project / "filesystem/scene.l64").read_bytes()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(players, "FOLDER", project.parent / "players")
        patch.setattr(places, "previews", lambda: project.parent / "previews")
        stand_ins.add_players()
        bpy.ops.liminal64.run(on="WEB", from_view=True)
    contents = replace(status.export.checked(), scene=files_in_page(opened[0])["scene.l64"])
    seen = play(0, contents=contents).last.eye
    np.testing.assert_allclose(seen, eye, atol=0.08 if tilt == 0 else 1e-4)  # it cannot look plumb
    assert (
        (project / "filesystem/scene.l64").read_bytes() == true_start == prepare().checked().scene
    )
