"""The constraints example, played with its game code."""

import pytest

from support import examples
from support.game import play
from support.playback import assert_placed, show


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_it_plays_as_in_blender_and_the_star_outlives_its_balloon(on):
    scene = examples.build("constraints")
    code = (examples.FOLDER / "constraints.c").read_text()
    script = "300\n1 a\n59\n1 a\n39"
    run = play(400, on=on, code=code, script=script, states=range(10, 400, 30))
    assert run.log == ["The balloon has burst"]

    star = scene.objects["Star"]
    for state in run.states:
        show(state.step / 60)
        expected = {obj.name: obj.matrix_world for obj in scene.objects}
        if state.step > 240:
            del expected["Balloon"]
            expected["Star"] = star.matrix_basis
        if 300 < state.step <= 360:
            expected["Star"] = star.matrix_basis @ expected["Axle"].to_3x3().to_4x4()
        assert state.objects.keys() == expected.keys()
        for name, matrix in expected.items():
            assert_placed(state.objects[name].matrix, matrix, (name, state.step))
