"""Users' names stay text: in C, in make, in the shell and in the ROM's header."""

import re
import subprocess

import bpy
import pytest

from liminal64.exporters.launch.build import Build
from support.build import add
from support.game import TOOLS, play, prepare, require

pytestmark = pytest.mark.usefixtures("scene")

NAMES = ["Bézier", "Bezier", "a.b", "a_b", "a b", "a_b_2", "A_B", "int", "1st", "扉", "🚪", "*/ x"]
NAMES += ["$(shell id)", '"', "\\", "two\nlines", "??/", "%s%n", " ", "u6249", "x" * 63]
TITLES = [
    "$(shell touch ran)",
    "`touch ran` $$HOME",
    "';touch ran;'",
    '";touch ran;"',
    "a#b \\",
    "50% a:b=c, (d) *",
    "--output ran",
    "two\nlines",
    "Bézier 扉",
    "扉",
    "../up",
    "NUL",
    "A title that is too long for the header of a ROM " * 4,
]


def header_title(title):
    return re.sub(r"[^ -~]", "?", title.replace("é", "e").replace("\\", "/"))[:20]


@pytest.mark.quick
def test_every_object_has_its_own_c_name_and_keeps_its_text(tmp_path):
    for name in NAMES:
        add(name)["note"] = name
    prepare().write(tmp_path)
    identifiers = re.findall(
        r"#define (LM_ID_\w+)", (tmp_path / "liminal/liminal_ids.h").read_text()
    )
    assert {"LM_ID_a_b", "LM_ID_a_b_2", "LM_ID_int", "LM_ID_1st", "LM_ID_Bezier"} < {*identifiers}
    code = """
    #include <string.h>
    #include "liminal_ids.h"
    static void start(void) {
        const lm_object all[] = {LM_ID_a_b, IDENTIFIERS};
        for (unsigned i = 0; i < sizeof all / sizeof *all; i++) {
            const char *name = lm_object_get_name(all[i]);
            if (lm_object_find(name) != all[i]) continue;
            if (strcmp(lm_property_get_text(all[i], "note", ""), name)) continue;
            for (; *name; name++) lm_game_log("%d", *name & 255);
            lm_game_log("0");
        }
    }
    int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """.replace("IDENTIFIERS", ", ".join(identifiers))
    first, *found, _ = bytes(map(int, play(code=code).log)).decode().split("\0")
    assert first == "a_b" and sorted(found) == sorted(NAMES)


@pytest.mark.parametrize("title", TITLES)
def test_a_title_reaches_the_shell_as_one_plain_word(scene, tmp_path, title):
    require("sanitized")
    scene.liminal64.title = title
    prepare().write(tmp_path)
    recipe = "include liminal/title.mk\nall:\n\t@printf '%s\\n' $(LIMINAL_NAME) $(LIMINAL_TITLE)"
    done = subprocess.run(
        ["make", "-sf", "-"], input=recipe, cwd=tmp_path, text=True, capture_output=True, check=True
    )
    name, word = done.stdout.splitlines()
    assert word == header_title(title.strip())
    assert re.fullmatch(r"[A-Za-z0-9][\w-]*", name, re.ASCII) and name != "NUL"
    assert not (tmp_path / "ran").exists()


FOLDER = "My Game/it's $(shell touch ran) `touch ran` #1 50% é"


def test_a_rom_builds_in_any_folder_under_any_title(scene, tmp_path):
    require("ares")
    folder = tmp_path / FOLDER
    for title in TITLES[:7]:
        scene.liminal64.title = title
        result = prepare()
        result.write(folder)
        Build(folder, "ares", TOOLS).wait()
        rom = (folder / result.checked().rom).read_bytes()
        assert rom[0x20:0x34].rstrip(b" \0").decode() == header_title(title)
    assert not [*tmp_path.rglob("ran")]


def test_the_desktop_game_builds_in_any_folder_and_cleans_only_its_own(scene, tmp_path):
    require("desktop")
    folder, scene.liminal64.title = tmp_path / FOLDER, TITLES[0]
    bpy.ops.export_scene.liminal64(directory=str(folder))
    subprocess.run(["make", "-sj2", "desktop", "DESKTOP_FLAGS=-O0"], cwd=folder, check=True)
    assert (folder / "build/desktop/game").is_file() and not [*tmp_path.rglob("ran")]
    (folder / "build/theirs").touch()
    subprocess.run(["make", "-s", "clean"], cwd=folder, check=True)
    assert [path.name for path in (folder / "build").iterdir()] == ["theirs"]
