"""The world clock: whatever Blender animates, the game shows at the same time."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from liminal64.exporters.compile.animation import tracks
from support.build import activate, add, add_box, add_camera
from support.constraints import constrain
from support.game import play, prepare
from support.playback import assert_follows_blender, assert_placed, drive, key, replay

SLOW = """#include "liminal.h"
static void start(void) { lm_clock_set_rate(0.125f); }
int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


def add_mover(name="Mover", interpolation="BEZIER"):
    obj = add(name)
    key(obj, "location", {1: (0, 0, 0), 6: (3, -1, 2), 14: (-2, 4, 1)}, interpolation)
    key(obj, "rotation_euler", {1: (0, 0, 0), 9: (1, 2, 7), 14: (0, -1, 9)}, interpolation)
    key(obj, "scale", {3: (1, 1, 1), 11: (2, 0.5, 1.5)}, interpolation)
    return obj


@pytest.mark.parametrize(
    ("fps", "base", "loops"),
    [
        pytest.param(24, 1, True, marks=pytest.mark.quick),
        (25, 1, False),
        (25, 1, True),
        (30, 1.001, True),
        (60, 1, True),
    ],
)
def test_keys_play_at_the_scenes_rate_from_its_first_frame(scene, fps, base, loops):
    scene.render.fps, scene.render.fps_base, scene.liminal64.use_loop = fps, base, loops
    scene.frame_start, scene.frame_end = 2, 12
    scene.frame_set(7)
    mover = add_mover()
    length = 11 * base / fps
    for state in replay(90):
        seconds = state.step / 60
        # At 29.97, steps after the first loop fall between the samples of this violent motion.
        within = (5e-3, 1) if base != 1 and seconds > length else (1e-3, 0.1)
        assert_placed(state.objects["Mover"].matrix, mover.matrix_world, state.step, within)
        assert state.clock == pytest.approx(
            (seconds + 1e-9) % length if loops else seconds, abs=1e-5
        )


@pytest.mark.quick
def test_every_source_of_motion_is_exported(scene):
    scene.frame_end = 15
    add_camera()
    mover = add_mover()
    for interpolation in ("LINEAR", "CONSTANT", "BOUNCE", "ELASTIC"):
        add_mover(interpolation, interpolation)
    drive(add("Driven"), "location", 2, "sin(frame / 3) * 2")
    key(add("Delta", location=(1, 2, 3)), "delta_location", {1: (0, 0, 0), 9: (0, 5, 0)})
    key(add("Flipping"), "scale", {1: (1, 1, 1), 11: (-1, 1, 1)}, "LINEAR")
    key(add("Growing", rotation_euler=(1, 2, 3)), "scale", {4: (0, 0, 0), 11: (1, 2, 1)})

    watcher = add("Watcher", location=(5, 5, 5), parent=add_mover("Carrier", "LINEAR"))
    watcher.constraints.new("TRACK_TO").target = mover
    add("Adopted", location=(1, 0, 0)).constraints.new("CHILD_OF").target = mover
    both = add("Both", location=(0, 7, 0))
    both.constraints.new("DAMPED_TRACK").target = mover
    constrain(both, "RELATIVE_OFFSET", watcher)

    animation = add_mover("Strips").animation_data
    strip = animation.nla_tracks.new().strips.new("Twice", 3, animation.action)
    strip.scale, strip.repeat, animation.action = 0.4, 2, None

    bpy.ops.curve.primitive_bezier_circle_add(radius=3)
    path = bpy.context.object
    path.data.use_path = True
    key(path.data, "eval_time", {1: 0.0, 15: 90.0})
    add("On Path", parent=path)

    bpy.ops.object.armature_add()
    rig = bpy.context.object
    key(rig.pose.bones[0], "rotation_quaternion", {1: (1, 0, 0, 0), 12: (1, 1, 0, 1)})
    add("On Bone", parent=rig, parent_type="BONE", parent_bone="Bone", location=(0, 1, 1))
    assert_follows_blender(37)


