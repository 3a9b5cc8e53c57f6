"""Random graphs of constraints, parents and animation: the game against Blender, on every step."""

import random

import bpy
import pytest

from support.build import add, add_camera
from support.playback import assert_follows_blender, key

FRAMES = 12


def place(rng):
    return [rng.uniform(-3, 3) for _ in range(3)]


def size(rng):
    """A scale that is even, uneven or mirrored."""
    if rng.random() < 0.4:
        return [rng.uniform(0.7, 1.4)] * 3
    return [rng.uniform(0.6, 1.6) * rng.choice((1, 1, 1, 1, -1)) for _ in range(3)]


def scatter(obj, rng, rigid=False):
    obj.location, obj.rotation_euler, obj.scale = place(rng), place(rng), size(rng)
    obj.rotation_mode = rng.choice(("XYZ", "XYZ", "ZXY", "QUATERNION"))
    turn = "rotation_quaternion" if obj.rotation_mode == "QUATERNION" else "rotation_euler"
    for path in ("location", turn) if rigid else ("location", turn, "scale"):
        if rng.random() < (0.5 if rigid else 0.3):
            start = getattr(obj, path)[:]
            values = {
                frame: [value * rng.uniform(0.5, 1.5) for value in start]
                for frame in rng.sample(range(1, FRAMES + 1), 3)
            }
            key(obj, path, values, rng.choice(("BEZIER", "LINEAR", "CONSTANT")))


def add_entry(owner, earlier, rng):
    entry = owner.liminal64.constraints.add()
    entry.type = rng.choice(("COPY_OBJECT", "RELATIVE_OFFSET") * 2 + ("COPY_CAMERA",))
    entry.target = None if owner.parent and rng.random() < 0.2 else rng.choice(earlier)
    entry.use_position, entry.use_rotation, entry.use_scale = (rng.random() < 0.6 for _ in "prs")
    entry.mute = rng.random() < 0.05
    if rng.random() < 0.7:
        entry.offset_position, entry.offset_rotation = place(rng), place(rng)
        entry.offset_scale = size(rng)


def build_graph(scene, seed, count, rigid=False):
    """Each object depends only on earlier ones, and names are shuffled to hide that order."""
    rng = random.Random(seed)
    scene.frame_end, scene.render.fps = FRAMES, rng.choice((24, 25, 30))
    cameras = [add_camera(name=name) for name in ("First", "Second")]
    for frame, camera in zip((1, 7), cameras, strict=True):
        scene.timeline_markers.new("Cut", frame=frame).camera = camera
        scatter(camera, rng)
    earlier = []
    for number in rng.sample(range(count), count):
        obj = add(f"Object {number}")
        scatter(obj, rng, rigid)
        if earlier and rng.random() < 0.4:
            obj.parent = rng.choice(earlier)
            if rng.random() < 0.5:
                obj.matrix_parent_inverse = obj.parent.matrix_basis.inverted()
        for _ in range(rng.choice((0, 1, 1, 1, 2, 3)) if earlier else 0):
            add_entry(obj, earlier, rng)
        earlier.append(obj)
    bpy.context.view_layer.update()
    return int(FRAMES * 60 / scene.render.fps) + 2


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.quick), *range(1, 6)])
def test_a_random_graph_moves_as_in_blender(scene, seed):
    assert_follows_blender(build_graph(scene, seed, 60))


@pytest.mark.parametrize("seed", range(6, 9))
def test_a_random_graph_with_no_keyed_scale_moves_as_in_blender(scene, seed):
    """The runtime has shortcuts for objects that keep their size."""
    assert_follows_blender(build_graph(scene, seed, 60, rigid=True))


@pytest.mark.parametrize("on", ["big-endian", "ares"])
def test_a_random_graph_moves_as_in_blender_on_other_machines(scene, on):
    assert_follows_blender(build_graph(scene, 64, 40), on=on)
