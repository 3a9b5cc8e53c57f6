"""Compresses samples to the blocks that docs/format.md describes.

Blocks are independent, so numpy encodes many side by side. Each tries every predictor with a few
steps, and keeps whichever comes nearest.
"""

import numpy as np

from ..format.constants import ADPCM_BYTES, ADPCM_SAMPLES, SOUND_OVERRUN
from ..model.scene import Array

_FULL_SCALE = 2**14  # which leaves a decoder room to overshoot, so that it need not clamp
_LARGEST_SHIFT = 12
_BATCH = 2048  # blocks, whose candidates together fit in a processor's cache
# Each candidate is an order, and how far its shift is from the least that spans the residuals.
_CANDIDATES = (0, -1), (0, 0), (1, -1), (1, 0), (2, -1), (2, 0), (2, 1)
_ORDERS, _NUDGES = np.array(_CANDIDATES).T[:, :, None]


def _shifts(windows: Array) -> Array:
    peaks = np.array([np.abs(np.diff(windows, n, axis=0)[2 - n :]).max(axis=0) for n in range(3)])
    # The first slope has to fit in its byte.
    peaks[2] = np.maximum(peaks[2], np.abs(windows[1] - windows[0]) / 16)
    least = np.ceil(np.log2(np.maximum(peaks / 7.5, 1)))
    return (least[_ORDERS[:, 0]] + _NUDGES).clip(0, _LARGEST_SHIFT)


def _encode_batch(windows: Array) -> Array:
    """`windows` has a column for each block: the two samples before it, and then its own."""
    shifts = _shifts(windows)
    steps = np.exp2(shifts).astype(np.float32)
    keeps_sample, keeps_slope = (_ORDERS > 0).astype(np.float32), (_ORDERS > 1).astype(np.float32)
    first_slopes = np.rint((windows[1] - windows[0]) / steps).clip(-128, 127)
    sample, slope, errors = windows[1], first_slopes * steps, np.zeros_like(steps)
    codes = np.empty((ADPCM_SAMPLES, *steps.shape), np.int8)
    for at, wanted in enumerate(windows[2:]):
        sample, slope = sample * keeps_sample, slope * keeps_slope
        codes[at] = code = np.rint((wanted - sample - slope) / steps).clip(-8, 7)
        slope += code * steps
        sample += slope
        errors += np.square(wanted - sample)

    best = errors.argmin(axis=0), np.arange(windows.shape[1])
    nibbles = codes[:, *best].T.view(np.uint8) & 15
    blocks = np.empty((windows.shape[1], ADPCM_BYTES), np.uint8)
    blocks[:, :2] = windows[1, :, None].astype(">i2").view(np.uint8)
    blocks[:, 2] = first_slopes[best].astype(np.int8).view(np.uint8)
    blocks[:, 3] = _ORDERS[best[0], 0] * 16 + shifts[best]
    blocks[:, 4:] = nibbles[:, 0::2] << 4 | nibbles[:, 1::2]
    return blocks


def _encode_channel(samples: Array) -> Array:
    count = -(-(len(samples) + SOUND_OVERRUN) // ADPCM_SAMPLES)
    looped = np.pad(samples, (2, count * ADPCM_SAMPLES - len(samples)), mode="wrap")
    whole = np.rint(looped * _FULL_SCALE).astype(np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(whole, ADPCM_SAMPLES + 2)[::ADPCM_SAMPLES]
    batches = (windows[at : at + _BATCH].T.copy() for at in range(0, count, _BATCH))
    return np.concatenate([_encode_batch(batch) for batch in batches])


def encode(channels: Array) -> bytes:
    """`channels` has a row of samples from -1 to 1 for each."""
    return np.stack([_encode_channel(row) for row in channels], axis=1).tobytes()