def test_a_child_of_a_moving_parent_that_is_not_exported(scene):
    scene.frame_end = 15
    parent = add_mover()
    child = add("Child", parent=parent, location=(1, 2, 0), rotation_euler=(0, 0.7, 0))
    backstage = bpy.data.collections.new("Backstage")
    scene.collection.children.link(backstage)
    backstage.objects.link(parent)
    scene.collection.objects.unlink(parent)
    backstage.hide_render = True
    for state in replay(37):
        assert "Mover" not in state.objects
        assert_placed(state.objects["Child"].matrix, child.matrix_world, state.step)


@pytest.mark.quick
def test_keyed_and_driven_visibility(scene):
    scene.frame_end = 12
    key(add_box("Render"), "hide_render", {1: False, 4: True, 9: False})
    key(add_box("Viewport"), "hide_viewport", {1: True, 3: False, 7: True})
    drive(add_box("Driven"), "hide_render", -1, "frame >= 6")
    add_box("Disabled", hide_viewport=True)
    scene.frame_set(1)
    shown = {
        "Render": {1, 2, 3, 9, 10, 11, 12},
        "Viewport": {3, 4, 5, 6},
        "Driven": {1, 2, 3, 4, 5},
        "Disabled": set(range(1, 13)),
    }
    states = play(64, states=range(64)).states
    assert scene.objects["Viewport"].hide_viewport and scene.objects["Disabled"].hide_viewport
    for state in states:
        frame = state.step * 24 // 60 % 12 + 1
        for name, frames in shown.items():
            assert state.objects[name].visible == (frame in frames), (name, state.step)


def test_an_object_moves_on_while_keyframes_hide_it(scene):
    scene.frame_end = 14
    mover, twin = add_mover(), add_mover("Twin")
    key(mover, "hide_viewport", {1: False, 4: True, 12: False})
    for state in replay(34):
        assert_placed(state.objects["Mover"].matrix, twin.matrix_world, state.step)


def test_markers_cut_between_cameras_on_blenders_frames(scene):
    scene.frame_start, scene.frame_end = 5, 17
    cameras = [add_camera((x, -5, 1), name=f"Camera {x}") for x in (1, 2, 3)]
    key(cameras[1], "location", {5: (0, -9, 0), 17: (4, -9, 3)})
    for frame, number in ((-3, 2), (2, 0), (8, 1), (13, 2), (14, 0), (40, 1)):
        scene.timeline_markers.new("Cut", frame=frame).camera = cameras[number]
    seen = set()
    for state in replay(80):
        assert_placed(state.eye, scene.camera.matrix_world, state.step)
        seen.add(scene.camera)
    assert len(seen) == 3


