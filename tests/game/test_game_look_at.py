"""The Look At constraint in the game, against Blender's own matrices."""

import random
from itertools import product

import bpy
import numpy as np
import pytest
from game_support import check

from support.build import add, add_camera
from support.constraints import constrain
from support.game import play
from support.physics import add_floor, add_player
from support.playback import assert_follows_blender, key
from support.walls import cut_to

FRONTS = ["X", "Y", "Z", "NEGATIVE_X", "NEGATIVE_Y", "NEGATIVE_Z"]


@pytest.mark.parametrize("on", ["sanitized", "big-endian"])
def test_every_pair_of_axes_turns_as_in_blender(scene, on):
    """Owners are turned, stretched, sheared and mirrored, and targets and cameras move."""
    chance = random.Random(3)

    def triple(low, high):
        return [chance.uniform(low, high) for _ in range(3)]

    scene.frame_end = 12
    target, stand = add("Target"), add("Stand", scale=(1, 1.5, 0.7))
    key(target, "location", {1: triple(-9, 9), 12: triple(-9, 9)})
    key(stand, "rotation_euler", {1: triple(-1, 1), 12: triple(-1, 1)})
    cut_to(add_camera(triple(10, 20)), 1)
    cut_to(add_camera(triple(-20, -10), name="Second"), 6)
    for front, up, upright in product(FRONTS, "XYZ", (False, True)):
        owner = add("Owner", location=triple(-9, 9), rotation_euler=triple(-3, 3))
        owner.scale, owner.parent = triple(0.5, 2), chance.choice([None, stand])
        owner.scale.x *= chance.choice([1, 1, -1])
        if chance.random() < 0.3:
            constrain(owner, "RELATIVE_OFFSET", stand)
        entry = constrain(owner, "LOOK_AT", chance.choice([target, None]))
        entry.track_axis, entry.up_axis, entry.use_upright = front, up, upright
        add("Barrel", parent=owner, location=(0, -1, 0))
    assert_follows_blender(24, on=on)


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_a_target_on_its_axis_or_its_origin_does_as_in_blender(scene, on):
    add_camera()
    for place, upright, scale in product([(0, 0, 5), (0, 0, -5), (0, 0, 0)], (False, True), (1, 0)):
        owner = add("Owner", rotation_euler=(0, 0, 0.5), scale=[scale] * 3)
        constrain(owner, "LOOK_AT", add("Target", location=place)).use_upright = upright
    assert_follows_blender(2, on=on)


@pytest.mark.quick
def test_a_turret_follows_the_player_with_no_lag(scene):
    add_floor()
    constrain(add("Turret", location=(2, 2, 3)), "LOOK_AT", add_player())
    states = play(60, script="60 forward", states=range(60)).states
    places = np.array([state.objects["Player"].matrix.translation for state in states])
    fronts = [-state.objects["Turret"].matrix.col[1].xyz for state in states]
    sights = places - (2, 2, 3)
    assert places[-1, 1] > 3
    assert np.allclose(fronts, sights / np.linalg.norm(sights, axis=1, keepdims=True), atol=1e-5)


def test_one_whose_target_was_deleted_does_not_face_the_camera(scene):
    add_camera((5, 0, 0))
    owner, target = add("Owner"), add("Target", location=(0, 4, 0))
    constrain(owner, "LOOK_AT", target)
    bpy.data.objects.remove(target)
    assert np.allclose(play(1).last.objects["Owner"].matrix, np.identity(4))


def test_game_code_adds_retargets_and_removes_one(scene):
    add_camera((0, 5, 0))
    add("Turret", scale=(1, 2, 3), parent=add("Base"))
    add("East", location=(4, 0, 3))
    add("West", location=(-4, 0, 3))
    run = check(
        """
        a = LM_ID_Turret;
        CHECK(lm_constraint_add(a, LM_LOOK_AT, a, LM_ROTATION) == -1);
        CHECK(lm_constraint_add(a, LM_LOOK_AT, LM_ID_East, LM_ROTATION) == 0);
        """,
        "",
        "CHECK(lm_constraint_retarget(a, 0, LM_ID_West));",
        "CHECK(lm_constraint_retarget(a, 0, LM_NO_OBJECT));",
        "CHECK(lm_constraint_remove(a, 0));"
        "CHECK(lm_constraint_add(a, LM_LOOK_AT, LM_ID_East, LM_UPRIGHT) == 0);",
        "lm_object_destroy(LM_ID_East);",
        states=range(1, 5),
    )
    axes = [np.array(state.objects["Turret"].matrix)[:3, :3] / (1, 2, 3) for state in run.states]
    fronts = [(0.8, 0, 0.6), (-0.8, 0, 0.6), (0, 1, 0), (1, 0, 0), (0, -1, 0)]
    ups = [(-0.6, 0, 0.8), (0.6, 0, 0.8), (0, 0, 1), (0, 0, 1), (0, 0, 1)]
    for found, front, up in zip(axes, np.array(fronts), ups, strict=True):
        assert np.allclose(found.T, [np.cross(up, front), -front, up], atol=1e-5)
