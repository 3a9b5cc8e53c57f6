"""The order of the callbacks within a step, and what one callback's changes mean for the next."""

import re

import pytest

from support.build import add
from support.game import play
from support.install import ROOT
from support.physics import add_body, add_floor, add_pair

GAME = """
#include "liminal.h"
#include "liminal_ids.h"
static int step;
static void say(const char *kind, lm_object a, lm_object b)
{
    lm_game_log("%d %s %s %s", step, kind, lm_object_get_name(a), lm_object_get_name(b));
}
static void start(void) { lm_body_set_velocity(LM_ID_Traveller, (lm_vec3){0, 30, 0}); }
static void update(void) { step++; }
static void contact(lm_object body, const lm_hit *hit) { say("contact", body, hit->object); }
static void cross(lm_object body, lm_object portal)
{
    say("cross", body, portal);
    ON_CROSS;
}
static void trigger(lm_object volume, lm_object body, bool entered)
{
    say(entered ? "enter" : "leave", body, volume);
    ON_TRIGGER;
}
int main(void)
{
    return lm_game_run(&(lm_game){start, update, 0, contact, trigger, cross, 0});
}
"""


@pytest.fixture
def log(scene):
    """In step 2, one body lands. Another leaves a trigger, crosses a portal and enters two more."""
    add_floor()
    add_body("Lander", (5, 0, 0.255), "SPHERE", size=0.5)
    add_body("Traveller", (0, -0.8, 5), "SPHERE", size=0.1)
    add_pair(((0, 0, 5), (0, 0, 0)), ((20, 0, 5), (0, 0, 0)))
    for name, at in (("Before", (0, -0.6, 5)), ("First", (20, -0.6, 5)), ("Second", (20, -0.6, 5))):
        add(name, location=at, scale=(0.45,) * 3).liminal64.physics.collision = "TRIGGER"

    def run(on_cross="", on_trigger="", on="sanitized"):
        code = GAME.replace("ON_CROSS", on_cross).replace("ON_TRIGGER", on_trigger)
        return [line[2:] for line in play(2, code=code, on=on).log if line.startswith("2 ")]

    return run


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_crossings_come_first_then_contacts_then_triggers(log, on):
    assert log(on=on) == [
        "cross Traveller A",
        "contact Lander Floor",
        "leave Traveller Before",
        "enter Traveller First",
        "enter Traveller Second",
    ]


def test_the_manual_lists_the_callbacks_in_their_order():
    rows = re.findall(r"(?m)^\| `([a-z]+)` \|", (ROOT / "docs/game-code.md").read_text())
    assert rows[:8] == ["start", "level", "update", "cross", "contact", "trigger", "call", "draw"]


def test_a_body_that_a_callback_destroys_has_no_more_events(log):
    assert log("lm_object_destroy(body); lm_object_destroy(LM_ID_Lander)") == ["cross Traveller A"]


def test_a_body_that_a_trigger_moves_away_does_not_enter_the_next(log):
    move = (
        "if (volume == LM_ID_First) lm_object_set_transform(body, (lm_transform){.scale={1,1,1}})"
    )
    assert log(on_trigger=move)[-2:] == ["leave Traveller Before", "enter Traveller First"]
