"""The tour, played from start to goal by its own script."""

import numpy as np
import pytest
from mathutils import Vector

from support import examples
from support.game import play, prepare
from support.walls import blender_planes

LEGS = examples.legs(examples.TOUR_SCRIPT)
STORY = [
    "Through Front Door",
    "Through Floor Stair Door",
    "Through Ceiling Door",
    "Through Corridor End",
    "Through Corridor End",
    "Through Corridor Exit",
    "Through Big Door",
    "Through Mouse Hole",
    "The camera holds the crates",
    "Through Stage Door",
    "Through Moon Gate",
    "Good morning! You reached the star",
]


@pytest.fixture(scope="module")
def tour():
    scene = examples.build("tour")
    return scene, prepare()


def play_through(tour, script, steps, **options):
    code = examples.TOUR_CODE.read_text()
    return play(steps, script=script, code=code, contents=tour[1].checked(), **options)


def test_it_exports_with_nothing_to_mend(tour):
    assert tour[1].messages("ERROR") == tour[1].messages("WARNING") == []


@pytest.mark.parametrize("on", ["sanitized", "desktop", "ares"])
def test_the_playthrough_reaches_the_goal(tour, on):
    scene, ends = tour[0], list(LEGS.values())
    script = examples.TOUR_SCRIPT.read_text()
    run = play_through(tour, script, ends[-1], on=on, states=ends, frames=ends)
    at = {leg: state.objects for leg, state in zip(LEGS, run.states, strict=True)}

    assert run.log == STORY
    assert [frame.dropped for frame in run.frames] == [0] * len(ends)
    assert at["On the ceiling"]["Player"].gravity.normalized().z == pytest.approx(1)
    assert at["Under the table"]["Player"].matrix.median_scale == pytest.approx(1 / 6, rel=1e-3)
    for leg, whole in (("A broken bridge", False), ("Over the bridge", True)):
        assert (at[leg]["Bridge"].visible, at[leg]["Ruins"].visible) == (whole, not whole)

    end = at["Morning"]
    assert (end["Player"].matrix.translation - scene.objects["Boom"].location).length < 1.5
    assert end["Player"].matrix.median_scale == pytest.approx(1, rel=1e-3)

    def orbit(objects):
        return objects["Orrery"].matrix.inverted() @ objects["Far Planet"].matrix.translation

    assert (orbit(end) - orbit(at["Bigger inside"])).length < 1e-2

    # The stage camera's own planes, carried to where the dolly has gone.
    stage, camera = at["The camera holds the crates"], scene.objects["Stage Camera"]
    back = camera.matrix_world @ stage["Stage Camera"].matrix.inverted()
    crates = [obj.matrix.translation for name, obj in stage.items() if name.startswith("Crate")]
    centres = np.array([(*(back @ place), 1) for place in crates])
    assert len(crates) == 5 and max(place.z for place in crates) > 2
    assert (centres @ blender_planes(camera).T).min() > 0


def test_without_the_gate_there_is_no_bridge_and_a_fall_leads_back(tour):
    script = examples.TOUR_SCRIPT.read_text().partition("# A broken bridge")[0]
    start = LEGS["A broken bridge"]
    steps = range(start, start + 600, 10)
    run = play_through(tour, f"{script}\n200 forward", steps[-1], states=steps)
    places = [state.objects["Player"].matrix.translation for state in run.states]

    assert run.log == STORY[:-2]
    assert min(place.z for place in places) < -3
    assert (places[-1] - Vector(tour[0].objects["Terrace"].location)).length < 0.1
