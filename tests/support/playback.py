"""Compares a run of the game with what Blender shows at the same times."""

import bpy
import numpy as np

from .game import play

MILLIMETRE, DEGREES = 1e-3, 0.1


def key(owner, path, values, interpolation="BEZIER"):
    """Keyframe a property. `values` maps frames to values."""
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    for curve in _curves(owner.id_data.animation_data.action):
        if curve.data_path == owner.path_from_id(path):
            for point in curve.keyframe_points:
                point.interpolation = "CONSTANT" if isinstance(value, bool) else interpolation


def _curves(action):
    if hasattr(action, "fcurves"):
        return action.fcurves
    return action.layers[0].strips[0].channelbags[0].fcurves


def drive(owner, path, index, expression):
    owner.driver_add(path, index).driver.expression = expression


def show(seconds):
    """Put Blender on the frame that the world clock shows after `seconds`."""
    scene = bpy.context.scene
    frame = round(seconds * scene.render.fps / scene.render.fps_base, 5)
    last = scene.frame_end - scene.frame_start
    frame = frame % (last + 1) if scene.liminal64.use_loop else min(frame, last)
    scene.frame_set(scene.frame_start + int(frame), subframe=frame % 1)


def misses(actual, expected):
    """Return the distance between two matrices' origins, and the degrees between their axes.

    An axis of the wrong length counts as one that is turned until its tip is as far off.
    """
    actual, expected = np.array(actual)[:3], np.array(expected)[:3]
    apart = np.linalg.norm(actual - expected, axis=0)
    lengths = np.maximum(np.linalg.norm(expected[:, :3], axis=0), 1e-3)
    return apart[3], np.degrees((apart[:3] / lengths).max())


def assert_placed(actual, expected, where="", within=(MILLIMETRE, DEGREES)):
    distance, angle = misses(actual, expected)
    assert distance <= within[0] and angle <= within[1], f"{where}: {distance} m, {angle} degrees"


def replay(steps, rate=1, **options):
    """Run the game, and yield its state after each step, with Blender on the same frame."""
    for state in play(steps, states=range(steps), **options).states:
        show(state.step / 60 * rate)
        yield state


def assert_follows_blender(steps, within=(MILLIMETRE, DEGREES), **options):
    """Compare every object's world matrix on every step."""
    objects = list(bpy.context.scene.objects)
    for state in replay(steps, **options):
        for obj in objects:
            where = f"{obj.name} on step {state.step}"
            assert_placed(state.objects[obj.name].matrix, obj.matrix_world, where, within)
