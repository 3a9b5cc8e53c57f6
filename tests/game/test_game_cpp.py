"""A project whose only source is src/main.cpp."""

from pathlib import Path

import pytest

from support.build import add_box
from support.game import play


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_a_game_in_cpp_builds_and_runs(scene, on):
    add_box("Box")
    code = Path(__file__).with_name("game_program.cpp").read_text()
    objects = play(5, on=on, code=code, source="main.cpp").last.objects
    heights = [objects[name].matrix.translation.z for name in ("Box", "Box#2", "Box#3")]
    assert heights == pytest.approx([0, 5, 5])
