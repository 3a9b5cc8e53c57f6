"""Clips on rigs, watched through an empty on the last bone."""

import bpy
import pytest
from mathutils import Vector

from support.build import add
from support.characters import act, add_worm, assign, bend
from support.game import play, prepare
from support.playback import key
from support.rules import changes, count, do, wait, when

pytestmark = pytest.mark.usefixtures("scene")
MILLIMETRE = 1e-3


@pytest.fixture
def rig(scene):
    scene.frame_end = 30
    worm, _ = add_worm()
    add("Tip", parent=worm, parent_type="BONE", parent_bone="Neck")
    return worm


def tips(run):
    return [state.objects["Tip"].matrix.translation for state in run.states]


def tip_in_blender(rig, action, frame):
    assign(rig, action, frame)
    return bpy.data.objects["Tip"].matrix_world.translation.copy()


def shift(rig, name, x):
    """An action that holds the whole rig at `x`."""
    return act(rig, name, {("Hip", "location"): {1: (x, 0, 0), 25: (x, 0, 0)}})


@pytest.mark.quick
@pytest.mark.parametrize(("speed", "loop"), [(1, False), (2.5, True), (0.5, False)])
def test_a_clip_plays_at_its_speed_once_or_in_a_loop(rig, speed, loop):
    action = bend(rig)
    when(rig, "START", do("PLAY_CLIP", clip=action, speed=speed, use_loop=loop))
    when(rig, "CLIP_END", count("ends"))
    run = play(130, states=range(130))
    assert changes(run, "ends") == ([] if loop else [(60 / speed, 1)])
    for step in (5, 25, 55, 100, 130):
        frame = step * speed * 24 / 60
        wanted = tip_in_blender(rig, action, 1 + (frame % 24 if loop else min(frame, 24)))
        assert (tips(run)[step] - wanted).length < 4 * MILLIMETRE


def test_a_fade_blends_evenly_and_one_that_interrupts_it_does_not_jump(rig):
    fades = [do("PLAY_CLIP", clip=shift(rig, f"To {x}", x), fade=0.5) for x in (3, -3)]
    assign(rig, shift(rig, "Here", 0), 1)
    when(rig, "START", fades[0], wait(0.25), fades[1])
    xs = [tip.x for tip in tips(play(60, states=range(60)))]
    assert xs[:16] == pytest.approx([3 * step / 30 for step in range(16)], abs=MILLIMETRE)
    wanted = [1.5 - 4.5 * min(step / 30, 1) for step in range(46)]
    assert xs[15:] == pytest.approx(wanted, abs=MILLIMETRE)


def test_a_fade_blends_objects_too(scene):
    box = add("Tip")
    clips = []
    for x in (2, -2):
        key(box, "location", {1: (x, 0, 0), 25: (x, 0, 0)})
        clips.append(box.animation_data.action)
        box.animation_data.action = None
    first, second = (
        do("PLAY_CLIP", clip=c, fade=fade) for c, fade in zip(clips, (0, 0.5), strict=True)
    )
    when(box, "START", first, wait(0.25), second)
    xs = [tip.x for tip in tips(play(50, states=[15, 30, 45]))]
    assert xs == pytest.approx([2, 0, -2, -2], abs=MILLIMETRE)


def test_code_plays_any_of_an_armatures_actions(rig):
    action = bend(rig)
    code = """
    #include "liminal.h"
    static void start(void) {
        lm_object worm = lm_object_find("Worm");
        if (lm_clip_fade(worm, "Bend", false, true, 0.1f)) lm_clip_set_speed(worm, 2);
    }
    int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """
    (tip,) = tips(play(20, code=code))
    assert (tip - tip_in_blender(rig, action, 17)).length < MILLIMETRE


def test_a_clip_for_bones_leaves_the_object_to_its_own_keys(rig):
    action = bend(rig)
    wanted = tip_in_blender(rig, action, 13)
    rig.animation_data.action = None
    key(rig, "location", {1: (0, 0, 0), 25: (0, 4, 0)}, "LINEAR")
    when(rig, "START", do("PLAY_CLIP", clip=action))
    (tip,) = tips(play(30))
    assert (tip - wanted - Vector((0, 2, 0))).length < MILLIMETRE


def test_a_clip_on_a_parent_finds_the_armature(rig):
    rig.parent = add("Holder")
    action = bend(rig)
    when(rig.parent, "START", do("PLAY_CLIP", clip=action))
    assert not prepare().messages("WARNING")
    (tip,) = tips(play(30))
    assert (tip - tip_in_blender(rig, action, 13)).length < MILLIMETRE


def test_the_export_does_not_depend_on_the_frame_and_leaves_the_pose_alone(scene, rig):
    shift(rig, "Aside", 2)
    bend(rig, keep=True)
    files = []
    for frame in (1, 14):
        scene.frame_set(frame)
        before = [bone.matrix.copy() for bone in rig.pose.bones]
        files.append(prepare().checked().scene)
        bpy.context.view_layer.update()
        assert [bone.matrix for bone in rig.pose.bones] == before
        assert bpy.data.objects["Worm Skin"].modifiers[0].show_viewport
    assert files[0] == files[1]
