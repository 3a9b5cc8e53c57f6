"""Thins a rig's poses to keys, and packs them as docs/format.md describes."""

from collections.abc import Iterator

import numpy as np

from ...model.rigs import Poses
from ...model.scene import Array
from ..animation.tracks import unbroken
from ..transforms import POSITION, ROTATION, SCALE
from .skeleton import Skeleton

_ERROR = 1e-3  # how far one bone may misplace what it moves, in parts of the rig's size
_BOX_ERROR = 0.01  # likewise, for the box round a pose, which is widened to make up for it
_LARGEST_ANGLE = np.radians(1)  # of error, since normals turn too
_SOCKET_SHARE = 0.02  # of those errors, for a bone that a camera or a long sword may follow
_LAST_TICK, _FINEST_TICKS, _LARGEST_VALUE = 0xFFFF, 200, 0x7FFF
_LEAST_EXPONENT, _MOST_EXPONENT = -40, 8  # as scene/rigs.c checks


def ticks_per_frame(poses: Poses) -> float:
    most = _LAST_TICK / max(poses.frames[-1], 1)
    return float(min(np.floor(most) if most >= 1 else most, _FINEST_TICKS))


def _thin(ticks: Array, values: Array, error: float, is_rotation: bool) -> list[int]:
    """Return the samples to keep, so that lines between them miss no other by over `error`."""
    if np.linalg.norm(values - values[0], axis=1).max() <= error:
        return [0]
    kept, pending = [0], [len(ticks) - 1]
    while pending:
        span = slice(kept[-1], pending[-1] + 1)
        times, inner = ticks[span, None], values[span]
        line = inner[0] + (inner[-1] - inner[0]) * (times - times[0]) / (times[-1] - times[0])
        if is_rotation:
            line /= np.linalg.norm(line, axis=1, keepdims=True).clip(1e-9)
        misses = np.linalg.norm(line - inner, axis=1)[1:-1]
        if misses.max(initial=0) > error:
            pending.append(kept[-1] + 1 + int(misses.argmax()))
        else:
            kept.append(pending.pop())
    return kept


def _channel(ticks: Array, values: Array, usual: Array, error: float) -> Iterator[Array]:
    """Yield the numbers of one channel. A rotation has four values, and no exponent."""
    if np.linalg.norm(values - usual, axis=1).max() <= error:
        yield np.zeros(1)
        return
    is_rotation = values.shape[1] == 4
    kept = _thin(ticks, values, error, is_rotation)
    yield np.array([len(kept)])
    yield ticks[kept]
    if is_rotation:
        yield (values[kept] * _LARGEST_VALUE).ravel()
        return
    changes = values[kept] - usual
    exponent = np.ceil(np.log2(np.abs(changes).max(initial=1e-30) / _LARGEST_VALUE))
    exponent = exponent.clip(_LEAST_EXPONENT, _MOST_EXPONENT)
    yield np.array([exponent])
    yield (changes / 2**exponent).clip(-_LARGEST_VALUE, _LARGEST_VALUE).ravel()


def _box_channels(skeleton: Skeleton, ticks: Array, boxes: Array, turns: Array) -> Iterator[Array]:
    """Yield the channels of a box that holds the skins at every tick. `turns` is by bone too."""
    # Between two samples a bone swings on an arc, which bulges beyond the line between them.
    cosines = np.abs((turns[1:] * turns[:-1]).sum(axis=2)).clip(max=1)
    bulges = np.pad((1 - cosines) @ skeleton.reaches, 1)
    error = _BOX_ERROR * skeleton.size
    rounding = 2 * np.abs(boxes).max() / _LARGEST_VALUE
    margins = np.maximum(bulges[1:], bulges[:-1]) + 2 * error + rounding
    yield from _channel(ticks, boxes[:, 0], np.zeros(3), error)
    yield from _channel(ticks, boxes[:, 1] + margins[:, None], np.zeros(3), error)


def pack(skeleton: Skeleton, poses: Poses) -> Array:
    """Return a motion's numbers, as the bits of 16-bit words."""
    ticks, distinct = np.unique((poses.frames * ticks_per_frame(poses)).round(), return_index=True)
    parts, usual = skeleton.placements(poses)[distinct], skeleton.usual_positions()
    numbers = [
        *_box_channels(skeleton, ticks, skeleton.boxes(poses)[distinct], parts[..., ROTATION])
    ]
    for bone, parent in enumerate(skeleton.parents):
        share = _SOCKET_SHARE if skeleton.bears_socket[bone] else 1
        distance = _ERROR * skeleton.size
        angle = share * min(distance / max(skeleton.reaches[bone], 1e-9), _LARGEST_ANGLE)
        distance *= share / (1 if parent is None else max(skeleton.scales[parent], 1e-9))
        own = parts[:, bone]
        turns = unbroken(own[:, ROTATION])
        turns *= np.copysign(1, turns[0, 0])
        numbers += _channel(ticks, turns, np.array([1, 0, 0, 0]), angle / 2)
        numbers += _channel(ticks, own[:, POSITION], usual[bone], distance)
        numbers += _channel(ticks, own[:, SCALE], np.ones(3), angle * np.abs(own[:, SCALE]).max())
    return (np.concatenate(numbers).round().astype(np.int64) & 0xFFFF).astype(np.uint16)
