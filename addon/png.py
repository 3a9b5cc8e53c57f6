"""Writes pixels as they are. Blender's own saving would put them through colour management."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def encode(pixels: NDArray[np.uint8]) -> bytes:
    """Return a PNG file of RGB rows, from the top."""
    height, width, _ = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(_chunk, (b"IHDR" + header, b"IDAT" + rows, b"IEND")))
