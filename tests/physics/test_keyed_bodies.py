"""Bodies whose Animated or Dynamic box is keyed, against Blender's own simulation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.build import add, add_box
from support.physics import add_body, add_player, key, passive, play

pytestmark = pytest.mark.usefixtures("scene")


def key_box(body, box, values):
    for frame, value in values.items():
        setattr(body.rigid_body, box, value)
        body.keyframe_insert(f"rigid_body.{box}", frame=frame)


def matrices_in_blender(scene, body, frames):
    def at(frame):
        scene.frame_set(frame)
        return np.array(body.matrix_world)

    return np.array([at(frame) for frame in range(1, frames + 2)])


def add_ground():
    passive(add_box("Ground", (40, 40, 1), location=(0, 0, -0.5)))


@pytest.mark.parametrize(
    ("box", "on"), [("kinematic", "sanitized"), ("enabled", "sanitized"), ("kinematic", "ares")]
)
def test_a_body_falls_once_it_is_let_go(scene, box, on):
    scene.render.fps = 30
    add_ground()
    crate = add_body("Crate", (0, 0, 5))
    key_box(crate, box, {1: box == "kinematic", 30: box != "kinematic"})
    scene.frame_set(1)
    heights = play(180, every=2, on=on).position("Crate")[:, 2]
    assert (heights[:29] == 5).all()
    assert_allclose(heights, matrices_in_blender(scene, crate, 90)[:, 2, 3], atol=0.1)
    assert_allclose(heights[-1], 0.5, atol=0.01)


@pytest.mark.parametrize("let_go", [20, 21])
def test_keys_throw_a_body_with_their_velocity_and_spin(scene, let_go):
    scene.render.fps = 30
    crate = add_body("Crate", (0, 0, 0))
    key_box(crate, "kinematic", {1: True, let_go: False})
    key(crate, "location", {1: (0, 0, 0), 20: (2, 0, 3)})
    key(crate, "rotation_euler", {1: (0, 0, 0), 20: (0, 0, 1)})
    matrices = play(80, every=2).matrix("Crate")
    assert_allclose(matrices, matrices_in_blender(scene, crate, 40), atol=0.07)
    assert matrices[-1, 0, 3] > 4


def test_a_body_carries_others_and_the_player_until_it_is_let_go(scene):
    scene.render.fps, scene.frame_end = 60, 400
    add_ground()
    lift = add_body("Lift", (0, 0, 0.25), size=(4, 4, 0.5), mass=200)
    key_box(lift, "kinematic", {1: True, 130: False})
    key(lift, "location", {1: (0, 0, 0.25), 91: (0, 0, 1.75)})
    add_body("Crate", (1, 1, 1))
    add_player((-1, -1, 0.5))
    run = play(300)
    for name, height in (("Lift", 0.25), ("Crate", 1), ("Player", 0.5)):
        assert_allclose(run.position(name)[[125, -1], 2], (height + 1.5, height), atol=0.03)


def test_a_body_goes_back_to_its_keys_and_its_parent_when_the_scene_loops(scene):
    scene.render.fps, scene.frame_end = 60, 120
    add_ground()
    crate = add_body("Crate", (0, 0, 1))
    crate.parent = add("Crane", location=(3, 0, 2))
    key_box(crate, "kinematic", {1: True, 30: False})
    scene.frame_set(1)
    places = play(240).position("Crate")
    assert_allclose(places[[20, 115]], [(3, 0, 3), (3, 0, 0.5)], atol=0.01)
    assert_allclose(places[121:240], places[1:120], atol=0.01)
