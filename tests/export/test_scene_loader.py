"""A damaged scene.l64 gives a sentence, and never a wild read."""

import struct
import subprocess
import textwrap
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
import pytest

from liminal64.exporters.format.constants import FORMAT_VERSION as VERSION
from liminal64.exporters.launch import scratch, simulate
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.launch.script import Action, Report
from support.build import add, add_camera
from support.characters import add_worm, bend
from support.fixtures import stored_contents, stored_file
from support.game import TOOLS, built_blind, prepare, require
from support.physics import add_pair, add_player
from support.playback import key
from support.rules import do, when
from support.scene_file import NONE, signed

FILE = stored_file()
NAN, HUGE = 0x7FC00000, 0x7F000000


def changed(offset, word):
    return FILE.data[:offset] + struct.pack(">I", word) + FILE.data[offset + 4 :]


def in_directory(tag, field, word):
    return signed(changed(20 + 20 * list(FILE.sections).index(tag) + 4 * field, word))


def in_record(tag, field, word):
    return signed(changed(FILE.sections[tag].offset + 4 * field, word))


def one_past(tag, field, target):
    return in_record(tag, field, FILE.count(target))


DAMAGE = {
    "empty": (b"", "not a Liminal64 scene"),
    "another kind of file": (b"\x89PNG" + FILE.data[4:], "not a Liminal64 scene"),
    "newer": (changed(4, VERSION + 1), f"{VERSION + 1}, newer than this runtime's {VERSION}"),
    "newer, and laid out otherwise": (changed(4, 70)[:20], "format version 70, newer"),
    "version 0": (changed(4, 0), "its version"),
    "cut short": (FILE.data[:-16], "its length"),
    "padded": (FILE.data + bytes(16), "its length"),
    "Windows line ends": (FILE.data.replace(b"\n", b"\r\n"), "its length"),
    "last bit": (FILE.data[:-1] + bytes([FILE.data[-1] ^ 1]), "its checksum"),
    "section count": (signed(changed(16, NONE)), "its directory"),
    "offset past the end": (in_directory("TEXT", 1, len(FILE.data) + 16), "its directory"),
    "overlap": (in_directory("OBJS", 1, FILE.sections["SCEN"].offset), "its directory"),
    "unaligned": (in_directory("TEXT", 1, FILE.sections["TEXT"].offset + 1), "its directory"),
    "count that wraps": (in_directory("VERT", 2, 1 << 27), "its directory"),
    "longer record": (in_directory("SCEN", 3, 60), "a section's layout"),
    "width": (in_directory("OBJS", 4, 2), "a section's layout"),
    "no settings": (in_directory("SCEN", 0, 0), "a section's layout"),
    "endless text": (in_directory("TEXT", 2, FILE.count("TEXT") - 1), "its text"),
    "too many spare objects": (in_record("SCEN", 5, NONE), "its settings"),
    "camera that is none": (in_record("SCEN", 2, 0), "its settings"),
    "parent": (one_past("OBJS", 2, "OBJS"), "an object"),
    "own parent": (in_record("OBJS", 2, 0), "depend on each other"),
    "not a number": (in_record("OBJS", 14, NAN), "an object"),
    "tag": (one_past("TAGS", 0, "TEXT"), "a tag"),
    "property": (in_record("PROP", 1, 4), "a custom property"),
    "target": (one_past("CONS", 2, "OBJS"), "a constraint"),
    "constraint type": (in_record("CONS", 0, 99), "a constraint"),
    "lens": (in_record("CAMS", 1, HUGE), "a camera"),
    "light": (in_record("LITE", 1, NAN), "a light"),
    "keys": (in_record("TRAK", 2, NONE), "an animation track"),
    "key": (in_record("KEYS", 0, 1), "a keyframe"),
    "cut": (one_past("CUTS", 0, "OBJS"), "a camera cut"),
    "batches": (one_past("MESH", 0, "BTCH"), "a mesh"),
    "vertices": (one_past("BTCH", 1, "VERT"), "a batch"),
    "index": (in_record("INDX", 0, 0x00017F02), "a batch"),
    "partner": (one_past("PORT", 1, "PORT"), "a portal"),
    "texture": (one_past("MATL", 9, "TEXR"), "a material"),
    "tile offset": (in_record("MATL", 26, NAN), "a material"),
    "texture format": (in_record("TEXR", 0, 9), "a texture"),
    "texels": (one_past("TEXR", 3, "TEXL"), "a texture"),
    "tree": (one_past("COLL", 1, "TREE"), "a collider"),
    "face": (in_record("FACE", 0, NONE), "a collision mesh"),
}


