"""The puzzle that has no code, played from its start to its star."""

import pytest

from support import examples
from support.game import play, prepare

SCRIPT = examples.FOLDER / "puzzle.txt"
LOOP = 250 / 30  # seconds of the world clock
LEGS = examples.legs(SCRIPT)


@pytest.fixture(scope="module")
def puzzle():
    examples.build("puzzle")
    export = prepare()
    assert export.messages("ERROR") == export.messages("WARNING") == []
    return export.checked()


def place(state, name="Player"):
    return state.objects[name].matrix.translation


def says(state, words):
    return words in " ".join(state.text)


def up_to(leg):
    return SCRIPT.read_text().partition(f"# {leg}")[0] + "\n"


@pytest.mark.parametrize("on", ["sanitized", "ares", "web"])
def test_the_playthrough_wins(puzzle, on):
    ends = list(LEGS.values())
    run = play(ends[-1], on=on, script=SCRIPT.read_text(), states=ends, contents=puzzle)
    at = dict(zip(LEGS, run.states, strict=True))

    def is_open(leg):
        return place(at[leg], "Plate Door").z < -2

    assert is_open("On the plate") and not is_open("At the clock door")
    past = at["Ten seconds ago"]
    assert past.clock == pytest.approx((past.step / 60 - 10) % LOOP, abs=0.05)
    held = at["Seeing the earlier self"]
    assert is_open("Seeing the earlier self") and (place(held) - place(held, "Plate")).length > 3
    sizes = [at[leg].objects["Player"].matrix.median_scale for leg in ("With the key", "Won")]
    assert sizes == pytest.approx([0.25, 1], rel=1e-3)
    assert [at[leg].variables["key"] for leg in ("Small", "With the key")] == [0, 1]
    assert run.last.variables["won"] == 1 and says(run.last, "You win!")
    for leg, task in {
        "The start": "Stand on the green plate",
        "On the plate": "Try the clock",
        "Ten seconds ago": "Wait at the green door",
        "Through the green door": "Try the blue door",
        "Small": "Fetch the key",
        "With the key": "Go back",
        "Grown again": "Open the wooden door",
    }.items():
        assert says(at[leg], task), leg


def test_running_from_the_plate_is_too_slow(puzzle):
    dash = up_to("On the plate") + "29 forward c-right\n1 forward a\n200 forward"
    run = play(LEGS["On the plate"] + 240, script=dash, contents=puzzle)
    assert abs(place(run.last).x) < 0.5 and 5 < place(run.last).y < 6


def test_a_player_who_misses_the_door_is_told_to_try_again(puzzle):
    run = play(LEGS["Ten seconds ago"] + 620, script=up_to("Ten seconds ago"), contents=puzzle)
    assert says(run.last, "Stand on the plate again")


def test_the_key_is_out_of_reach_at_full_size(puzzle):
    script = up_to("Through the green door") + "45 forward\n49 c-left\n60 forward"
    run = play(LEGS["Through the green door"] + 160, script=script, contents=puzzle)
    assert (place(run.last) - place(run.last, "Key")).xy.length < 1.5
    assert run.last.variables["key"] == 0
