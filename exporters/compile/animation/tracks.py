"""Thins an object's sampled motion to the keys that the runtime needs."""

from collections.abc import Iterator

import numpy as np

from ...format.objects import TrackChannel
from ...model.scene import Array, Motion, Object, Scene
from ..transforms import POSITION, ROTATION, SCALE, SHEAR, placements
from .curves import Miss, distance, fit

POSITION_ERROR = 2e-4
"""In metres."""
ROTATION_ERROR = np.radians(0.02)
RATIO_ERROR = 2e-4
"""Of a scale, a shear or a camera's frame."""
LEADER_SHARE = 0.1
"""Of those errors, for an object whose own error grows with the distance to what follows it."""

_FLOAT_NOISE = 4 * np.finfo(np.float32).eps


def _angle(fitted: Array, sampled: Array) -> Array:
    """Return the angles between nearby quaternions. The runtime normalizes the fitted ones."""
    lengths = np.maximum(np.linalg.norm(fitted, axis=1, keepdims=True), 1e-9)
    return 2 * distance(fitted / lengths, sampled)


def unbroken(quaternions: Array) -> Array:
    """Choose each quaternion's sign so that it lies near the one before."""
    flips = (quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0
    return quaternions * np.where(np.cumsum([0, *flips]) % 2, -1, 1)[:, None]


def leaders(scene: Scene) -> set[Object | None]:
    """Return the cameras, and the objects that have a child or are a constraint's target."""
    found = {obj.parent for obj in scene.objects} | {obj for obj in scene.objects if obj.camera}
    return found | {each.target for obj in scene.objects for each in obj.constraints}


def _channels(obj: Object, motion: Motion) -> Iterator[tuple[int, Array, float, Miss]]:
    if not (obj.physics and obj.physics.is_free):
        parts = placements(motion.locals)
        stretch = np.linalg.norm(obj.parent.world[:3, :3], axis=0).max() if obj.parent else 1
        size = np.abs(parts[:, SCALE]).max()
        yield TrackChannel.POSITION, parts[:, POSITION], POSITION_ERROR / max(1, stretch), distance
        yield TrackChannel.ROTATION, unbroken(parts[:, ROTATION]), ROTATION_ERROR, _angle
        yield TrackChannel.SCALE, parts[:, SCALE], RATIO_ERROR * min(1, size), distance
        yield TrackChannel.SHEAR, parts[:, SHEAR], RATIO_ERROR, distance
    if motion.frames is not None:
        # The far clip is thousands of times the rest, and would drown them in its rounding.
        sizes = np.maximum(np.abs(motion.frames).max(axis=0), 1)
        yield (
            TrackChannel.FRAME,
            motion.frames,
            RATIO_ERROR,
            lambda a, b: distance(a / sizes, b / sizes),
        )


def tracks(frames: Array, obj: Object, motion: Motion, leads: bool) -> Iterator[tuple[int, Array]]:
    """Yield each channel of the object's motion that changes, with a row for each key."""
    for channel, values, allowed, miss in _channels(obj, motion):
        noise = miss(values * (1 + _FLOAT_NOISE), values).max()
        error = max(allowed * (LEADER_SHARE if leads else 1), noise)
        if miss(values, values[:1]).max() > error:
            yield channel, fit(frames, values, error, miss)
    for channel, states in (
        (TrackChannel.VISIBLE, motion.visible),
        (TrackChannel.DYNAMIC, motion.dynamic),
    ):
        if states is not None and (switches := list(np.flatnonzero(np.diff(states)) + 1)):
            yield channel, np.column_stack([frames, states])[[0, *switches]]
