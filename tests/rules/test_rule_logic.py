"""Variables, conditions, waiting, and the events that need no world."""

import pytest

from support.build import add
from support.game import play, prepare
from support.rules import changes, count, do, wait, when

pytestmark = pytest.mark.usefixtures("scene")
EVERYWHERE = pytest.mark.parametrize("on", ["sanitized", "big-endian", "ares"])


def each_step(steps, **options):
    return play(steps, states=range(steps), **options)


@EVERYWHERE
def test_actions_run_from_the_top_until_one_waits(on):
    when(None, "START", do("SET", variable="x", value=5), count("x", -2), wait(0.5), count("x"))
    assert changes(each_step(40, on=on), "x") == [(0, 3), (30, 4)]


def test_a_wait_of_no_time_lasts_one_step():
    when(None, "START", wait(0), count("x"))
    assert changes(each_step(3), "x") == [(1, 1)]


def test_sums_stop_at_the_ends_of_the_range():
    most = 2**31 - 1
    when(None, "START", *[count("up", most), count("down", -most)] * 2)
    assert play().last.variables == {"up": most, "down": -most - 1}


@pytest.mark.parametrize(
    ("test", "passing"),
    [("EQUAL", [2]), ("NOT_EQUAL", [1, 3]), ("LESS", [3]), ("AT_LEAST", [1, 2])],
)
def test_a_condition_compares_the_variable_with_its_value(test, passing):
    when(None, "START", do("SET", variable="x", value=2))
    for value in (1, 2, 3):
        when(None, "START", count(f"passed {value}"), conditions=[("x", test, value)])
    variables = play().last.variables
    assert [value for value in (1, 2, 3) if variables[f"passed {value}"]] == passing


def test_all_conditions_must_hold_or_with_any_just_one():
    true, false = ("x", "EQUAL", 0), ("x", "EQUAL", 1)
    cases = {"tt": [true, true], "tf": [true, false], "ff": [false, false], "none": []}
    for name, conditions in cases.items():
        when(None, "START", count(f"all {name}"), conditions=conditions)
        when(None, "START", count(f"any {name}"), conditions=conditions, use_any=True)
    ran = {name for name, value in play().last.variables.items() if value}
    assert ran == {"all tt", "all none", "any tt", "any tf", "any none"}


def test_rules_run_the_scenes_first_then_by_object_and_in_their_lists_order():
    second, first = add("B"), add("A")
    for owner in (second, first, None, first):
        when(owner, "START", count("x"))
    when(first, "START", count("x"), mute=True)
    when(first, "START", count("x"))
    fired = [(each.owner, each.number) for each in play(rules=True).fired]
    assert fired == [(None, 1), ("A", 1), ("A", 2), ("A", 4), ("B", 1)]


def test_a_timer_repeats_and_a_waiting_rule_is_not_started_again():
    when(None, "TIMER", count("quick"), seconds=0.25)
    when(None, "TIMER", count("slow"), wait(0.6), seconds=0.25)
    when(None, "TIMER", count("exact"), wait(0.25), seconds=0.25)
    run = each_step(70)
    assert changes(run, "quick") == changes(run, "exact") == [(15, 1), (30, 2), (45, 3), (60, 4)]
    assert changes(run, "slow") == [(15, 1), (60, 2)]


def test_once_is_spent_only_when_the_conditions_have_held():
    when(None, "TIMER", count("ticks"), seconds=0.1)
    when(None, "TIMER", count("x"), seconds=0.1, once=True, conditions=[("ticks", "AT_LEAST", 3)])
    assert changes(each_step(40), "x") == [(18, 1)]


def test_timers_keep_the_players_time_whatever_the_clock_does():
    when(None, "START", do("CLOCK_RATE", value=-1), wait(0.25), do("SET_CLOCK", seconds=5))
    when(None, "TIMER", count("x"), seconds=0.5)
    assert changes(each_step(61), "x") == [(30, 1), (60, 2)]


@pytest.mark.parametrize("button", ["A", "Z", "START", "R", "C_LEFT", "D_RIGHT"])
def test_a_button_fires_as_it_goes_down(button):
    when(None, "BUTTON", count("x"), button=button)
    when(None, "BUTTON", count("other"), button="B")
    run = each_step(12, script=f"2 wait\n5 {button}\n2 wait\n1 {button}")
    assert changes(run, "x") == [(3, 1), (10, 2)] and changes(run, "other") == []


