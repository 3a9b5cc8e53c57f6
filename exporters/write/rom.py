"""A ROM made with no SDK: the N64 player, and the game's files in an archive after it.

docs/shipping.md has the layout, and runtime/n64/archive.c reads it.
"""

import struct
from collections.abc import Mapping

from ...addon.problems import LiminalError
from .names import header_title

_ARCHIVE_WORD, _TITLE = slice(0x18, 0x1C), slice(0x20, 0x34)  # of the ROM's header
_SAVE_TYPE, _EEPROM_16K = 0x3F, 0x20  # in the part that libdragon marks with "ED"
_MAGIC = b"L64A"
_HEADER = struct.Struct(">4sI8x")
_NAME_SIZE = 248
_ENTRY = struct.Struct(f">II{_NAME_SIZE}s")
_FILE_ALIGNMENT = 16
_ROM_ALIGNMENT = 16 * 1024  # which flash cartridges' loaders ask for
MAX_SIZE = 0x3FF0000
"""A cartridge's 64 MB, less the addresses at which an emulator takes the log."""


def _padded(size: int, alignment: int) -> int:
    return size + -size % alignment


def _stored_name(name: str) -> bytes:
    stored = name.encode(errors="surrogateescape")
    if len(stored) >= _NAME_SIZE:
        raise LiminalError(
            f'The path of "filesystem/{name}" is too long for a ROM. Shorten it to '
            f"{_NAME_SIZE - 1} letters."
        )
    return stored


def pack(player: bytes, title: str, files: Mapping[str, bytes], saves: bool = False) -> bytes:
    """Return the ROM. `files` go by their paths within filesystem/."""
    start = _padded(len(player), _FILE_ALIGNMENT)
    end = start + _HEADER.size + _ENTRY.size * len(files)
    offsets = {}
    for name in sorted(files):
        offsets[name], end = end, _padded(end + len(files[name]), _FILE_ALIGNMENT)
    if end > MAX_SIZE:
        largest = max(files, key=lambda name: len(files[name]))
        raise LiminalError(
            f"The ROM would take {end / 2**20:.1f} MB, and a cartridge holds 64. Remove files from "
            f'filesystem/, of which "{largest}" is the largest.'
        )
    rom = bytearray(_padded(end, _ROM_ALIGNMENT))
    rom[: len(player)] = player
    rom[_ARCHIVE_WORD] = start.to_bytes(4)
    rom[_TITLE] = header_title(title).encode().ljust(_TITLE.stop - _TITLE.start, b"\0")
    rom[_SAVE_TYPE] |= _EEPROM_16K * saves
    _HEADER.pack_into(rom, start, _MAGIC, len(files))
    for index, (name, offset) in enumerate(offsets.items()):
        place = start + _HEADER.size + _ENTRY.size * index
        _ENTRY.pack_into(rom, place, offset, len(files[name]), _stored_name(name))
        rom[offset : offset + len(files[name])] = files[name]
    return bytes(rom)
