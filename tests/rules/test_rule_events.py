"""The events that come from the world, and who counts as their visitor."""

import pytest

from support.build import add, add_box
from support.game import play
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import add_trigger, changes, count, do, wait, when


@pytest.fixture(autouse=True)
def player(scene):
    add_floor(200)
    return add_player()


def each_step(script, **options):
    steps = sum(int(line.split()[0]) for line in script.splitlines())
    return play(steps, script=script, states=range(steps), **options)


def player_y(run, step):
    return run.states[step].objects["Player"].matrix.translation.y


def count_each(owner, *events, **settings):
    for event in events:
        when(owner, event, count(event), **settings)


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_the_player_enters_and_leaves_where_its_capsule_meets_the_box(on):
    count_each(add_trigger("Zone", (0, 3, 1)), "ENTER", "LEAVE", "OCCUPIED", "EMPTIED")
    run = each_step("80 forward", on=on)
    [(entered, _)], [(left, _)] = changes(run, "ENTER"), changes(run, "LEAVE")
    assert player_y(run, entered - 1) < 2.5 - 0.3 <= player_y(run, entered)
    assert player_y(run, left - 1) <= 3.5 + 0.3 < player_y(run, left)
    assert changes(run, "OCCUPIED") == [(entered, 1)] and changes(run, "EMPTIED") == [(left, 1)]


def test_visitors_are_filtered_by_kind_and_tag():
    zone = add_trigger("Zone", (0, 0, 0), 3)
    add_body("Crate", (2, 0, 0.5), tags="heavy, wooden")
    add_body("Ball", (-2, 0, 0.5), "SPHERE")
    for visitor in ("PLAYER", "BODY", "ANY"):
        when(zone, "ENTER", count(visitor), visitor=visitor)
    when(zone, "ENTER", count("heavy"), visitor="ANY", tag=" heavy ")
    when(zone, "ENTER", count("heavy player"), tag="heavy")
    expected = {"PLAYER": 1, "BODY": 2, "ANY": 3, "heavy": 1, "heavy player": 0}
    assert play(5).last.variables == expected


def test_visitors_are_filtered_by_size():
    entry, _ = add_pair(((0, 2, 1.1), (0, 0, 0)), ((20, 0, 0.275), (0, 0, 180), 0.25))
    zone = add_trigger("Zone", (20, 1, 0))
    when(zone, "ENTER", count("small"), max_size=0.25)
    when(zone, "ENTER", count("large"), min_size=0.5)
    when(entry, "CROSS", count("crossed"))
    when(entry.liminal64.portal.partner, "CROSS", count("came back"))
    variables = play(120, script="120 forward").last.variables
    assert variables == {"small": 1, "large": 0, "crossed": 1, "came back": 0}


def test_a_plate_stays_down_until_the_last_visitor_has_gone_or_is_destroyed():
    plate = add_trigger("Plate", (0, 3, 0), 1)
    crate = add_body("Crate", (0.8, 3, 0.2), size=0.4)
    count_each(plate, "OCCUPIED", "EMPTIED", visitor="ANY")
    when(None, "BUTTON", do("DESTROY", target=crate), button="R")
    run = each_step("100 forward\n1 r\n5 wait")
    assert player_y(run, 100) > 5
    assert changes(run, "OCCUPIED") == [(1, 1)] and changes(run, "EMPTIED") == [(101, 1)]


def test_the_last_visitor_is_who_an_emptied_rule_acts_on():
    add_body("Ball", (5, 0, 4), "SPHERE")
    zone = add_trigger("Zone", (5, 0, 3))
    when(zone, "EMPTIED", do("DESTROY", use_visitor=True), visitor="BODY")
    assert "Ball" not in play(60).last.objects


