"""Going from level to level, in the running game."""

import math
from dataclasses import replace

import bpy
import numpy as np
import pytest
from mathutils import Vector

from liminal64.addon.problems import LiminalError
from support.build import add, add_box, glow
from support.game import play, prepare
from support.levels import add_level, go, on, open_level, position
from support.rules import add_trigger, count, do, when

pytestmark = pytest.mark.usefixtures("scene")
CHANGE = 20  # steps after which the next level is in play


def two_levels():
    """A leads to B's Gate with Start, and to B's own start with Z. B leads back with Start."""
    b = add_level("B", player=(3, 0, 0))
    gate = add("Gate", location=(-4, 5, 0), rotation_euler=(0, 0, math.pi / 2))
    when(None, "START", count("visits"), do("SAY", text="{coins} coins, {visits} visits"))
    a = add_level("A", first=True)
    when(None, "START", count("coins", 3))
    on("START", go(b, gate))
    on("Z", go(b))
    on("START", go(a), scene=b)
    return a, b


@pytest.mark.parametrize("platform", ["sanitized", "big-endian", "web", "ares"])
def test_the_player_arrives_at_a_place_with_the_variables(platform):
    two_levels()
    run = play(
        CHANGE + 30,
        on=platform,
        script=f"1 start\n{CHANGE - 1} wait\n30 forward",
        states=[0, CHANGE],
    )
    before, arrived, last = run.states
    assert (before.level, arrived.level) == ("A", "B")
    assert before.variables == {"coins": 3, "visits": 0}
    assert arrived.text == ["3 coins, 1 visits"]
    assert position(arrived)[:] == pytest.approx((-4, 5, 0), abs=0.02)
    walked = position(last) - position(arrived)
    assert walked.normalized()[:] == pytest.approx((-1, 0, 0), abs=0.01)
    assert "A Floor" not in last.objects


def test_with_no_place_the_player_arrives_at_the_start():
    two_levels()
    assert position(play(CHANGE, script="1 z").last)[:] == pytest.approx((3, 0, 0), abs=0.02)


def test_a_button_that_stays_down_is_not_pressed_again_in_the_next_level():
    two_levels()
    last = play(200, script="200 start").last
    assert (last.level, last.variables) == ("B", {"coins": 3, "visits": 1})


def test_a_level_starts_afresh_each_time_and_respawns_where_the_player_came_in():
    _, b = two_levels()
    open_level(b)
    when(add_box("Vase", location=(9, 9, 1)), "BUTTON", do("DESTROY"), button="A")
    on("R", do("RESPAWN"))
    open_level(bpy.data.scenes["A"])
    script = "1 start\n29 wait\n1 a\n29 wait\n1 start\n29 wait\n1 start\n59 forward\n1 r"
    smashed, again, respawned = play(151, script=script, states=[59, 150]).states
    assert "Vase" not in smashed.objects and "Vase" in again.objects
    assert again.variables == {"coins": 6, "visits": 2}
    assert (position(again) - Vector((-4, 5, 0))).length > 1
    assert position(respawned)[:] == pytest.approx((-4, 5, 0), abs=0.02)


@pytest.mark.parametrize("platform", ["desktop", "ares"])
def test_the_picture_fades_to_black_and_into_the_next_level(platform):
    for scene, color in zip(two_levels(), ((1, 0, 0), (0, 1, 0)), strict=True):
        open_level(scene)
        add_box("Sky", (40, 40, 40), glow(color))
    open_level(bpy.data.scenes["A"])
    steps = [0, 8, 17, 26, 40]
    run = play(40, on=platform, script="1 z", pictures=steps)
    seen = [frame.picture[20, 160].astype(int) for frame in run.frames]
    expected = [(255, 0, 0), (136, 0, 0), (0, 0, 0), (0, 119, 0), (0, 255, 0)]
    assert np.abs(np.subtract(seen, expected)).max() <= 12, seen
    assert run.frames[2].picture.max() <= 8


