"""The player's turn speed, inverted look and step height, and how it carries."""

from math import atan2, radians

import numpy as np
import pytest

from support.build import add_box, glow
from support.game import picture, play
from support.physics import add_body, add_floor, add_player

pytestmark = pytest.mark.usefixtures("scene")


def test_it_turns_at_its_turn_speed():
    add_floor()
    add_player(turn_speed=radians(60))
    ahead = -play(60, script="60 left").last.eye.col[2]
    assert atan2(-ahead.x, ahead.y) == pytest.approx(radians(60), abs=1e-3)


@pytest.mark.parametrize(("inverted", "sign"), [(False, 1), (True, -1)])
def test_its_look_can_be_inverted(inverted, sign):
    add_floor()
    add_player(use_invert_look=inverted)
    assert -play(20, script="20 c-up").last.eye.col[2].z == pytest.approx(
        sign * np.sin(0.5), abs=1e-3
    )


@pytest.mark.parametrize(
    ("settings", "stair", "climbs"),
    [
        ({}, 0.35, True),
        ({}, 0.55, False),
        ({"step_height": 0.6}, 0.55, True),
        ({"step_height": 0.1}, 0.3, False),
        ({"height": 3.6}, 0.7, True),
    ],
)
def test_it_climbs_up_to_its_step_height(settings, stair, climbs):
    add_floor()
    add_player(**settings)
    add_box("Stair", (4, 8, stair), location=(0, 6, stair / 2))
    height = play(80, script="80 forward").last.objects["Player"].matrix.translation.z
    assert height == pytest.approx(stair * climbs, abs=0.01)


@pytest.mark.parametrize("size", [0.4, 1.0])
def test_a_carried_crate_leaves_the_middle_of_the_view_clear(size):
    add_floor()
    add_player()
    add_body("Crate", (0, 1.4, size / 2), size=size).data.materials.append(glow((1, 0, 0)))
    pixels = picture(60, script="1 wait\n1 b").astype(int)
    red = pixels[..., 0] - pixels[..., 1] > 200
    assert 0.01 < red.mean() < 0.2 and not red[:125].any()
