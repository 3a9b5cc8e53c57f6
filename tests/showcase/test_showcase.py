"""The game with no code, from its title screen to its ending."""

import bpy
import pytest

from support import examples
from support.game import play, prepare

SCRIPT = examples.SHOWCASE_SCRIPT.read_text()
LEGS = examples.legs(examples.SHOWCASE_SCRIPT)
# At the end of a leg: the level, and words of what the screen says to do next.
STORY = {
    "Title": ("Title", "New Game"),
    "A very small house": ("1 House", "Follow the carpet"),
    "At the door": ("1 House", "Go inside"),
    "At the foot of the stair": ("1 House", "Climb the stair"),
    "On the ceiling": ("1 House", "Fetch the star"),
    "One piece": ("1 House", "1 of 3"),
    "The way out is behind": ("2 Theatre", "Turn round"),
    "A door that shrinks": ("2 Theatre", "Try the green door"),
    "Under the table": ("2 Theatre", "mouse hole"),
    "On stage": ("2 Theatre", "until the crate is in the light"),
    "In the first light": ("2 Theatre", "walk back"),
    "In the second light": ("2 Theatre", "Take the star"),
    "The clock court": ("3 Clock Court", "Stand on the green plate"),
    "Ten seconds ago": ("3 Clock Court", "Wait at the green door"),
    "Three pieces": ("3 Clock Court", "3 of 3"),
    "A broken bridge": ("4 Bridge", "Take the portal gun"),
    "The blue portal": ("4 Bridge", "near wall"),
    "Good morning": ("Ending", "the sun is up"),
}


@pytest.fixture(scope="module")
def game():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    assert bpy.ops.liminal64.example_open() == {"FINISHED"}
    export = prepare()
    assert export.problems == []
    assert max(budget.ram_bytes for budget in export.budgets.values()) < 3 * 2**20
    return export.checked()


def player(state):
    return next(
        obj for name, obj in state.objects.items() if name.startswith("Player") and obj.gravity
    )


def up_to(leg, more=""):
    """The script as far as the end of a leg and then `more`, and its number of steps."""
    steps = LEGS[leg] + sum(int(line.split()[0]) for line in more.splitlines())
    return {"steps": steps, "script": f"{SCRIPT.partition(f'# {leg}')[0]}\n{more}"}


@pytest.mark.parametrize("on", [pytest.param("sanitized", marks=pytest.mark.quick), "web", "ares"])
def test_the_playthrough_wins_and_the_screen_always_says_what_to_do(game, on):
    ends = list(LEGS.values())
    run = play(ends[-1], on=on, script=SCRIPT, states=ends, frames=ends, contents=game)
    at = dict(zip(LEGS, run.states, strict=True))
    for leg, (level, words) in STORY.items():
        assert at[leg].level == level and words in " ".join(at[leg].text), leg
    assert at["In the first light"].variables["pieces"] == 1, "the second was taken while unseen"
    assert run.last.variables["won"] == 1 and run.log == []
    assert [frame.dropped for frame in run.frames] == [0] * len(ends)
    assert player(at["On the ceiling"]).gravity.normalized().z == pytest.approx(1)
    assert player(at["Under the table"]).matrix.median_scale == pytest.approx(1 / 6, rel=1e-3)


def test_continue_goes_on_in_the_level_that_was_reached_and_new_game_does_not(game):
    save = play(**up_to("The clock court"), contents=game, save=b"").save
    title, continued = play(60, script="30 wait\n1 a", states=[30], contents=game, save=save).states
    assert {"Continue", "New Game"} < set(title.text)
    assert (continued.level, continued.variables["pieces"]) == ("3 Clock Court", 2)
    anew = play(60, script="30 wait\n1 d-down\n1 a", contents=game, save=save).last
    assert (anew.level, anew.variables["pieces"]) == ("1 House", 0)


def test_the_ending_leads_back_to_the_title(game):
    last = play(**up_to("Good morning", "400 wait\n1 a\n40 wait"), contents=game).last
    assert last.level == "Title" and "Continue" in last.text


def test_the_gap_cannot_be_jumped_and_a_fall_leads_back(game):
    leap = "240 forward\n1 forward a\n60 forward\n200 wait"
    last = play(**up_to("A broken bridge", leap), contents=game).last
    assert last.level == "4 Bridge"
    assert player(last).matrix.translation[:] == pytest.approx((0, 2, 0), abs=0.05)
