"""Saved games: made in one run, and loaded in another."""

import random
import struct
import subprocess
from dataclasses import replace
from pathlib import Path

import bpy
import pytest
import saved_game
from saved_game import SAVE_IN_CAVE, fnv, whole_copies

from liminal64.exporters.launch import scratch
from liminal64.exporters.launch.game import Game
from liminal64.exporters.launch.ways import Ways
from support.build import add
from support.game import SANITIZERS, TOOLS, play, prepare, require
from support.install import ROOT
from support.levels import add_level, go, on, open_level, position
from support.physics import add_pair
from support.players import real_player
from support.rules import count, do, when

pytestmark = pytest.mark.usefixtures("scene")
FIXTURE = (ROOT / "tests/fixtures/saves/v1.eeprom").read_bytes
SAVED = {"coins": 5, "clé": 1, "gems": -70000, "offers": 0, "has_save": 1, "can_save": 1}


def loaded(save, on="sanitized"):
    return play(25, on=on, script="1 start", save=save).last


@pytest.mark.parametrize("platform", ["sanitized", "big-endian", "desktop", "web", "ares"])
def test_a_save_of_one_run_is_there_in_the_next(platform):
    saved_game.build()
    first = play(33, on=platform, script=SAVE_IN_CAVE, save=b"", states=[0])
    assert [state.variables["has_save"] for state in first.states] == [0, 1]
    assert first.save == FIXTURE()
    start, last = play(25, on=platform, script="1 start", save=first.save, states=[0]).states
    assert (start.level, start.variables["offers"], start.variables["coins"]) == ("Field", 1, 0)
    assert (last.level, last.variables) == ("Cave", SAVED)
    assert position(last)[:] == pytest.approx((-5, 6, 0), abs=0.02)


def test_the_fixture_is_as_the_manual_says():
    [(sequence, game, record)] = whole_copies(FIXTURE())
    assert (sequence, game) == (1, fnv("Journey"))
    assert struct.unpack_from(">BB3I", record) == (1, 2, *map(fnv, ("Cave", "Field", "Camp")))
    numbers = [number / 65536 for number in struct.unpack_from(">11i", record, 14)]
    assert numbers == pytest.approx([-5, 6, 0, 1, 0, 0, 0, 1, 0, 0, -9.81], abs=1e-4)
    stored = {int.from_bytes(name): n for name, n in struct.iter_unpack(">3si", record[58:])}
    names = ("coins", "clé", "gems")
    assert stored == {(fnv(n) >> 24 ^ fnv(n)) % 2**24: SAVED[n] for n in names}


def test_a_save_outlives_added_and_removed_variables_objects_and_levels():
    field, cave = saved_game.build()
    field.liminal64.rules[0].actions.remove(1)  # clé
    on("L", count("apples"), count("zebras"))
    add_level("Attic")
    open_level(cave)
    add("Anvil")
    bpy.data.objects["Camp"].location = (7, 7, 0)
    open_level(field)
    last = loaded(FIXTURE())
    assert last.level == "Cave"
    assert last.variables == {k: v for k, v in SAVED.items() if k != "clé"} | {
        "apples": 0,
        "zebras": 0,
    }
    assert position(last)[:] == pytest.approx((7, 7, 0), abs=0.02)


def test_with_its_checkpoint_gone_the_level_starts_at_its_start():
    saved_game.build()
    bpy.data.objects["Camp"].name = "Elsewhere"
    last = loaded(FIXTURE())
    assert (last.level, last.variables["coins"]) == ("Cave", 5)
    assert position(last)[:] == pytest.approx((3, 0, 0), abs=0.02)


def test_with_its_level_gone_the_game_goes_on_in_the_one_before():
    field, cave = saved_game.build()
    field.liminal64.rules[0].actions.remove(2)
    bpy.data.scenes.remove(cave)
    add_level("Attic", first=True)
    on("START", do("LOAD"))
    last = loaded(FIXTURE())
    assert (last.level, last.variables["coins"]) == ("Field", 5)


def test_with_both_gone_it_goes_on_in_the_first_level_that_is_no_title_screen(scene):
    add_level("Moor")
    when(None, "START", count("coins", 0))
    add_level("Title", first=True, player=None)
    on("START", do("LOAD"))
    last = loaded(FIXTURE())
    assert (last.level, last.variables["coins"]) == ("Moor", 5)


def test_a_spot_is_kept_with_the_players_size_and_gravity_while_it_has_ground():
    field, _ = saved_game.build()
    add_pair(((0, 2, 1.1), (0, 0, 0)), ((6, -4, 0.55), (0, 0, 90), 0.5))
    on("B", do("SET_GRAVITY", target=bpy.data.objects["Field Player"], vector=(0, 0, -3)))
    on("B", do("CHECKPOINT"), do("SAVE"))
    first = play(101, script="60 forward\n40 wait\n1 b", save=b"")
    before, after = (s.objects["Field Player"] for s in (first.last, loaded(first.save)))
    assert before.matrix.to_scale()[:] == pytest.approx((0.5,) * 3, abs=1e-3)
    assert sum(map(tuple, after.matrix), ()) == pytest.approx(
        sum(map(tuple, before.matrix), ()), abs=0.01
    )
    assert after.gravity[:] == pytest.approx((0, 0, -3), abs=1e-3)
    field.objects["Field Floor"].scale = (0.1, 0.1, 1)
    assert position(loaded(first.save))[:] == pytest.approx((0, 0, 0), abs=0.02)


