"""Damaged rooms give a sentence, and never a wild read."""

import dataclasses
import struct
import subprocess
from pathlib import Path

import bpy
import pytest
from rooms_support import always_divide

from liminal64.addon.problems import LiminalError
from liminal64.exporters.launch.build import DESKTOP_GAME
from support import buildings
from support.build import add, add_camera
from support.game import built_blind, play, prepare, require
from support.physics import add_pair
from support.scene_file import NONE, SceneFile, signed

NOT_A_NUMBER = 0x7FC00000


@pytest.fixture
def contents(scene, monkeypatch):
    """It has slivers, a leaf whose contents are in groups, and a wall that the fuzzer destroys."""
    always_divide(monkeypatch)
    pieces = buildings.build(2, buildings.Style(thickness=0, gap=0.01, detail=4))
    next(obj for obj in pieces if obj.name.startswith("Wall")).name = "Lift"
    for number in range(25):
        add("Copy", bpy.data.meshes["Vase 0"], location=(1 + number % 5, 1 + number // 5, 0))
    add_camera((1, 1, 1.5), (9, 8, 1.5))
    add_pair(((3, 5, 1.2), (0, 0, 0)), ((9, 9, 1.2), (0, 0, 90)))
    return prepare().checked()


def test_damage_is_named(contents):
    file = SceneFile(contents.scene)
    for tag, word, value, subject in (
        ("ROOM", 16, NOT_A_NUMBER, "its rooms"),  # the last of its grid
        ("CELL", 4, 0, "a cell"),  # its own half
        ("CELL", 5, 1, "a cell"),  # both halves the same
        ("OPEN", 0, 0, "an opening"),  # to no leaf
        ("OPEN", 16, NOT_A_NUMBER, "an opening"),  # its last corner
        ("FIXT", 0, 0, "a fixture"),  # of the camera
        ("FIXT", 0, file.count("OBJS"), "a fixture"),
        ("HELD", 0, file.count("FIXT"), "a cell's contents"),
    ):
        at = file.sections[tag].offset + 4 * word
        damaged = signed(file.data[:at] + struct.pack(">I", value) + file.data[at + 4 :])
        with pytest.raises(LiminalError, match=subject):
            play(frames=[0], contents=dataclasses.replace(contents, scene=damaged))


def test_seeded_mutations_are_refused_or_harmless(contents, tmp_path):
    require("sanitized")
    (tmp_path / "src").mkdir()
    fuzzer = Path(__file__).parents[1] / "c/scene_fuzz.c"
    (tmp_path / "src/main.c").write_bytes(fuzzer.read_bytes())
    with built_blind(contents, [], "sanitized", tmp_path) as folder:
        output = subprocess.check_output([folder / DESKTOP_GAME], cwd=folder, timeout=300)
    played, refused = map(int, output.split())
    file = SceneFile(contents.scene)
    assert (NONE,) in file.records("HELD", ">I") and (1,) in file.records("OPEN", ">16xI")
    assert played > 200 and refused > 200
