"""Game code that opens, closes, moves and relinks portals, and hears of crossings."""

import pytest
from game_support import check

from support.game import play
from support.physics import FLOOR, add_body, add_pair


def add_pairs():
    """Two pairs of holes that face up. The ends are 10 m apart along X."""
    add_pair(((0, 0, 0), FLOOR), ((10, 0, 0), FLOOR), "Red")
    add_pair(((20, 0, 0), FLOOR), ((30, 0, 0), FLOOR), "Blue")


def test_opening_closing_and_linking(scene):
    add_pairs()
    check("""
        a = LM_ID_RedA, b = LM_ID_RedB, c = LM_ID_BlueA;
        CHECK(lm_portal_is_open(a) && lm_portal_get_partner(a) == b);
        lm_portal_set_open(b, false);
        CHECK(!lm_portal_is_open(a) && lm_portal_is_open(c));
        CHECK(!lm_portal_link(a, a) && !lm_portal_link(a, lm_object_spawn(b)));
        CHECK(lm_portal_get_partner(a) == b && !lm_portal_is_open(a));

        CHECK(lm_portal_link(a, c) && lm_portal_is_open(c) && lm_portal_get_partner(c) == a);
        CHECK(!lm_portal_get_partner(b) && !lm_portal_get_partner(LM_ID_BlueB));
        CHECK(!lm_portal_is_open(LM_ID_BlueB));
        lm_object_set_visible(a, false);
        CHECK(!lm_portal_is_open(c));
        CHECK(lm_portal_link(a, LM_NO_OBJECT) && !lm_portal_get_partner(c));

        CHECK(lm_portal_link(b, c));
        lm_object_destroy(c);
        CHECK(!lm_portal_get_partner(b) && !lm_portal_is_open(b) && !lm_portal_link(b, c));
    """)


GAME = """#include "liminal.h"
#include "liminal_ids.h"
static void start(void) { %s }
static void cross(lm_object traveller, lm_object portal)
{
    lm_game_log("%%s %%s", lm_object_get_name(traveller), lm_object_get_name(portal));
}
int main(void) { return lm_game_run(&(lm_game){.start = start, .cross = cross}); }
"""
MOVE = """lm_transform place = lm_object_get_transform(LM_ID_RedB);
place.position.x = 50;
lm_object_set_transform(LM_ID_RedB, place);"""


@pytest.mark.parametrize(
    ("start", "exit_x"),
    [
        ("", 10),
        ("lm_portal_set_open(LM_ID_RedA, false);", None),
        ("lm_portal_link(LM_ID_BlueB, LM_ID_RedA);", 30),
        (MOVE, 50),
    ],
    ids=["as exported", "closed", "relinked", "moved"],
)
def test_a_falling_ball_comes_out_where_the_game_says(scene, start, exit_x):
    add_pairs()
    add_body("Ball", (0, 0, 1), "SPHERE", size=0.3)
    run = play(40, code=GAME % start)
    x, _, z = run.last.objects["Ball"].matrix.translation
    assert run.log == (["Ball RedA"] if exit_x else [])
    assert x == pytest.approx(exit_x or 0, abs=1e-3) and (z > 0) == bool(exit_x)