def test_becomes_true_fires_on_each_rising_edge_and_not_for_what_held_at_the_start():
    for button, value in (("A", 1), ("B", 2), ("Z", 0)):
        when(None, "BUTTON", do("SET", variable="x", value=value), button=button)
    when(None, "BECOMES_TRUE", count("set"), conditions=[("x", "AT_LEAST", 1)])
    when(None, "BECOMES_TRUE", count("cleared"), conditions=[("x", "EQUAL", 0)])
    run = each_step(8, script="1 wait\n1 a\n1 b\n1 z\n1 a\n1 wait\n1 z a")
    assert changes(run, "set") == [(2, 1), (5, 2)]
    assert changes(run, "cleared") == [(4, 1), (7, 2)]


def test_rules_that_set_each_other_off_take_a_step_each():
    when(None, "START", do("SET", variable="x", value=1))
    for before, after in ((1, 2), (2, 1)):
        flip = do("SET", variable="x", value=after)
        when(None, "BECOMES_TRUE", flip, count("flips"), conditions=[("x", "EQUAL", before)])
    assert play(100).last.variables["flips"] == 100


def test_wait_until_goes_on_in_the_step_in_which_its_test_passes():
    until = do("WAIT_UNTIL", variable="presses", test="AT_LEAST", value=2)
    when(None, "START", until, count("x"), until, count("x"))
    when(None, "BUTTON", count("presses"))
    assert changes(each_step(9, script="1 a\n4 wait\n1 a"), "x") == [(6, 2)]


def test_a_name_is_the_same_however_it_was_typed():
    for name in ("cl\u00e9", " cle\u0301 ", "Cl\u00e9", '%s "{\\} 鍵'):
        when(None, "START", count(name))
    assert play().last.variables == {"cl\u00e9": 2, "Cl\u00e9": 1, '%s "{\\} 鍵': 1}


GAME = """
#include "liminal.h"
static void start(void) { lm_variable_set("score", 40); }
static void call(const char *text, lm_object owner, lm_object visitor)
{
    lm_variable_add("only in C", lm_variable_get("score"));
    lm_variable_add("score", 100);
    lm_game_log("%s|%s|%d", text, lm_object_get_name(owner), (int)lm_variable_get("unheard of"));
}
int main(void) { return lm_game_run(&(lm_game){.start = start, .call = call}); }
"""


@EVERYWHERE
def test_c_code_shares_the_variables_and_hears_a_call(on):
    when(add("Bell"), "START", count("score", 2), do("CALL", text='100% "%n"'))
    when(None, "BECOMES_TRUE", count("won"), conditions=[("score", "AT_LEAST", 100)])
    run = play(1, code=GAME, on=on)
    assert run.log == ['100% "%n"|Bell|0']
    assert run.last.variables == {"score": 142, "only in C": 42, "won": 1}


def test_a_call_with_no_c_code_does_nothing():
    when(None, "START", do("CALL", text="hello"), count("x"))
    assert play().last.variables == {"x": 1}


@pytest.mark.parametrize(("noun", "limit"), [("variables", 1024), ("rules", 4096)])
def test_a_limit_can_be_reached_and_not_passed(noun, limit):
    def add_one(number):
        when(None, "START", count(f"v{number if noun == 'variables' else 0}"))

    for number in range(limit):
        add_one(number)
    assert sum(play().last.variables.values()) == limit
    add_one(limit)
    [error] = prepare().messages("ERROR")
    assert f"{limit + 1:,} {noun}" in error and f"{limit:,}" in error


def test_the_debug_view_lists_the_variables_and_the_rules_that_have_just_run():
    when(add("Lever"), "BUTTON", count("pulls", 3), button="A")
    when(None, "BUTTON", count("never"), button="R")
    log = play(5, script="1 l\n1 a\n1 l", frames=[2, 5]).log
    assert "views" in log[0] and "views" in log[1]
    assert log[2:] == ["pulls = 3", "never = 0", "> Lever, rule 1"]
