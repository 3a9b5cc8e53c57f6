"""What each type does, against plain geometry and the matrices that Blender evaluates."""

import itertools
import random

import bpy
import numpy as np
import pytest
from mathutils import Euler, Matrix, Vector

from support.build import activate, add, add_camera
from support.constraints import assert_close, constrain, world

FLAGS = list(itertools.product((False, True), repeat=3))
TARGET = {"location": (1, 2, 3), "rotation_euler": (0.3, -0.7, 1.1), "scale": (2, 3, 0.5)}
OWNER = {"location": (-4, 0, 1), "rotation_euler": (1.0, 0.2, -0.4), "scale": (1, 0.7, 1.5)}


def flagged(flags, ours, theirs):
    parts = [new if flag else old for flag, old, new in zip(flags, ours, theirs, strict=True)]
    return Matrix.LocRotScale(*parts)


def pose(obj):
    return obj.location.copy(), obj.rotation_euler.to_quaternion(), obj.scale.copy()


def set_flags(entry, flags):
    entry.use_position, entry.use_rotation, entry.use_scale = flags


def scatter(obj, rng):
    """Put `obj` anywhere, unevenly scaled, and mirrored half of the time."""
    obj.location = [rng.uniform(-5, 5) for _ in range(3)]
    obj.rotation_mode = rng.choice(("XYZ", "ZXY", "YZX"))
    obj.rotation_euler = [rng.uniform(-3, 3) for _ in range(3)]
    obj.scale = [rng.uniform(0.4, 2.5) * rng.choice((-1, 1)) for _ in range(3)]
    return obj


@pytest.mark.quick
@pytest.mark.parametrize("kind", ["COPY_OBJECT", "COPY_CAMERA"])
def test_a_copy_takes_the_flagged_channels_and_no_others(scene, kind):
    scene.camera = target = add("Target", bpy.data.cameras.new("Target"), **TARGET)
    owner = add("Owner", **OWNER)
    entry = constrain(owner, kind, target)
    assert (entry.use_position, entry.use_rotation, entry.use_scale) == (True, False, False)
    for flags in FLAGS:
        set_flags(entry, flags)
        assert_close(world(owner), flagged(flags, pose(owner), pose(target)))


def test_all_three_flags_copy_shear_and_mirror_too(scene):
    target = add("Target", parent=add("Stretch", scale=(-3, 1, 1)), **TARGET)
    owner = add("Owner", **OWNER)
    set_flags(constrain(owner, "COPY_OBJECT", target), (True, True, True))
    assert_close(world(owner), world(target))


@pytest.mark.quick
def test_edited_offsets_apply_channel_by_channel(scene):
    target, owner = add("Target", **TARGET), add("Owner", **OWNER)
    entry = constrain(owner, "RELATIVE_OFFSET", target)
    position, rotation, scale = Vector((1, -2, 0.5)), Euler((0.4, 0.5, -2)), Vector((2, 1, 3))
    expected = (
        world(target) @ position,
        target.rotation_euler.to_quaternion() @ rotation.to_quaternion(),
        target.scale * scale,
    )
    for flags in FLAGS:
        set_flags(entry, flags)
        entry.offset_position, entry.offset_rotation, entry.offset_scale = position, rotation, scale
        assert_close(world(owner), flagged(flags, pose(owner), expected))


def test_a_full_offset_moves_like_a_child_of_the_target(scene):
    target, owner = add("Target", location=(1, 2, 3)), add("Owner", **OWNER)
    local = world(target).inverted() @ world(owner)
    set_flags(constrain(owner, "RELATIVE_OFFSET", target), (True, True, True))
    target.location, target.rotation_euler, target.scale = (5, 0, -1), (1, 2, 3), (2, 2, 2)
    assert_close(world(owner), world(target) @ local)


@pytest.mark.parametrize("seed", range(40))
def test_setting_up_an_offset_never_moves_the_owner(scene, seed):
    rng = random.Random(seed)
    owner, first, stretch = (scatter(add(name), rng) for name in ("Owner", "First", "Stretch"))
    sheared = scatter(add("Sheared", parent=stretch), rng)
    before = world(owner)
    entry = constrain(owner, "RELATIVE_OFFSET", first)
    assert_close(world(owner), before)
    edits = [("use_rotation", True), ("use_scale", True), ("target", sheared), ("target", stretch)]
    for key, value in rng.sample(edits, len(edits)):
        scatter(entry.target, rng)
        if rng.random() < 0.5:
            entry.offset_scale = [rng.uniform(0.5, 2) * rng.choice((-1, 1)) for _ in range(3)]
        before = world(owner)
        setattr(entry, key, value)
        assert_close(world(owner), before)


@pytest.mark.parametrize("flags", FLAGS)
def test_turning_a_copy_into_an_offset_does_not_move_the_owner(scene, flags):
    rng = random.Random(str(flags))
    for _ in range(8):
        owner, target = scatter(add("Owner"), rng), scatter(add("Target"), rng)
        entry = constrain(owner, "COPY_OBJECT", target)
        set_flags(entry, flags)
        before = world(owner)
        entry.type = "RELATIVE_OFFSET"
        assert_close(world(owner), before)


def test_an_offset_between_objects_that_the_viewport_does_not_evaluate(scene):
    target = add("Target", hide_viewport=True, **TARGET)
    owner = add("Owner", hide_viewport=True, **OWNER)
    entry = owner.liminal64.constraints.add()
    entry.type, entry.target = "RELATIVE_OFFSET", target
    set_flags(entry, (True, True, True))
    owner.hide_viewport = False
    assert_close(world(owner), Matrix.LocRotScale(*pose(owner)))
    assert len(bpy.data.objects) == 2


def test_a_target_with_no_size_gives_finite_offsets(scene):
    entry = constrain(add("Owner", **OWNER), "RELATIVE_OFFSET", add("Target", scale=(0, 0, 0)))
    set_flags(entry, (True, True, True))
    assert np.isfinite([entry.offset_position, entry.offset_rotation, entry.offset_scale]).all()


@pytest.mark.parametrize("muted", [False, True])
def test_capturing_again_takes_the_owners_own_place(scene, muted):
    target, owner = add("Target", **TARGET), add("Owner", **OWNER)
    entry = constrain(owner, "RELATIVE_OFFSET", target)
    set_flags(entry, (True, True, True))
    entry.mute = muted
    owner.location, owner.rotation_euler, owner.scale = (7, 7, 7), (0, 1, 0), (3, 2, 1)
    activate(owner)
    bpy.ops.liminal64.constraint_capture()
    assert entry.mute == muted
    entry.mute = False
    assert_close(world(owner), Matrix.LocRotScale(*pose(owner)))
    target.location.x += 1
    assert_close(world(owner).translation, (8, 7, 7))


def test_a_chain_has_no_lag_whatever_the_order_of_creation(scene):
    links = [add(f"Link {number}", location=(number, 0, 0)) for number in range(4)]
    camera = add_camera((4, 0, 0))
    for owner, target in zip(links, [*links[1:], camera], strict=True):
        constrain(owner, "RELATIVE_OFFSET", target)
    for frame in (1, 11):
        camera.location.z = frame - 1
        camera.keyframe_insert("location", frame=frame)
    scene.frame_set(11)
    assert_close(links[0].matrix_world.translation, (0, 0, 10))
