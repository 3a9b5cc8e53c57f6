"""A level leaves nothing behind when it closes, and only a simulation has the harness."""

import subprocess
from collections import namedtuple
from pathlib import Path

import bpy
import pytest

from liminal64.exporters.launch import scratch, simulate
from liminal64.exporters.launch.build import DESKTOP_GAME
from support.build import add, add_camera
from support.fixtures import stored_contents
from support.game import TOOLS, built_blind, play, prepare, require
from support.physics import add_body, add_pair, add_player, add_room

GAME = Path(__file__).with_name("levels_in_turn.c").read_bytes()
Visit = namedtuple("Visit", "level digest revived memory")


def visits(lines):
    """Crates that are spawned inside each other go over a budget, which is logged too."""
    reports = (line for line in lines if not line.startswith(("@", "Over budget")))
    return [Visit(*map(int, line.split())) for line in reports]


@pytest.fixture
def levels(scene):
    """Two scene files. The first has every feature, and in the second the player carries a crate
    through a trigger and back in time."""
    add_room((0, 0, 0), (12, 12, 4))
    add_player()
    add_camera((0, -5, 3))
    add_body("Crate", (0, 0.9, 0.2), size=0.4)
    add("Zone", location=(0, 2, 1), scale=(0.3,) * 3).liminal64.physics.collision = "TRIGGER"
    add_pair(((0, 3, 1.1), (0, 0, 0)), ((-5, 0, 1.1), (0, 0, 90)), time_offset=-0.5)
    bpy.context.scene.liminal64.history = 3
    return {"0": stored_contents().scene, "1": prepare().checked().scene}


def test_two_levels_opened_100_times_play_as_in_a_fresh_process(levels, tmp_path):
    require("sanitized")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.c").write_bytes(GAME)
    with built_blind(stored_contents(), [], "sanitized", tmp_path) as folder:

        def run(order):
            for name, data in (levels | {"order": order.encode()}).items():
                (folder / "filesystem" / name).write_bytes(data)
            output = subprocess.check_output([folder / DESKTOP_GAME], cwd=folder, text=True)
            return visits(output.splitlines())

        fresh = run("0") + run("1")
        assert fresh[0].digest != fresh[1].digest
        assert [(each.revived, each.memory) for each in fresh] == [(0, 0), (0, 0)]
        assert run("01" * 100) == fresh * 100
        # Of one level's handles, only those of the scene's own objects hold when it opens again.
        assert [each.revived for each in run("111")] == [0, 1, 1]


def test_the_console_gets_all_its_memory_back_and_draws_the_same(levels):
    require("ares")
    contents = stored_contents()
    files = {f"filesystem/{name}": data for name, data in levels.items()}
    files |= {"filesystem/order": b"01" * 4, "src/main.c": GAME}
    with (
        scratch.built(contents, "ares", TOOLS, files=files) as folder,
        simulate.start_ares(folder / contents.rom, TOOLS) as ares,
    ):
        run = visits(simulate.listen(ares, contents.rosters).log)
    assert [each.digest for each in run] == [run[0].digest, run[1].digest] * 4
    assert len({each.memory for each in run[1:]}) == 1


SPAWNS_FOR_EVER = """
#include "liminal.h"
#include "liminal_ids.h"
static void start(void)
{
    lm_object first = lm_object_spawn(LM_ID_Model), last = first;
    int count = 0, revived = 0;
    for (; last; count++) {
        lm_object_destroy(last);
        last = lm_object_spawn(LM_ID_Model);
        revived += lm_object_exists(first);
    }
    lm_game_log("%d %d", count, revived);
}
int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


def test_a_slot_is_retired_before_a_handle_comes_back(scene):
    add("Model")
    scene.liminal64.spare_objects = 2
    count, revived = map(int, play(code=SPAWNS_FOR_EVER).log[0].split())
    assert count > 2 * 65_000 and revived == 0


def test_a_call_that_needs_a_level_says_so(scene):
    code = '#include "liminal.h"\nint main(void) { return (int)lm_clock_get(); }'
    with pytest.raises(Exception, match="Make this call from a callback of lm_game"):
        play(code=code)


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_a_shipped_game_has_no_harness(scene, on):
    require(on)
    contents = prepare().checked()

    def has_harness(files):
        with scratch.built(contents, on, TOOLS, files=files) as folder:
            [program] = folder.glob("build/n64/*.elf" if on == "ares" else DESKTOP_GAME)
            return b"@object" in program.read_bytes()

    assert has_harness({simulate.SCRIPT_FILE: b""})
    assert not has_harness({"filesystem/script.bin": b"the user's own"})