def test_saving_on_the_way_out_saves_where_the_player_is_going():
    _, cave = saved_game.build()
    on("A", go(cave, bpy.data.objects["Camp"]), do("SAVE"))
    last = loaded(play(1, script="1 a", save=b"").save)
    assert last.level == "Cave" and position(last)[:] == pytest.approx((-5, 6, 0), abs=0.02)


def damaged():
    return FIXTURE()[:80] + b"\7" + FIXTURE()[81:]


@pytest.mark.parametrize(
    "save",
    [
        lambda: bytes(2048),
        lambda: random.Random(1).randbytes(5000),
        lambda: FIXTURE()[:40],
        damaged,
    ],
)
def test_a_blank_or_damaged_save_counts_as_none(save):
    saved_game.build()
    last = loaded(save())
    assert (last.level, last.variables["has_save"], last.variables["coins"]) == ("Field", 0, 0)


def test_another_games_save_counts_as_none():
    field, _ = saved_game.build()
    field.liminal64.title = "Voyage"
    assert loaded(FIXTURE()).variables["has_save"] == 0


def test_a_save_holds_135_variables_and_one_more_is_refused():
    add_level("Field", first=True)
    values = {f"a rather long name, number {n}": (n - 60) * 28_000_001 or 1 for n in range(135)}
    on("R", *(do("SET", variable=name, value=value) for name, value in values.items()), do("SAVE"))
    on("START", do("LOAD"))
    assert loaded(play(1, script="1 r", save=b"").save).variables == values
    on("L", count("one more"))
    [error] = prepare().messages("ERROR")
    assert "136 variables, and a save holds 135" in error


CODE = """
#include <stdio.h>
#include "liminal.h"
static void start(void)
{
    bool had = lm_game_load();
    lm_game_log("%d %d %d", had, lm_game_can_save(), (int)lm_variable_get("only in code"));
    lm_variable_add("only in code", 4);
    lm_game_log("%d", lm_game_save());
    for (int i = 0; i < 140; i++) {
        char name[16];
        sprintf(name, "v%d", i);
        lm_variable_set(name, 1);
    }
    lm_game_log("%d", lm_game_save());
}
int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


def test_code_saves_variables_of_its_own_and_is_told_when_they_do_not_fit():
    add_level("Field", first=True)
    first = play(code=CODE, save=b"")
    assert first.log[:2] == ["0 1 0", "1"] and "not saved" in first.log[2] and first.log[3] == "0"
    assert play(code=CODE, save=first.save).log[0] == "1 1 4"


def test_losing_power_at_any_block_leaves_the_old_save_or_the_new(tmp_path):
    require("sanitized")
    core, program = ROOT / "runtime/core", tmp_path / "cuts"
    sources = [
        Path(__file__).with_name("power_cuts.c"),
        core / "game/saves/chip.c",
        core / "scene/file.c",
    ]
    flags = ["-std=c11", "-Wall", "-Werror", "-O1", *SANITIZERS.split(), f"-I{core}"]
    subprocess.run([TOOLS.compiler.path, *flags, *sources, "-o", program], check=True)
    old, new, wrong = map(int, subprocess.check_output([program]).split())
    blocks = 10 + 128 + 40 + 40 + 3 + 128 + 128 + 11  # in the records that it saves
    assert (old, new, wrong) == (2 * blocks, 2 * 8, 0)


def test_with_no_chip_the_console_plays_on_and_keeps_the_save_until_the_power_goes():
    saved_game.build()
    contents = replace(prepare().checked(), saves=False)
    run = play(60, on="ares", script=f"{SAVE_IN_CAVE}\n1 a\n1 start", states=[0], contents=contents)
    assert run.states[0].text == ["No chip"]
    assert run.last.variables == SAVED | {"can_save": 0}


@pytest.mark.parametrize("saves", [False, True])
def test_the_roms_header_declares_a_chip_only_if_the_game_saves(saves):
    add_level("Field", first=True)
    on("R", do("SAVE" if saves else "RESPAWN"))
    contents = prepare().checked()
    with real_player("ares"), scratch.built(contents, "ares", TOOLS) as folder:
        compiled = (folder / contents.rom).read_bytes()
        joined = Game(folder, contents, "ares", Ways(TOOLS)).ship().read_bytes()
    assert compiled != joined
    assert compiled[0x3C:0x40] == joined[0x3C:0x40]
    assert (joined[0x3C:0x3E], joined[0x3F]) == (b"ED", 0x22 if saves else 0x02)


def test_code_that_saves_gets_a_chip_on_the_console():
    add_level("Field", first=True)
    assert play(on="ares", code=CODE).log[0] == "0 1 0"
