"""Users' names, made safe for C, make and the shell."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ROM_TITLE_SIZE = 20
_WINDOWS_DEVICE = re.compile(r"CON|PRN|AUX|NUL|COM\d|LPT\d", re.IGNORECASE)  # with any suffix


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def rom_name(title: str) -> str:
    """Return the name of the ROM's file, without its suffix."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", _without_accents(title)).strip("_-")
    return f"{name}_game" if _WINDOWS_DEVICE.fullmatch(name) else name[:64] or "game"


def header_title(title: str) -> str:
    """Return the title as the ROM's header holds it."""
    return re.sub(r"[^ -~]", "?", _without_accents(title))[:_ROM_TITLE_SIZE].replace("\\", "/")


def rom_title(title: str) -> str:
    """Return the title for the ROM's header, as one word of a make recipe."""
    escapes = {"'": "'\\''", "$": "$$", "#": "\\#"}
    return "'" + header_title(title).translate(str.maketrans(escapes)) + "'"


def name_hash(name: str) -> int:
    """Return the number that stands for a name in a save, as runtime/core/base/hash.h does."""
    number = 2166136261
    for byte in name.encode():
        number = (number ^ byte) * 16777619 & 0xFFFFFFFF
    return number


def short_hash(name: str) -> int:
    number = name_hash(name)
    return (number >> 24 ^ number) & 0xFFFFFF


@lru_cache(maxsize=65536)
def _identifier(name: str) -> str:
    def replacement(match: re.Match[str]) -> str:
        return "_" if match[0].isascii() else f"u{ord(match[0]):04X}"

    return re.sub(r"[^A-Za-z0-9_]", replacement, _without_accents(name))


def identifiers(names: Iterable[str], prefix: str, taken: set[str]) -> dict[str, str]:
    """Return a C name for each name that is not in `taken`, and add it to that.

    A name that is valid as it stands has the first claim to its C name.
    """
    chosen: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (_identifier(name) != name, name)):
        identifier, number = prefix + _identifier(name), 1
        while identifier in taken:
            number += 1
            identifier = f"{prefix}{_identifier(name)}_{number}"
        chosen[name] = identifier
        taken.add(identifier)
    return chosen