LENS = """#include "liminal.h"
static void update(void)
{
    lm_plane planes[LM_WALL_COUNT];
    lm_walls_planes(LM_WALLS_DEFAULT, LM_WALLS_DEFAULT, planes);
    lm_vec3 left = planes[LM_WALL_LEFT].normal;
    lm_game_log("%f %f", left.z / left.x, planes[LM_WALL_FAR].constant);
}
int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


def test_a_keyed_lens_shift_and_clip_range(scene):
    scene.frame_end = 12
    lens = add_camera((0, 0, 0), (0, 0, -1)).data
    scene.camera.rotation_euler = (0, 0, 0)
    key(lens, "lens", {1: 18.0, 12: 90.0})
    key(lens, "shift_x", {3: 0.0, 9: 0.3})
    key(lens, "clip_end", {1: 50.0, 12: 900.0})
    lines = play(28, code=LENS).log
    assert len(lines) == 28
    for step, line in enumerate(lines):
        whole, part = divmod(step * 0.4, 1)
        scene.frame_set(1 + int(whole), subframe=part)
        left, far = map(float, line.split())
        assert left == pytest.approx((lens.shift_x - 0.5) * 36 / lens.lens, abs=1e-4)
        assert far == pytest.approx(lens.clip_end, rel=1e-4)


def test_slow_motion_glides_between_samples_but_not_across_a_jump(scene):
    scene.frame_end = 14
    key(add("Smooth"), "location", {1: (0, 0, 0), 15: (3, 1, 0)})
    key(add("Jumping"), "location", {1: (0, 0, 0), 4: (9, 0, 0), 5: (0, 9, 0)}, "CONSTANT")
    assert_follows_blender(120, rate=0.125, code=SLOW)


def assert_instances_follow_blender(steps):
    counts = set()
    for state in replay(steps):
        expected = [
            each.matrix_world.copy()
            for each in bpy.context.evaluated_depsgraph_get().object_instances
            if each.is_instance and each.object.type == "MESH"
        ]
        actual = [obj.matrix for name, obj in state.objects.items() if "/" in name and obj.visible]
        assert len(actual) == len(expected), state.step
        for matrix in expected:
            nearest = min(actual, key=lambda other: np.abs(np.array(other - matrix)).sum())
            assert_placed(nearest, matrix, state.step)
        counts.add(len(expected))
    return counts


@pytest.mark.quick
def test_instances_of_a_collection_move_and_blink_with_their_sources(scene):
    scene.frame_end = 14
    group = bpy.data.collections.new("Group")
    arm = add_mover("Arm")
    part, late = add_box("Part", parent=arm, location=(1, 0, 0)), add_box("Late")
    for path in ("hide_render", "hide_viewport"):
        key(late, path, {1: True, 6: False})
    for obj in (arm, part, late):
        group.objects.link(obj)
        scene.collection.objects.unlink(obj)
    for instancer in (add("Still", location=(9, 0, 0)), add_mover("Moving", "LINEAR")):
        instancer.instance_type, instancer.instance_collection = "COLLECTION", group
    assert assert_instances_follow_blender(34) == {2, 4}


def test_instances_from_nodes_appear_and_move_with_time(scene):
    scene.frame_end = 10
    tree = bpy.data.node_groups.new("Row", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    kinds = ("InputSceneTime", "MeshLine", "MeshCube", "InstanceOnPoints")
    time, line, cube, copies = (tree.nodes.new(f"GeometryNode{kind}") for kind in kinds)
    tree.links.new(time.outputs["Frame"], line.inputs["Count"])
    tree.links.new(time.outputs["Seconds"], line.inputs["Start Location"])
    tree.links.new(line.outputs[0], copies.inputs["Points"])
    tree.links.new(cube.outputs[0], copies.inputs["Instance"])
    tree.links.new(copies.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    add_box("Row").modifiers.new("Row", "NODES").node_group = tree
    assert assert_instances_follow_blender(24) == set(range(1, 11))


def test_thinning_keeps_within_the_stated_errors(scene):
    scene.frame_end = 100
    for name in ("Alone", "Leader"):
        obj = add(name)
        for axis in range(3):
            drive(obj, "location", axis, f"sin(frame / {7 + axis}) * 4")
            drive(obj, "rotation_euler", axis, f"cos(frame / {9 + axis}) * 2")
    add("Far Child", parent=obj, location=(20, 0, 0))
    stated = np.array([tracks.POSITION_ERROR, math.degrees(tracks.ROTATION_ERROR)]) * 1.3
    limits = {"Alone": stated, "Leader": stated * tracks.LEADER_SHARE, "Far Child": (1e-3, 0.1)}
    for state in replay(249):
        for name, within in limits.items():
            assert_placed(
                state.objects[name].matrix, scene.objects[name].matrix_world, name, within
            )


def test_smooth_motion_takes_few_bytes_and_none_takes_none(scene):
    add_camera()
    obj = add("Mover")
    still = len(prepare().checked().scene)
    key(obj, "scale", {1: (2, 2, 2), 250: (2, 2, 2)})
    assert len(prepare().checked().scene) == still
    key(obj, "location", {1: (0, 0, 0), 100: (10, 0, 3), 250: (0, 8, 0)})
    key(obj, "rotation_euler", {1: (0, 0, 0), 251: (0, 0, 4 * math.pi)}, "LINEAR")
    samples = 250 / 24 * 60 * (3 + 4) * 4
    assert len(prepare().checked().scene) - still < samples / 16


def test_exporting_leaves_the_frame_and_the_pose_as_they_were(scene):
    mover = add_mover()
    activate(mover)
    scene.frame_end = 20
    scene.frame_set(7, subframe=0.5)
    before = Matrix(mover.matrix_world)
    prepare().checked()
    assert (scene.frame_current, scene.frame_subframe, mover.matrix_world) == (7, 0.5, before)
