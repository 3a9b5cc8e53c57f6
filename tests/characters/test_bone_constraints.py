"""Constraints that follow a bone, in Blender and in the game."""

import bpy
import numpy as np
import pytest

from support.build import add, add_camera
from support.characters import add_worm, assign, bend
from support.constraints import constrain
from support.game import play, prepare
from support.playback import show
from support.rules import do, when

pytestmark = pytest.mark.usefixtures("scene")


@pytest.fixture
def rig(scene):
    scene.frame_end = 30
    return add_worm(location=(1, 2, 0), rotation_euler=(0, 0, 0.5))[0]


def neck(rig):
    bpy.context.view_layer.update()
    return rig.matrix_world @ rig.pose.bones["Neck"].matrix


def follow(owner, kind, rig, **settings):
    constrain(owner, kind, rig)
    entry = owner.liminal64.constraints[-1]
    for name, value in {"bone": "Neck", **settings}.items():
        setattr(entry, name, value)
    return entry


@pytest.mark.quick
@pytest.mark.parametrize("kind", ["COPY_OBJECT", "RELATIVE_OFFSET", "LOOK_AT"])
def test_the_game_follows_a_bone_as_blender_does_with_no_lag(rig, kind):
    bend(rig, keep=True)
    sword = add("Sword", location=(2, 1, 1.5), rotation_euler=(0.4, 0, 0))
    follow(sword, kind, rig, use_rotation=True)
    run = play(50, states=[0, 21, 22])
    for state in run.states:
        show(state.step / 60)
        assert np.allclose(state.objects["Sword"].matrix, sword.matrix_world, atol=2e-3)
    first, last = (run.states[n].objects["Sword"].matrix for n in (0, -1))
    assert not np.allclose(first, last, atol=0.05)


def test_an_offset_keeps_its_owner_in_place_and_then_in_the_bones_space(rig):
    bend(rig, keep=True)
    sword = add("Sword", location=(2, 1, 1.5))
    show(0.3)
    follow(sword, "RELATIVE_OFFSET", rig, use_rotation=True)
    held = neck(rig).inverted() @ sword.matrix_world
    assert sword.matrix_world.translation[:] == pytest.approx((2, 1, 1.5), abs=1e-5)
    show(0.9)
    assert np.allclose(neck(rig) @ held, sword.matrix_world, atol=1e-4)


def test_a_camera_rides_a_head_through_a_clip(rig):
    action, camera = bend(rig), add_camera()
    follow(camera, "COPY_OBJECT", rig, use_rotation=True)
    when(rig, "START", do("PLAY_CLIP", clip=action))
    eye = play(30).last.eye
    assign(rig, action, 13)
    assert np.allclose(eye, neck(rig), atol=2e-3)


def test_a_rule_puts_a_thing_in_a_hand(rig):
    bend(rig, keep=True)
    take = do("CONSTRAIN", constraint="COPY_OBJECT", place=rig, bone="Neck")
    when(add("Key"), "START", take)
    found = play(40).last.objects["Key"].matrix.translation
    show(40 / 60)
    assert (found - neck(rig).translation).length < 1e-3


def test_code_finds_a_bone_of_a_copy(rig):
    bend(rig, keep=True)
    add("Hat", parent=rig, parent_type="BONE", parent_bone="Neck")
    add("Key")
    code = """
    #include "liminal.h"
    static void start(void) {
        lm_object copy = lm_object_spawn_at(lm_object_find("Worm"), lm_object_find("Key"));
        if (lm_bone_find(copy, "Nec") == LM_NO_OBJECT)
            lm_constraint_add(lm_object_find("Key"), LM_COPY_OBJECT, lm_bone_find(copy, "Neck"), 1);
    }
    int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """
    found = play(40, code=code).last.objects["Key"].matrix.translation
    show(40 / 60)
    assert (found - rig.pose.bones["Neck"].head).length < 1e-3


def test_a_renamed_bone_is_followed_and_a_missing_one_is_named(rig):
    entry = follow(add("Sword"), "COPY_OBJECT", rig)
    rig.data.bones["Neck"].name = "Head"
    assert not prepare().messages("WARNING") and entry.bone == "Head"
    assert play().last.objects["Sword"].matrix.translation.z == pytest.approx(1.2)
    entry.bone = "Tail"
    (warning,) = prepare().messages("WARNING")
    assert '"Sword"' in warning and 'no bone "Tail"' in warning
