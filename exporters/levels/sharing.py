"""Stores once what several levels' files have in common. docs/format.md has the layout.

Each file is cut wherever a record says that something begins: a batch's vertices, a texture, a
collision tree. So the same mesh gives the same chunks in every level, wherever it lies in the file.
"""

import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..format import SECTIONS
from ..format.constants import MAX_LEVELS
from ..format.schema import Leaf, leaves
from ..model.scene import Array
from ..write import scene_file

SHARED_FILE = "shared.bin"
_MAGIC = b"L64P"
_RUN = struct.Struct(">3I")
_SMALLEST = 32  # bytes in a chunk that is worth a run of its own
_OFFSETS = {"texels": "TEXL", "palette": "TEXL"}  # which the schema has as plain numbers


def _target(leaf: Leaf) -> str:
    return leaf.spans or leaf.type.into or _OFFSETS.get(leaf.path, "")


_POINTERS = [
    (section.tag, leaf)
    for section in SECTIONS
    for leaf in leaves(section.record)
    if _target(leaf) not in {"", "TEXT"}
]


@lru_cache(maxsize=MAX_LEVELS)
def _chunks(data: bytes) -> list[bytes]:
    places = scene_file.sections_in(data)
    cuts = {0, len(data)}
    for offset, count, size in places.values():
        cuts |= {offset, offset + count * size}
    for tag, leaf in _POINTERS:
        if tag in places and _target(leaf) in places:
            offset, count, size = places[tag]
            indices: Array = np.ndarray(count, leaf.type.dtype, data, offset + leaf.offset, (size,))
            start, length, step = places[_target(leaf)]
            cuts.update((start + step * indices[indices < length].astype(int)).tolist())
    return [data[start:end] for start, end in pairwise(sorted(cuts))]


def _runs(chunks: list[bytes], offsets: dict[bytes, int]) -> Iterator[bytes]:
    own: list[bytes] = []
    start = size = 0
    for chunk in chunks:
        offset = offsets.get(chunk)
        if size and offset != start + size:
            yield from (_RUN.pack(sum(map(len, own)), size, start), *own)
            own, size = [], 0
        if offset is None:
            own.append(chunk)
        else:
            start, size = start if size else offset, size + len(chunk)
    yield from (_RUN.pack(sum(map(len, own)), size, start), *own)


def share(files: Sequence[bytes]) -> tuple[list[bytes], bytes]:
    """Return what to store for each scene file, and the contents of SHARED_FILE."""
    chunked = [_chunks(data) for data in files]
    users = Counter(chunk for chunks in chunked for chunk in dict.fromkeys(chunks))
    offsets, size = {}, 0
    for chunk, count in users.items():
        if count > 1 and len(chunk) >= _SMALLEST:
            offsets[chunk], size = size, size + len(chunk)
    stored = [
        b"".join([_MAGIC, len(data).to_bytes(4), *_runs(chunks, offsets)])
        if any(chunk in offsets for chunk in chunks)
        else data
        for data, chunks in zip(files, chunked, strict=True)
    ]
    return stored, b"".join(offsets)
