"""Files of version 1 open whole, and files of a later one say so."""

import functools
import itertools
import json
import operator

import bpy
import numpy as np
import pytest
from export_support import assert_same_surface, exported

from liminal64.addon import versions
from liminal64.exporters.compile import scene as compiler
from liminal64.exporters.compile.objects.lights import FittedLight
from liminal64.exporters.format import SECTIONS
from support.fixtures import open_blend, stored_contents, stored_file
from support.game import picture, play, prepare
from support.install import ROOT
from support.scene_file import SceneFile

WALK = {"steps": 120, "script": "120 forward", "states": [0, 30], "frames": [0, 60, 120]}


@pytest.fixture
def arranged_as_then(monkeypatch):
    """Version 1 fitted lights more roughly, and stored no face twice. All else must be the same."""
    lights = itertools.cycle(stored_file().records("LITE", ">If"))

    def fit_as_then(scene, *_):
        return {obj: FittedLight(*next(lights)) for obj in scene.objects if obj.light}

    monkeypatch.setattr(compiler, "_fit_lights", fit_as_then)
    monkeypatch.setattr(compiler, "arrange", lambda scene: {m: m for m in scene.mesh_users()})


def test_the_fixture_has_every_section_flag_and_kind():
    file = stored_file()
    released = json.loads((ROOT / "tests/released/0.1.0/scene_format.json").read_text())
    assert file.sections.keys() == {each.tag for each in SECTIONS} & released.keys()

    def kinds(tag, field=0):
        return {record[field] for record in file.records(tag, f">{file.sections[tag].size // 4}I")}

    for tag, field, count in [("TRAK", 0, 6), ("TEXR", 0, 9), ("PROP", 1, 4), ("CONS", 0, 3)]:
        assert kinds(tag, field) == {*range(count)}, tag
    assert kinds("COLL") == {0, 1, 2, 3} and kinds("BODY") == kinds("CAMS") == {0, 1}
    for tag, field, bits in [("MATL", 0, 10), ("PORT", 2, 3), ("OBJS", 1, 2), ("BODY", 1, 2)]:
        assert functools.reduce(operator.or_, kinds(tag, field)) == 2**bits - 1, tag


@pytest.mark.quick
def test_the_blend_exports_as_it_did_on_every_blender(arranged_as_then):
    assert open_blend().liminal64.version == 1
    export = prepare()
    assert not export.messages("WARNING")
    now, then = SceneFile(export.checked().scene), stored_file()
    assert [entry[:-1] for entry in now.objects] == [entry[:-1] for entry in then.objects]
    for tag in ("TEXT", "TAGS", "PROP", "CUTS", "PORT", "SCEN", "WTAG", "MATL", "TEXR", "COLL"):
        assert now.rows(tag) == [row.ljust(now.sections[tag].size, b"\0") for row in then.rows(tag)]
    for a, b in zip(now.objects, then.objects, strict=True):
        assert np.allclose(a.local, b.local, atol=1e-5), a.name
    assert_same_surface(now.triangles(), then.triangles())


def assert_same_play(run, other, tolerance):
    for a, b in zip(run.states, other.states, strict=True):
        assert a.clock == pytest.approx(b.clock, abs=1e-5) and a.objects.keys() == b.objects.keys()
        for name, state in a.objects.items():
            assert state.visible == b.objects[name].visible, name
            if state.velocity is None or name == "Player" or a.step <= 30:  # tumbling is chaotic
                assert np.allclose(state.matrix, b.objects[name].matrix, atol=tolerance), name
    assert (run.frames[0].views, run.frames[0].triangles) == (
        other.frames[0].views,
        other.frames[0].triangles,
    )


@pytest.mark.quick
def test_the_scene_file_plays_as_its_blend_shows(arranged_as_then):
    scene = open_blend()
    run = play(contents=stored_contents(), **WALK)
    assert_same_play(run, play(**WALK), 1e-3)
    scene.frame_set(13)  # 30 steps in
    for name in ("Lift", "Vane", "Rider", "Shadow", "Sign 扉", "Door B"):
        expected = scene.objects[name].matrix_world
        assert np.allclose(run.states[1].objects[name].matrix, expected, atol=2e-3), name
    x, y, _ = run.last.objects["Player"].matrix.translation
    assert -7 < x < -4 and y == pytest.approx(3, abs=0.01), "it has come out of Door B"
    assert run.last.clock == pytest.approx(1.5), "and half a second into the past"
    assert all(frame.views > 1 or frame.step == 120 for frame in run.frames)
    assert not any(frame.dropped for frame in run.frames)


@pytest.mark.parametrize("on", ["big-endian", "ares"])
def test_the_scene_file_plays_the_same_in_the_other_byte_order(on):
    contents = stored_contents()
    assert_same_play(play(on=on, contents=contents, **WALK), play(contents=contents, **WALK), 1e-3)


def test_the_scene_file_looks_as_a_new_export_does(arranged_as_then):
    open_blend()
    then = picture(contents=stored_contents()).astype(int)
    assert then.std() > 20 and np.abs(picture() - then).mean() < 0.5


@pytest.mark.quick
def test_a_newer_blend_is_refused_and_keeps_its_version(tmp_path):
    open_blend().liminal64.version = versions.VERSION + 1
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "newer.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "newer.blend"))
    with pytest.raises(RuntimeError, match=r"saved by a newer Liminal64.*Update the extension"):
        bpy.ops.export_scene.liminal64(directory=str(tmp_path / "game"))
    assert not (tmp_path / "game").exists()


def test_a_newer_export_is_replaced_whole(tmp_path):
    open_blend()
    prepare().write(tmp_path)
    (tmp_path / "filesystem/scene.l64").write_bytes(b"L64\x1a\0\0\0\x7f" + bytes(100))
    prepare().write(tmp_path)
    assert (tmp_path / "filesystem/scene.l64").read_bytes() == exported().data
