"""Walls that are switched off, the margin, and bodies that start outside."""

import random

import bpy
import numpy as np
import pytest

from liminal64.addon.walls import api, overlay, query, strays
from support.build import add_camera
from support.walls import (
    add_body,
    as_rows,
    assert_same_planes,
    blender_planes,
    cut_to,
    depth_in_shot,
    key,
    play,
    random_camera,
    wall_planes,
)

OUTWARD = {
    "LEFT": (-1, 0, 0),
    "RIGHT": (1, 0, 0),
    "TOP": (0, 0, 1),
    "BOTTOM": (0, 0, -1),
    "NEAR": (0, -1, 0),
    "FAR": (0, 1, 0),
}
every_rig = pytest.mark.parametrize("rig", ["still", "keyed", "cut"])


def walled(rig="still", **lens):
    camera = add_camera((0, -10, 0), clip_start=5, clip_end=15, **lens)
    if rig == "keyed":
        key(camera, "scale", f1=(1, 1, 1))
    if rig == "cut":
        cut_to(camera, 1), cut_to(add_camera((0, -10, 0), clip_start=5, clip_end=15, **lens), 28)
    bpy.ops.liminal64.walls_add()
    return camera


def warnings(scene):
    bpy.context.view_layer.update()
    return strays.problems(scene, bpy.context.view_layer)


@every_rig
@pytest.mark.parametrize("face", OUTWARD)
def test_a_body_leaves_by_the_wall_that_is_off_and_by_no_other(scene, rig, face):
    camera, walls = walled(rig, type="ORTHO"), scene.liminal64.walls
    scene.gravity = np.multiply(OUTWARD[face], 10)
    body = add_body("Body", (0, 0, 0))
    for faces, stays in ((set(OUTWARD) - {face}, False), ({face}, True), (set(), False)):
        walls.faces = faces
        list(play(40))
        assert (depth_in_shot(body, camera) > 0.2) == stays, faces


@pytest.mark.parametrize("animated", [False, True])
def test_the_margin_moves_each_side_along_its_normal_for_every_camera(scene, animated):
    rng = random.Random(5)
    walled()
    for _ in range(25):
        camera = random_camera(rng)
        if animated:
            key(camera, "location", f1=camera.location[:])
        margin = scene.liminal64.walls.margin = rng.uniform(-0.02, 3)
        expected = blender_planes(camera)
        expected[:4, 3] += margin
        assert_same_planes(wall_planes(), expected)
        assert_same_planes(as_rows(api.planes(scene)), expected)


@pytest.mark.quick
@every_rig
@pytest.mark.parametrize("margin", [1.5, -1])
def test_a_body_rests_on_the_margin(scene, rig, margin):
    camera = walled(rig, type="ORTHO")
    scene.liminal64.walls.margin = margin
    body = add_body("Body", (0, 0, 0))
    list(play(60))
    assert depth_in_shot(body, camera) == pytest.approx(0.25 - margin, abs=0.02)


def test_a_margin_that_leaves_no_room_is_an_error(scene):
    walled(type="ORTHO", ortho_scale=8)
    walls = scene.liminal64.walls
    walls.margin = -2.9
    assert query.problems(scene) == []
    walls.margin = -3.1
    [problem] = query.problems(scene)
    assert problem.severity == "ERROR" and "Margin of -3.1" in problem.message
    walls.faces -= {"TOP"}
    assert query.problems(scene) == []


def test_the_overlay_starts_where_the_sides_of_a_negative_margin_meet(scene):
    walled()
    scene.liminal64.walls.margin = -2
    bpy.context.view_layer.update()
    depths = np.c_[overlay.volume(scene), np.ones(8)] @ wall_planes().T
    assert depths.min() > -1e-4 and depths[:4, 4].min() > 1


@every_rig
def test_a_body_above_the_picture_gets_a_warning_or_with_no_top_wall_falls_in(scene, rig):
    camera = walled(rig)
    body, _ = add_body("Crate", (0, 0, 6)), add_body("Inside", (2, 0, 0))
    [warning] = warnings(scene)
    assert (warning.severity, warning.object) == ("WARNING", "Crate")
    assert warning.message.startswith('"Crate" starts outside the top wall')

    scene.liminal64.walls.faces -= {"TOP"}
    assert warnings(scene) == []
    heights = [body.matrix_world.translation.z for _ in play(60)]
    assert heights[18] == pytest.approx(6 - 9.81 * 0.75**2 / 2, abs=0.06)
    assert depth_in_shot(body, camera) > 0.2


def test_only_bodies_that_the_walls_would_push_get_the_warning(scene):
    camera = walled()
    camera.parent = add_body("Carrier", (0, 0, 0))
    camera.parent.location.y = 0.1
    add_body("Passive", (30, 0, 0)).rigid_body.type = "PASSIVE"
    assert warnings(scene) == []
    for number in range(5):
        add_body(f"Crate {number}", (-6, 0, number / 2 - 1))
    [warning] = warnings(scene)
    assert warning.message.startswith('"Crate 0", "Crate 1", "Crate 2" and 2 more start outside')
    scene.liminal64.walls.margin = 3
    assert warnings(scene) == []
