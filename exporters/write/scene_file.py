"""The container of scene.l64: a header, a directory, and sections of fixed-size records."""

import struct
import zlib
from collections.abc import Mapping

import numpy as np

from ..model.scene import Array

VERSION = 1
MAGIC = b"L64\x1a"
_ENTRY = struct.Struct(">4s4I")
_HEADER_SIZE = 20
_ALIGNMENT = 16


def _word(dtype: np.dtype) -> int:
    """Return the width of the numbers in a record, which must all be as wide as its first."""
    return _word(dtype[0].base) if dtype.names else dtype.itemsize


def pack(sections: Mapping[str, Array]) -> bytes:
    """Return the file for big-endian arrays, by four-letter tag. Each row is one record."""
    filled = {tag: array for tag, array in sections.items() if len(array)}
    start = _HEADER_SIZE + _ENTRY.size * len(filled)
    directory, contents = bytearray(), bytearray()
    for tag, array in filled.items():
        contents += bytes(-(start + len(contents)) % _ALIGNMENT)
        count = len(array)
        offset = start + len(contents)
        directory += _ENTRY.pack(
            tag.encode(), offset, count, array.nbytes // count, _word(array.dtype)
        )
        contents += array.tobytes()
    contents += bytes(-(start + len(contents)) % _ALIGNMENT)
    checked = struct.pack(">I", len(filled)) + directory + contents
    header = struct.pack(">4s3I", MAGIC, VERSION, start + len(contents), zlib.crc32(checked))
    return header + checked
