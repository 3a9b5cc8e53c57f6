"""The C in the manual and the README compiles, and the manual leaves nothing out."""

import re
import subprocess
import textwrap

import pytest

from liminal64.exporters.launch import scratch
from support.build import add, add_box
from support.game import TOOLS, play, prepare, require
from support.install import ROOT
from support.physics import add_floor, add_player

BLOCKS = {
    f"{page.stem}-{number}": textwrap.dedent(code)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    for number, code in enumerate(re.findall(r"(?ms)^ *```c\n(.*?)^ *```", page.read_text()), 1)
}
UNUSED = ("function", "variable", "parameter", "but-set-variable")


def as_source(name):
    """Give a block the header and the ids that it assumes. Statements go into a function."""
    code, function = BLOCKS[name], re.sub(r"\W", "_", f"block_{name}")
    if not re.search(r"(?m)^(static|typedef|struct|int main|#)", code):
        code = f"void {function}(void)\n{{\n{code}}}\n"
    lines = [
        *(f'#pragma GCC diagnostic ignored "-Wunused-{kind}"' for kind in UNUSED),
        '#include "liminal.h"',
        f"#define main {function}",
        *(
            f"#define {id_} {n}u"
            for n, id_ in enumerate({*re.findall(r"LM_(?:ID|LEVEL)_\w+", code)}, 1)
        ),
    ]
    return "\n".join([*lines, code])


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_compiles_without_warnings(name, tmp_path):
    require("sanitized")
    if "#include <libdragon.h>" in BLOCKS[name] and "#ifdef N64" not in BLOCKS[name]:
        pytest.skip("it is for the console alone")
    (tmp_path / "liminal_ids.h").touch()
    (tmp_path / "block.c").write_text(as_source(name))
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{ROOT / 'runtime'}"]
    subprocess.run([TOOLS.compiler.path, *flags, tmp_path / "block.c"], check=True)


def test_every_block_builds_for_the_console(scene):
    require("ares")
    contents = prepare().checked()
    files = {f"src/{name}.c": as_source(name).encode() for name in BLOCKS}
    with scratch.built(contents, "ares", TOOLS, files=files) as folder:
        assert len(list(folder.glob("build/n64/src/*-*.o"))) >= len(BLOCKS) > 0


def test_the_whole_game_can_be_won(scene):
    add_floor(40)
    add_player()
    add_box("Gate", location=(5, 0, 0))
    for distance in (2, 4):
        coin = add("Coin", location=(0, distance, 1), scale=(0.3,) * 3)
        coin.liminal64.tags, coin.liminal64.physics.collision = "coin", "TRIGGER"
    coin["worth"] = 5
    run = play(120, script="120 forward", code=BLOCKS["game-code-1"], states=[0])
    assert run.log == ["Score: 1", "Score: 6"]
    assert "Gate" in run.states[0].objects and "Gate" not in run.last.objects


def test_the_manual_names_every_call_and_no_other():
    header = (ROOT / "runtime/liminal.h").read_text()
    named = set(re.findall(r"\blm_\w+", (ROOT / "docs/game-code.md").read_text()))
    assert set(re.findall(r"\b(lm_\w+)\(", header)) <= named <= set(re.findall(r"\w+", header))