@pytest.fixture(scope="module", params=["sanitized", "big-endian"])
def load(request):
    """Runs the game on a file, or on none, and gives its exit status and its last line."""
    require(request.param)
    with built_blind(stored_contents(), [Action(2, report=Report.FRAME)], request.param) as folder:

        def run(data):
            path = folder / "filesystem/scene.l64"
            path.unlink() if data is None else path.write_bytes(data)
            command = ["qemu-mips"] * (request.param == "big-endian") + [folder / DESKTOP_GAME]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            assert not done.stderr
            return done.returncode, done.stdout.splitlines()[-1]

        yield run


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named(load, damage):
    data, cause = DAMAGE[damage]
    status, line = load(data)
    assert status == 1 and line.startswith("@error scene.l64 ") and cause in line
    assert "Export" in line and line.endswith(".")


def test_a_missing_file_is_named(load):
    assert load(None) == (1, "@error filesystem/scene.l64 is missing. Export the scene.")


def test_an_unknown_section_is_skipped(load):
    assert load(in_directory("CUTS", 0, int.from_bytes(b"NEWS"))) == (0, "@end")


def with_characters():
    add_camera()
    rig, skin = add_worm()
    add("Hat", parent=rig, parent_type="BONE", parent_bone="Neck")
    add_pair(((0, 0, 1), (0, 0, 0)), ((0, 0.1, 1), (0, 0, 180)), time_offset=-1)
    lamp = add("Lamp", bpy.data.lights.new("Lamp", "POINT"), parent=rig)
    key(lamp.data, "energy", {1: 10, 3: 100})
    key(skin.data.materials[0].node_tree.nodes["Emission"].inputs[1], "default_value", {1: 0, 3: 1})
    bpy.context.scene.frame_end = 3
    when(rig, "START", do("WALK_TO", place=add_player((0, -3, 0), view="THIRD")))
    when(rig, "START", do("PLAY_CLIP", clip=bend(rig, last=3), fade=0.1), do("SPAWN"))
    return prepare().checked()


@pytest.mark.usefixtures("scene")
@pytest.mark.parametrize("contents", [stored_contents, with_characters])
def test_seeded_mutations_are_refused_or_harmless(tmp_path, contents):
    require("sanitized")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.c").write_bytes(
        (Path(__file__).parents[1] / "c/scene_fuzz.c").read_bytes()
    )
    with built_blind(contents(), [], "sanitized", tmp_path) as folder:
        output = subprocess.check_output([folder / DESKTOP_GAME], cwd=folder, timeout=300)
    played, refused = map(int, output.splitlines()[-1].split())
    assert played > 300 and refused > 300


WATCH_THE_SCREEN = """
#include <libdragon.h>
#include "liminal.h"
static void print_screen(int unused) {
    const volatile uint32_t *origin = (void *)0xA4400004;
    const uint16_t *pixel = (void *)(0xA0000000 | *origin);
    for (int y = 0; y < 240; y++) {
        char row[321] = {0};
        for (int x = 0; x < 320; x++) row[x] = *pixel++ >> 1 ? '#' : '.';
        lm_game_log("|%.160s", row);
        lm_game_log("|%s", row + 160);
    }
}
int main(void) {
    timer_init();
    new_timer(TICKS_FROM_MS(700), TF_ONE_SHOT, print_screen);
    return lm_game_run(NULL);
}
"""


def test_the_console_writes_the_longest_error_on_its_screen(tmp_path):
    require("ares")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.c").write_text(WATCH_THE_SCREEN)
    contents, lines = replace(stored_contents(), scene=DAMAGE["newer"][0]), {"|": [], "@": []}
    with (
        scratch.built(contents, "ares", TOOLS, tmp_path) as folder,
        simulate.start_ares(folder / contents.rom, TOOLS) as ares,
    ):
        while len(lines["|"]) < 480 and (line := ares.read_line(180)) is not None:
            lines.get(line[:1], []).append(line[1:])
    lit = np.array([*"".join(lines["|"])]).reshape(30, 8, 40, 8) == "#"
    shown = ["".join(np.where(row, "#", " ")).rstrip() for row in lit.any(axis=(1, 3))]
    shapes = "".join(c if c == " " else "#" for c in lines["@"][0].removeprefix("error "))
    expected = ["", "", *(f"  {line}" for line in textwrap.wrap(shapes, 36))]
    assert len(expected) > 4 and shown == expected + [""] * (30 - len(expected))
