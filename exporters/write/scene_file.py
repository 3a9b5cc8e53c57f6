"""The container of scene.l64: a header, a directory, and sections of fixed-size records."""

import struct
import zlib
from collections.abc import Mapping

from ..format import SECTIONS
from ..format.constants import FORMAT_VERSION
from ..model.scene import Array

MAGIC = b"L64\x1a"
_ENTRY = struct.Struct(">4s4I")
_HEADER_SIZE = 20
_ALIGNMENT = 16


def sections_in(data: bytes) -> dict[str, tuple[int, int, int]]:
    """Return the offset, the count and the record size of each section that `pack` has written."""
    (count,) = struct.unpack_from(">I", data, _HEADER_SIZE - 4)
    entries = _ENTRY.iter_unpack(data[_HEADER_SIZE : _HEADER_SIZE + count * _ENTRY.size])
    return {tag.decode(): (offset, length, size) for tag, offset, length, size, _ in entries}


def pack(sections: Mapping[str, Array]) -> bytes:
    """Return the file, given the records of every section by its tag."""
    assert {tag: array.dtype for tag, array in sections.items()} == {
        section.tag: section.dtype for section in SECTIONS
    }
    filled = [section for section in SECTIONS if len(sections[section.tag])]
    start = _HEADER_SIZE + _ENTRY.size * len(filled)
    directory, contents = bytearray(), bytearray()
    for section in filled:
        array = sections[section.tag]
        contents += bytes(-(start + len(contents)) % _ALIGNMENT)
        offset = start + len(contents)
        directory += _ENTRY.pack(
            section.tag.encode(), offset, len(array), array.itemsize, section.word
        )
        contents += array.tobytes()
    contents += bytes(-(start + len(contents)) % _ALIGNMENT)
    checked = struct.pack(">I", len(filled)) + directory + contents
    header = struct.pack(">4s3I", MAGIC, FORMAT_VERSION, start + len(contents), zlib.crc32(checked))
    return header + checked
