"""Game code that adds, retargets and removes constraints."""

import math
from pathlib import Path

import bpy
import pytest
from game_support import check

from liminal64.addon.problems import LiminalError
from support.build import add, add_box, add_camera
from support.constraints import constrain, world
from support.game import play, prepare
from support.playback import assert_placed, key


def test_adding_retargeting_and_removing(scene):
    add("Near", location=(1, 0, 0))
    add("Far", location=(0, 9, 0))
    add("Owner", location=(0, 0, 2))
    check(
        """
        a = LM_ID_Owner;
        CHECK(lm_constraint_add(a, LM_COPY_OBJECT, LM_NO_OBJECT, LM_POSITION) == -1);
        CHECK(lm_constraint_add(a, (lm_constraint_type)4, LM_ID_Far, LM_POSITION) == -1);
        CHECK(lm_constraint_add(a, LM_COPY_OBJECT, LM_ID_Near, LM_POSITION) == 0);
        """,
        "CHECK(is_at(a, 1, 0, 0) && lm_constraint_retarget(a, 0, LM_ID_Far));",
        "CHECK(is_at(a, 0, 9, 0));"
        "CHECK(lm_constraint_add(a, LM_RELATIVE_OFFSET, LM_ID_Near, LM_POSITION) == 1);",
        "CHECK(is_at(a, 0, 9, 0)); move(LM_ID_Near, 1, 0, 1);",
        "CHECK(is_at(a, 0, 9, 1) && !lm_constraint_remove(a, 2) && !lm_constraint_remove(a, -1));",
        "CHECK(lm_constraint_remove(a, 0) && lm_constraint_retarget(a, 0, LM_ID_Far));",
        "CHECK(is_at(a, 0, 9, 1) && lm_constraint_count(a) == 1); move(LM_ID_Far, 0, 0, 0);",
        "CHECK(is_at(a, 0, 0, 1) && lm_constraint_remove(a, 0));",
        "CHECK(is_at(a, 0, 0, 2) && lm_constraint_count(a) == 0);",
    )


def test_a_cycle_is_refused_and_a_new_chain_has_no_lag(scene):
    add("C", parent=add("B"))
    add("A")
    add("D")
    check(
        """
        CHECK(lm_constraint_add(LM_ID_A, LM_COPY_OBJECT, LM_ID_A, LM_POSITION) == -1);
        CHECK(lm_constraint_add(LM_ID_A, LM_COPY_OBJECT, LM_ID_C, LM_POSITION) == 0);
        CHECK(lm_constraint_add(LM_ID_B, LM_COPY_OBJECT, LM_ID_A, LM_POSITION) == -1);
        CHECK(lm_constraint_add(LM_ID_B, LM_COPY_OBJECT, LM_ID_D, LM_POSITION) == 0);
        CHECK(!lm_constraint_retarget(LM_ID_B, 0, LM_ID_C));
        CHECK(lm_constraint_add(LM_ID_C, LM_COPY_OBJECT, LM_NO_OBJECT, LM_POSITION) == 0);
        """,
        "move(LM_ID_D, 1, 2, 3);",
        "CHECK(is_at(LM_ID_A, 1, 2, 3));",
    )


def test_a_cycle_in_blender_stops_the_export(scene):
    first, second = add("First"), add("Second")
    constrain(first, "COPY_OBJECT", second)
    constrain(second, "COPY_OBJECT", first)
    with pytest.raises(LiminalError, match='"First" follows "Second"'):
        prepare().checked()


def test_a_destroyed_target_is_skipped_and_its_successor_is_not_followed(scene):
    scene.liminal64.spare_objects = 0
    add("Model", location=(5, 5, 5))
    owner = add("Owner", parent=add("Parent", location=(0, 0, 1)), location=(0, 1, 0))
    constrain(owner, "COPY_OBJECT", add("Target", location=(3, 0, 0)))
    check(
        "CHECK(is_at(LM_ID_Owner, 3, 0, 0));",
        "lm_object_destroy(LM_ID_Target); CHECK(a = lm_object_spawn(LM_ID_Model));",
        "CHECK(is_at(LM_ID_Owner, 0, 1, 1) && lm_constraint_retarget(LM_ID_Owner, 0, a));",
        "CHECK(is_at(LM_ID_Owner, 5, 5, 5));",
    )


@pytest.mark.parametrize("scale", [(1, 2, 3), (-1, 2, 3)])
def test_an_offset_added_in_the_game_acts_like_one_added_in_blender(scene, scale):
    target = add("Target", scale=scale)
    key(target, "rotation_euler", {1: (1, 2, 3), 3: (2, 1, 2)})
    scene.frame_set(1)
    owners = [
        add(name, location=(1, 2, 3), rotation_euler=(3, 1, 2), scale=(2, sign, 1))
        for name, sign in (("Plain", 1), ("Mirrored", -1))
    ]
    add_all = "CHECK(lm_constraint_add(LM_ID_{}, LM_RELATIVE_OFFSET, LM_ID_Target, 7) == 0);"
    run = check("".join(add_all.format(owner.name) for owner in owners), *[""] * 5, states=[0])
    for owner in owners:
        assert_placed(run.states[0].objects[owner.name].matrix, world(owner))
        entry = constrain(owner, "RELATIVE_OFFSET", target)
        entry.use_rotation = entry.use_scale = True
    scene.frame_set(3)
    for owner in owners:
        assert_placed(run.last.objects[owner.name].matrix, world(owner))


def test_followers_notice_when_the_game_turns_and_stretches_a_target_that_lay_still(scene):
    target = add("Target", location=(1, 0, 0))
    point, rigid = add("Point", location=(1, 2, 3)), add("Rigid", location=(3, 2, 1))
    constrain(point, "RELATIVE_OFFSET", target)
    constrain(rigid, "RELATIVE_OFFSET", target).use_rotation = True
    place = "lm_object_set_transform(LM_ID_Target, (lm_transform){{1, 0, 0}, %s});"
    run = check("", place % "{1, 0, 0, 0}, {1, 1, 1}", place % "{1, 1, 0, 0}, {1, 2, 3}")
    target.rotation_euler.x, target.scale = math.pi / 2, (1, 2, 3)
    for owner in (point, rigid):
        assert_placed(run.last.objects[owner.name].matrix, world(owner))


def test_a_follower_of_a_falling_body_has_no_lag(scene):
    bpy.ops.mesh.primitive_cube_add()
    bpy.ops.rigidbody.object_add()
    constrain(add("Marker"), "COPY_OBJECT", scene.objects["Cube"])
    objects = play(30).last.objects
    assert objects["Cube"].matrix.translation.z < -1
    assert objects["Marker"].matrix.translation == objects["Cube"].matrix.translation


def test_random_calls_harm_nothing_and_leak_no_spare(scene):
    scene.liminal64.spare_objects = 12
    add_camera()
    constrain(add_box("Dome"), "COPY_CAMERA")
    key(root := add_box("Root"), "location", {1: (0, 0, 0), 9: (1, 2, 3)})
    add("Lamp", bpy.data.lights.new("Lamp", "POINT"), parent=add_box("Limb", parent=root))
    add("Flat", scale=(1, 0, 1))
    code = Path(__file__).with_name("game_storm.c").read_text()
    run = play(2000, code=code, frames=range(0, 2000, 7))
    accepted, refused, spares = map(int, run.log[0].split())
    assert accepted > 1000 and refused > 1000
    assert spares == 12
