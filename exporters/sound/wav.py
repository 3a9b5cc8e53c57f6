"""Reads plain WAV files, which must work in a Blender that has no audio library.

The standard library's reader refuses floats, and before Python 3.12 most files of 24 bits too.
"""

import struct
from typing import NamedTuple

import numpy as np

from ..model.scene import Array

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_WIDTHS = {_PCM: (1, 2, 3, 4), _FLOAT: (4, 8)}


class Recording(NamedTuple):
    samples: Array
    """Floats from -1 to 1, in a row for each frame and a column for each channel."""
    rate: int


def _chunks(data: bytes) -> dict[bytes, memoryview]:
    """A recorder that was cut off, or wrote to a pipe, leaves the samples' size wrong or zero."""
    chunks: dict[bytes, memoryview] = {}
    at = 12
    while at + 8 <= len(data) and not {b"fmt ", b"data"} <= chunks.keys():
        name, size = struct.unpack_from("<4sI", data, at)
        size = size or len(data) * (name == b"data")
        chunks[name] = memoryview(data)[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks


def _floats(samples: memoryview, encoding: int, width: int) -> Array:
    if encoding == _FLOAT:
        return np.frombuffer(samples, f"<f{width}").clip(-1, 1).astype(np.float32)
    if width == 1:
        return np.frombuffer(samples, np.uint8) / np.float32(128) - 1
    upper_bytes = np.frombuffer(samples, np.uint8).reshape(-1, width)[:, -2:]
    return np.ascontiguousarray(upper_bytes).view("<i2") / np.float32(32768)


def read(data: bytes) -> Recording | None:
    """Return None for any other kind of file, and for a WAV that is compressed or damaged."""
    chunks = _chunks(data) if (data[:4], data[8:12]) == (b"RIFF", b"WAVE") else {}
    header, samples = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if len(header) < 16 or samples is None:
        return None
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if encoding == _EXTENSIBLE:
        encoding = int.from_bytes(header[24:26], "little")
    width = -(-bits // 8)
    if not (channels and rate and width in _WIDTHS.get(encoding, ())):
        return None
    whole = samples[: len(samples) - len(samples) % (width * channels)]
    return Recording(_floats(whole, encoding, width).reshape(-1, channels), rate)
