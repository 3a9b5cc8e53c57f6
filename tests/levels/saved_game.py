"""The game that made tests/fixtures/saves/v1.eeprom, and a reader of saves by the manual."""

import struct
import zlib

from support.build import add
from support.levels import add_level, go, on, open_level
from support.rules import count, do, when

SAVE_IN_CAVE = "1 z\n29 wait\n1 a\n1 wait\n1 r"
"""Goes to the cave, takes its checkpoint, and saves."""


def build():
    """Start loads, and R saves. Z leads from Field to Cave, where A sets the checkpoint Camp."""
    cave = add_level("Cave", player=(3, 0, 0))
    on("A", do("CHECKPOINT", place=add("Camp", location=(-5, 6, 0))), count("gems", -70000))
    on("B", do("CHECKPOINT"))
    field = add_level("Field", first=True)
    on("Z", count("coins", 5), count("clé"), go(cave))
    for scene in (cave, field):
        on("R", do("SAVE"), scene=scene)
        on("START", do("LOAD"), scene=scene)
    when(None, "START", count("offers"), conditions=[("has_save", "EQUAL", 1)])
    when(None, "START", do("SAY", text="No chip"), conditions=[("can_save", "EQUAL", 0)])
    return open_level(field), cave


def fnv(name):
    number = 0x811C9DC5
    for byte in name.encode():
        number = (number ^ byte) * 0x01000193 % 2**32
    return number


def whole_copies(chip):
    """The sequence number, the game and the record of each copy that passes its check."""
    for copy in (chip[:1024], chip[1024:]):
        checksum, sign, size, game, sequence = struct.unpack_from(">I2sHII", copy)
        if sign == b"LS" and checksum == zlib.crc32(copy[4 : 16 + size]):
            yield sequence, game, copy[16 : 16 + size]
