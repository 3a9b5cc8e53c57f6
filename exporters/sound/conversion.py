"""Brings a recording to the runtime's channels and rate."""

import numpy as np

from ..format.constants import SOUND_RATE
from ..model.scene import Array
from .wav import Recording

_SIDE = 0.5**0.5
_LEFT, _RIGHT, _BOTH, _BASS = (1, 0), (0, 1), (_SIDE, _SIDE), (0, 0)
_BEHIND = (_SIDE, 0), (0, _SIDE)
# What each ear gets of each channel, by the number of channels, in Blender's order.
_SURROUND = {
    3: (_LEFT, _RIGHT, _BOTH),
    4: (_LEFT, _RIGHT, *_BEHIND),
    5: (_LEFT, _RIGHT, _BOTH, *_BEHIND),
    6: (_LEFT, _RIGHT, _BOTH, _BASS, *_BEHIND),
    7: (_LEFT, _RIGHT, _BOTH, _BASS, _BOTH, *_BEHIND),
    8: (_LEFT, _RIGHT, _BOTH, _BASS, *_BEHIND, *_BEHIND),
}
_CANCELLED = 0.05  # the share of its power that is left in the middle of a pair in antiphase
_LONGEST_WHOLE = 1 << 19  # frames that are transformed as they are, whatever their number
_ROLL_OFF = 0.1  # the share of the band over which it fades out


def mixed_down(samples: Array, stereo: bool) -> Array:
    """Return a row for each channel: one, or if `stereo` two that differ."""
    rows = np.nan_to_num(np.ascontiguousarray(samples.T), copy=False)
    if len(rows) > 2:
        weights = np.array(_SURROUND.get(len(rows), [_BOTH] * len(rows)), np.float32)
        rows = weights.T @ rows
        rows /= max(1, np.abs(rows).max())
    if stereo and not np.array_equal(rows[0], rows[-1]):
        return rows
    middle = rows.mean(axis=0, keepdims=True)
    cancels = np.square(middle).mean() < _CANCELLED * np.square(rows).mean()
    return rows[:1] if cancels else middle


def _transformed(samples: Array, length: int) -> Array:
    """The transform takes a sound for a loop, so one that was seamless still is."""
    spectrum = np.fft.rfft(samples)[: length // 2 + 1]
    if fading := int(len(spectrum) * _ROLL_OFF):
        spectrum[-fading:] *= np.cos(np.linspace(0, np.pi / 2, fading)) ** 2
    return np.fft.irfft(spectrum, length) * (length / len(samples))


def _resampled(samples: Array, rate: int) -> Array:
    length = max(1, round(len(samples) * SOUND_RATE / rate))
    if len(samples) <= _LONGEST_WHOLE:
        return _transformed(samples, length)
    # A long sound goes in pieces of whole seconds, each with one more at either end.
    seconds = 6
    starts = range(-rate, len(samples) - rate, seconds * rate)
    pieces = (samples.take(np.arange(at, at + (seconds + 2) * rate), mode="wrap") for at in starts)
    parts = [_transformed(p, (seconds + 2) * SOUND_RATE)[SOUND_RATE:-SOUND_RATE] for p in pieces]
    return np.concatenate(parts)[:length]


def convert(recording: Recording, stereo: bool) -> Array:
    """Return a row of samples from -1 to 1 for each channel."""
    rows = mixed_down(recording.samples, stereo)
    if recording.rate != SOUND_RATE:
        rows = np.array([_resampled(row, recording.rate) for row in rows], np.float32)
    return rows.clip(-1, 1)