def test_a_trigger_cannot_undo_the_way_out():
    _, b = two_levels()
    when(add_trigger("Exit", (0, 2, 1)), "ENTER", go(b))
    when(add_trigger("Lava", (0, 3.2, 1)), "ENTER", count("deaths"))
    last = play(120, script="60 forward").last
    assert (last.level, last.variables["deaths"]) == ("B", 0)


def test_a_scene_that_is_no_level_can_restart_itself(scene):
    when(add_box("Vase"), "BUTTON", do("DESTROY"), go(scene), button="A")
    when(None, "START", count("tries"))
    last = play(CHANGE, script="1 a").last
    assert "Vase" in last.objects and last.variables == {"tries": 2}


def test_levels_that_send_the_player_to_each_other_at_once_do_not_hang():
    a, b = two_levels()
    when(a, "START", go(b))
    when(b, "START", go(a))
    variables = play(180).last.variables
    assert variables["coins"] == 3 * variables["visits"] > 15


def test_a_new_game_clears_the_variables_and_starts_the_first_level():
    _, b = two_levels()
    on("A", do("NEW_GAME"), scene=b)
    last = play(80, script="1 z\n29 wait\n1 a").last
    assert (last.level, last.variables) == ("A", {"coins": 3, "visits": 0})


CODE = """
#include "liminal.h"
#include "liminal_ids.h"
static void start(void) { lm_game_log("start"); }
static void level(lm_level which)
{
    lm_game_log("%d%d %d%d%d %d", which == LM_LEVEL_A, which == lm_level_find("B"),
                lm_object_exists(LM_ID_A_Both), lm_object_exists(LM_ID_B_Both),
                lm_object_exists(LM_ID_Gate), (int)lm_variable_get("from code"));
    lm_variable_add("from code", 7);
    if (lm_object_exists(which) || lm_level_go(LM_ID_Gate, 0) || lm_level_go(lm_level_find("?"), 0))
        lm_game_log("confused");
    if (which == LM_LEVEL_A) lm_level_go(LM_LEVEL_B, "Gate");
}
int main(void) { return lm_game_run(&(lm_game){.start = start, .level = level}); }
"""


def test_code_hears_of_each_level_and_cannot_confuse_their_ids():
    _, b = two_levels()
    b.collection.objects.link(add("Both"))
    run = play(CHANGE, code=CODE)
    assert run.log == ["start", "10 100 0", "01 011 7"]
    assert position(run.last)[:] == pytest.approx((-4, 5, 0), abs=0.02)


def test_rules_are_logged_with_their_levels():
    two_levels()
    fired = play(CHANGE, script="1 z", rules=True).fired
    assert [(each.step, each.level) for each in fired] == [(0, "A"), (1, "A"), (19, "B")]


@pytest.mark.parametrize("name", ["scene-1.l64", "shared.bin", "levels.bin"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40] + bytes(40), bytes.swapcase]
)
def test_a_damaged_file_stops_the_game_with_words(name, damage):
    two_levels()
    contents = prepare().checked()
    files = {**contents.files, name: damage(contents.files[name])}
    if (name, files[name]) == ("levels.bin", b""):
        files[name] = b"L64G"
    with pytest.raises(LiminalError, match=r"(damaged|missing|not a Liminal64).*Export"):
        play(CHANGE, script="1 z", contents=replace(contents, files=files))


def test_the_console_has_as_much_memory_after_200_changes_as_after_the_first():
    a, b = two_levels()
    for here, there in ((a, b), (b, a)):
        open_level(here)
        add_box("Crate", material=glow((1, 1, 0)), location=(0, 3, 1))
        when(None, "TIMER", count("changes"), do("SAVE"), go(there), seconds=1 / 60)
    open_level(a)
    steps = [19, 19 + 5 * 100, 19 + 5 * 200]  # behind a curtain that is still shut, one takes 5
    run = play(steps[-1], on="ares", frames=steps, states=steps)
    assert [(s.level, s.variables["changes"]) for s in run.states] == [
        ("B", n) for n in (1, 101, 201)
    ]
    assert len({frame.memory for frame in run.frames}) == 1
