"""A Look At with no target faces the camera of each view, through portals too."""

import math

import pytest
from console_support import BLUE, RED, add_faces, add_pair, at, block, where

from support.build import add_camera, glow
from support.constraints import constrain
from support.game import picture


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_one_billboard_faces_the_main_view_and_a_portals_at_once(scene, on, upright):
    """The portal sees it from the side, where it would otherwise be edge-on."""
    paint = glow(RED)
    paint.use_backface_culling = True
    square = [(-0.5, 0, -0.5), (0.5, 0, -0.5), (0.5, 0, 0.5), (-0.5, 0, 0.5)]
    sign = add_faces("Sign", [square], paint, at((0, 8, 0), (0, 0, 140)))
    block(BLUE, (0, 8, -0.9), (0.2, 0.2, 0.2))
    add_camera((0, 0, 0), (0, 1, 0), lens=36)
    # The entry stands 3 m away and to the left, square to the eye. The exit is 3 m from the sign.
    turn = 18
    entry = (-3 * math.sin(math.radians(turn)), 3 * math.cos(math.radians(turn)), 0)
    add_pair(at(entry, (0, 0, turn)), at((3, 8, 0), (0, 0, -90)), size=(0.9, 1.2))
    constrain(sign, "LOOK_AT").use_upright = upright
    seen = picture(on=on)
    red = where(seen, RED, on)
    focal, slant = 320, math.cos(math.radians(turn))
    assert red[:, 120:].sum() == pytest.approx((focal / 8) ** 2, rel=0.07)
    assert red[:, :120].sum() == pytest.approx((focal / 6) ** 2 / slant**3, rel=0.07)
