"""Reads scene.l64 by the manual alone. It shares no code with the exporter or the runtime."""

import struct
import zlib
from typing import NamedTuple

import numpy as np
from mathutils import Quaternion

CULL_FRONT = 4
NONE = 0xFFFFFFFF


class Section(NamedTuple):
    offset: int
    count: int
    size: int
    word: int


class Entry(NamedTuple):
    name: str
    hidden: bool
    is_instance: bool
    parent: int
    mesh: int
    light: int
    camera: int
    local: np.ndarray


def signed(data):
    """Return `data` with the length and the checksum that its header should have."""
    return bytes(data[:8]) + struct.pack(">2I", len(data), zlib.crc32(data[16:])) + bytes(data[16:])


def _matrix(placement):
    position, rotation, scale, (xy, xz, yz) = np.split(np.array(placement), [3, 7, 10])
    shear = [[1, xy, xz], [0, 1, yz], [0, 0, 1]]
    matrix = np.identity(4)
    matrix[:3, :3] = np.array(Quaternion(rotation).to_matrix()) @ np.diag(scale) @ shear
    matrix[:3, 3] = position
    return matrix


def _unstrip(indices):
    strip = []
    for index in indices:
        strip = [index & 0x7F] if index & 0x80 else [*strip, index]
        if len(strip) >= 3:
            yield strip[-3:] if len(strip) % 2 else strip[-3:][::-1]


class SceneFile:
    def __init__(self, data):
        magic, self.version, _, _, count = struct.unpack_from(">4s4I", data)
        assert magic == b"L64\x1a" and data == signed(data)
        self.data = data
        entries = struct.iter_unpack(">4s4I", data[20 : 20 + 20 * count])
        self.sections = {tag.decode(): Section(*numbers) for tag, *numbers in entries}
        self.objects = [
            Entry(self.text(name), bool(flags & 1), bool(flags & 2), *rest[:4], _matrix(rest[4:]))
            for name, flags, *rest in self.records("OBJS", ">6I32x13f")
        ]

    def bytes_of(self, tag):
        offset, count, size, _ = self.sections.get(tag, (0, 0, 0, 0))
        return self.data[offset : offset + count * size]

    def rows(self, tag):
        """The bytes of each record."""
        data, size = self.bytes_of(tag), self.sections[tag].size if tag in self.sections else 1
        return [data[at : at + size] for at in range(0, len(data), size)]

    def records(self, tag, layout):
        """The fields at the start of each record, by a layout of `struct`."""
        return [struct.unpack_from(layout, row) for row in self.rows(tag)]

    def with_records(self, changes):
        """Return the file with other rows in some sections. One that has none is left out."""
        sections = {
            tag: rows for tag in self.sections if (rows := changes.get(tag, self.rows(tag)))
        }
        directory, data = b"", bytes(20 + 20 * len(sections))
        for tag, rows in sections.items():
            data += bytes(-len(data) % 16)
            numbers = len(data), len(rows), len(rows[0]), self.sections[tag].word
            directory += struct.pack(">4s4I", tag.encode(), *numbers)
            data += b"".join(rows)
        head = self.data[:16] + struct.pack(">I", len(sections)) + directory
        return signed(head + data[len(head) :])

    def count(self, tag):
        return self.sections[tag].count if tag in self.sections else 0

    def text(self, offset):
        return self.bytes_of("TEXT")[offset:].partition(b"\0")[0].decode()

    def __getitem__(self, name):
        return next(entry for entry in self.objects if entry.name == name)

    def world(self, entry):
        """The object's matrix on the first frame, before its constraints."""
        if entry.parent == NONE:
            return entry.local
        return self.world(self.objects[entry.parent]) @ entry.local

    def _mesh_triangles(self, mesh):
        first, count, *numbers = self.records("MESH", ">2I7f")[mesh]
        stored = np.frombuffer(self.bytes_of("VERT"), ">i2").reshape(-1, 4, 4)[:, :2, :3]
        points = numbers[:3] + stored.reshape(-1, 3) * np.array(numbers[3:6])
        indices, corners = self.bytes_of("INDX"), []
        flags = [each for (each,) in self.records("MATL", ">I")]
        batches = self.records("BTCH", ">5I24x")[first : first + count]
        for material, pair, _, start, length in batches:
            if flags[material] & CULL_FRONT:  # the back of a face that is stored twice
                continue
            corners += [np.add(c, 2 * pair) for c in _unstrip(indices[start : start + length])]
        return points[np.array(corners, int).reshape(-1, 3)]

    def triangles(self, *names):
        """Those of the named objects, or of all that are shown, in world space.

        Corners run anticlockwise, seen from the front.
        """
        shown = (e for e in self.objects if not e.hidden and not self._hidden_with_maker(e))
        found = [np.zeros((0, 3, 3))]
        for entry in map(self.__getitem__, names) if names else shown:
            if entry.mesh != NONE:
                world = self.world(entry)
                placed = self._mesh_triangles(entry.mesh) @ world[:3, :3].T + world[:3, 3]
                found.append(placed[:, ::-1] if np.linalg.det(world) < 0 else placed)
        return np.concatenate(found)

    def _hidden_with_maker(self, entry):
        return entry.is_instance and self.objects[entry.parent].hidden