HEARS_TRIGGERS = """
#include "liminal.h"
static void trigger(lm_object volume, lm_object who, bool entered) { lm_game_log("%d", entered); }
int main(void) { return lm_game_run(&(lm_game){.trigger = trigger}); }
"""


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_an_earlier_self_holds_a_plate_and_c_code_never_hears_of_it(scene, on):
    scene.liminal64.use_loop = False
    plate = add_trigger("Plate", (0, 3, 0))
    count_each(plate, "ENTER", "LEAVE", "OCCUPIED", "EMPTIED", visitor="ANY")
    when(plate, "ENTER", count("in person"))
    add_pair(((0, 8, 1.1), (0, 0, 0)), ((30, 0, 1.1), (0, 0, 0)), time_offset=-2)
    run = each_step("130 forward\n100 wait", code=HEARS_TRIGGERS, on=on)
    for event in ("ENTER", "LEAVE", "OCCUPIED", "EMPTIED"):
        (lived, _), (seen, _) = changes(run, event)
        assert seen - lived == pytest.approx(120, abs=1)
    assert run.last.variables["in person"] == 1 and run.log == ["1", "0"]


def test_touch_fires_once_for_a_hit_and_a_child_passes_it_up():
    stack = add("Stack", location=(0, 3, 0))
    add_box("Block", (2, 1, 2), location=(0, 0, 1), parent=stack)
    add_body("Ball", (0.5, 3, 3), "SPHERE", size=0.3)
    when(stack, "TOUCH", count("player"))
    when(stack, "TOUCH", do("DESTROY", use_visitor=True), visitor="BODY")
    run = each_step("90 forward")
    [(step, _)] = changes(run, "player")
    assert player_y(run, step) == pytest.approx(2.2, abs=0.01)
    assert "Ball" not in run.last.objects


@pytest.mark.parametrize(
    ("at", "used"),
    [((0, 2, 1.2), 1), ((0, 1.2, 0.1), 1), ((0.6, 1.5, 1), 1), ((0, 3, 1.5), 0), ((0, -1, 1.5), 0)],
)
def test_the_player_uses_what_is_ahead_and_within_reach(at, used):
    when(add_box("Switch", (0.2,) * 3, location=at), "USE", count("x"))
    assert play(5, script="2 wait\n3 b").last.variables == {"x": used}


def test_only_the_thing_most_nearly_ahead_is_used_and_never_through_a_wall_or_hidden():
    for name, at in (
        ("aside", (0.5, 1.5, 1.5)),
        ("behind", (0, 2, 1.5)),
        ("wide", (-0.9, 1.5, 1.5)),
    ):
        when(add_box(name, (0.1,) * 3, location=at), "USE", count(name))
    when(
        add_box("hidden", (0.1,) * 3, location=(0, 1, 1.5), hide_render=True),
        "USE",
        count("hidden"),
    )
    add_box("Screen", (0.4, 0.1, 3), location=(0, 1.7, 1.5))
    variables = play(2, script="1 wait\n1 b").last.variables
    assert variables == {"aside": 1, "behind": 0, "wide": 0, "hidden": 0}


@pytest.mark.parametrize("scale", [1, 0.25])
def test_the_player_reaches_through_a_portal_and_not_what_is_behind_it(scale):
    add_pair(((0, 1, 1.1), (0, 0, 0)), ((20, 0, 1.1 * scale), (0, 0, 90), scale))
    beyond = add_box("Beyond", (0.2 * scale,) * 3, location=(20 + scale, 0, 1.3 * scale))
    when(beyond, "USE", count("beyond"))
    when(add_box("Behind", (0.2,) * 3, location=(0, 1.5, 1.5)), "USE", count("behind"))
    assert play(2, script="1 wait\n1 b").last.variables == {"beyond": 1, "behind": 0}


def test_a_body_is_picked_up_through_a_portal_and_dropped():
    add_pair(((0, 0.8, 1.1), (0, 0, 0)), ((20, 0, 1.1), (0, 0, 90)))
    count_each(add_body("Crate", (20.9, 0, 0.15), size=0.3), "PICK_UP", "DROP")
    run = each_step("5 wait\n1 b\n60 back\n1 b\n2 wait")
    assert changes(run, "PICK_UP") == [(6, 1)] and changes(run, "DROP") == [(67, 1)]
    crate = run.states[66].objects["Crate"].matrix.translation
    assert abs(crate.x) < 0.5 and crate.y < 0 and crate.z > 0.5


def test_a_respawn_drops_what_is_carried():
    count_each(add_body("Crate", (0, 1, 0.15), size=0.3), "DROP")
    when(None, "START", wait(0.5), do("RESPAWN"))
    assert changes(each_step("1 b\n40 wait"), "DROP") == [(31, 1)]
