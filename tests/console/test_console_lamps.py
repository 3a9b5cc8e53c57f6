"""A lamp near a portal lights its far side, as it would through a doorway."""

import bpy
import numpy as np
import pytest
from console_support import (
    FACING_BACK,
    WHITE,
    add_pair,
    add_player,
    add_two_rooms,
    at,
    matte,
    new_scene,
)
from mathutils import Vector

from support.build import add, add_box, add_camera, add_world
from support.constraints import constrain
from support.game import picture, play


def in_the_dark(location, energy=60):
    add_world((0, 0, 0))
    lamp = add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=location)
    lamp.data.energy = energy
    return lamp


@pytest.mark.parametrize(
    ("on", "scale", "ahead", "way"),
    [
        *(("desktop", scale, 0.6, "forward") for scale in (1, 4, 1 / 4)),
        ("desktop", 1, -0.6, "forward"),
        ("desktop", 2, 0.6, "back"),
        ("ares", 1, 0.6, "forward"),
        ("ares", 4, -0.6, "back"),
    ],
)
def test_walking_through_with_a_lamp_is_continuous(scene, on, scale, ahead, way):
    """There and back again. The lamp is through before the player is, or after."""
    add_two_rooms(at((200, 10, 5), (0, 0, 70), scale), paint=matte)
    player = add_player((0, -0.4, 0), 0 if way == "forward" else 180)
    lamp = in_the_dark(player.matrix_world @ Vector((0, ahead, 1.5)))
    constrain(lamp, "RELATIVE_OFFSET", player)
    stick, steps = 0.5 if way == "forward" else -0.5, range(1, 56, 1 if on == "desktop" else 3)
    script = f"24 stick 0 {stick}\n40 stick 0 {-stick}"
    run = play(steps[-1], on=on, script=script, pictures=steps, states=steps)
    beyond = [state.eye.translation.x > 100 for state in run.states]
    brightness = np.array([frame.picture.mean() for frame in run.frames])
    assert np.diff(beyond).sum() == 2 and brightness.min() > 10
    assert np.abs(np.diff(brightness)).max() < 0.06 * steps.step * brightness.mean()


def test_a_lamp_that_stands_near_a_portal_lights_what_it_would_through_a_doorway():
    pictures = []
    for far in (None, at((200, 10, 5), (0, 0, 70))):
        new_scene()
        add_two_rooms(far, paint=matte)
        in_the_dark((0.3, -1, 1.5))
        add_camera((0, -0.5, 1.4), (0, 1, 1.2), lens=30)
        pictures.append(picture().mean())
    assert pictures[0] > 15 and pictures[1] == pytest.approx(pictures[0], rel=0.3)


@pytest.mark.parametrize(
    ("lamp", "wall", "is_lit"),
    [
        pytest.param((0, -1, 0), 1, True, id="near"),
        pytest.param((0, -12, 0), 1, False, id="far from the portal"),
        pytest.param((0, 1, 0), 3, False, id="behind the portal"),
        pytest.param((0, -2, 0), -1, False, id="behind the exit"),
    ],
)
def test_light_goes_only_from_the_front_to_the_front(scene, lamp, wall, is_lit):
    add_pair(at((0, 0, 0)), at((200, 0, 0), FACING_BACK))
    add_box("Beside the lamp", material=matte(WHITE), location=(3, lamp[1], 0))
    add_box("Wall", (2, 0.1, 2), matte(WHITE), location=(200, wall, 0))
    in_the_dark(lamp, 500)
    add_camera((200, wall - 0.5, 0), (200, wall, 0))
    assert (picture().mean() > 5) == is_lit


def test_ends_that_stand_back_to_back_do_not_double_a_lamp(scene):
    add_box("Wall", (2, 0.1, 2), matte(WHITE), location=(0, 2, 0))
    in_the_dark((0, -1, 0), 30)
    add_camera((0, 1, 0), (0, 2, 0))
    alone = picture()
    add_pair(at((0, 0, 0)), at((0, 0, 0), FACING_BACK), time_offset=1)
    assert 20 < alone.mean() < 200 and (picture() == alone).all()
