"""The Look At constraint, against plain geometry."""

import random

import bpy
import numpy as np
import pytest
from mathutils import Vector

from liminal64.addon.constraints import per_view
from liminal64.addon.constraints.graph import problems
from support.build import add, add_camera
from support.constraints import assert_close, constrain, world
from support.walls import cut_to

FRONTS = ["X", "Y", "Z", "NEGATIVE_X", "NEGATIVE_Y", "NEGATIVE_Z"]


def scattered(rng, name):
    def triple(low, high):
        return [rng.uniform(low, high) for _ in range(3)]

    return add(name, location=triple(-9, 9), rotation_euler=triple(-3, 3), scale=triple(0.5, 2))


def unit(vector):
    return vector / np.linalg.norm(vector)


def front_of(obj):
    return -world(obj).col[1].xyz.normalized()


def messages():
    return [problem.message for problem in problems(bpy.context.scene, bpy.context.view_layer)]


@pytest.mark.quick
@pytest.mark.parametrize("upright", [False, True])
def test_it_turns_its_front_to_the_target_and_never_rolls(scene, upright):
    rng = random.Random(1)
    for front in FRONTS:
        for up_name in "XYZ":
            owner, target = scattered(rng, "Owner"), scattered(rng, "Target")
            before = np.array(world(owner))[:3]
            entry = constrain(owner, "LOOK_AT", target)
            entry.track_axis, entry.up_axis, entry.use_upright = front, up_name, upright
            after = np.array(world(owner))[:3]

            track = "XYZ".index(front[-1])
            up = "XYZ".index(up_name) if up_name != front[-1] else (2, 2, 1)[track]
            pole, sight = unit(before[:, up]), np.subtract(target.location, owner.location)
            sight = unit(sight - upright * (sight @ pole) * pole)
            assert_close(unit(after[:, track]), -sight if len(front) > 1 else sight)
            assert_close(unit(after[:, up]), unit(pole - (pole @ sight) * sight))
            assert_close(after[:, :3].T @ after[:, :3], np.diag(np.square(owner.scale)))
            assert np.linalg.det(after[:, :3]) > 0 and (after[:, 3] == before[:, 3]).all()


def test_with_no_target_it_faces_the_camera_of_each_shot_and_not_its_parent(scene):
    sign = add("Sign", parent=add("Post", location=(0, 0, -5)), location=(0, 0, 5))
    constrain(sign, "LOOK_AT")
    assert "has no camera" in messages()[0]
    first = add_camera((3, 0, 0))
    assert_close(front_of(sign), (1, 0, 0))
    cut_to(first, 1), cut_to(add_camera((0, 4, 3)), 5)
    for frame, front in ((4, (1, 0, 0)), (5, (0, 0.8, 0.6))):
        scene.frame_set(frame)
        assert_close(front_of(sign), front)
    assert messages() == []


def test_a_deleted_target_is_not_replaced_by_the_camera(scene):
    add_camera((3, 0, 0))
    turret, target = add("Turret"), add("Target", location=(0, 5, 0))
    constrain(turret, "LOOK_AT", target)
    assert_close(front_of(turret), (0, 1, 0))
    bpy.data.objects.remove(target)
    assert_close(front_of(turret), (0, -1, 0))
    assert '"Target" was deleted' in messages()[0]


def test_a_camera_that_rides_on_a_billboard_is_a_cycle(scene):
    add_camera().parent = sign = add("Sign")
    constrain(sign, "LOOK_AT")
    assert "cycle" in messages()[0]


def test_changing_the_type_to_and_fro_leaves_no_turn_behind(scene):
    owner, target = add("Owner"), add("Target", location=(5, 0, 0))
    entry = constrain(owner, "LOOK_AT", target)
    entry.type = "COPY_OBJECT"
    assert_close(world(owner), world(target))
    entry.type = "LOOK_AT"
    assert_close(front_of(owner), (1, 0, 0))


def test_a_views_own_camera_poses_a_stack_as_the_scenes_camera_would(scene):
    rng = random.Random(2)
    camera = add_camera()
    for _ in range(60):
        camera.location = (0, -5, 0)
        parent, owner, other = (scattered(rng, name) for name in ("Parent", "Owner", "Other"))
        parent.scale, other.scale, owner.parent = (1.5,) * 3, (2,) * 3, parent
        if rng.random() < 0.5:
            constrain(parent, "LOOK_AT")
        stack = [("LOOK_AT", None), ("LOOK_AT", other), ("COPY_CAMERA", None)]
        stack += [("COPY_OBJECT", other), ("RELATIVE_OFFSET", other)]
        for kind, target in rng.sample([stack[0], *rng.sample(stack[1:], 2)], 3):
            entry = constrain(owner, kind, target)
            entry.track_axis, entry.up_axis = rng.choice(FRONTS), rng.choice("XYZ")
            entry.use_upright, entry.use_rotation = rng.random() < 0.5, rng.random() < 0.5
            entry.use_position = kind != "COPY_CAMERA" and rng.random() < 0.5
        eye = world(camera)
        eye.translation = Vector([rng.uniform(-9, 9) for _ in range(3)])
        posed = per_view.world_matrix(owner.evaluated_get(bpy.context.view_layer.depsgraph), eye)
        camera.location = eye.translation
        assert_close(posed, world(owner))
