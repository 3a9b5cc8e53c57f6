"""Joins the levels' exports into the game's files, and checks what only the whole can show."""

import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...addon.problems import Problem
from ...addon.rules.variables import BUILT_IN
from .. import limits
from ..compile.memory import STORED_VARIABLE
from ..format.constants import MAX_SAVED_VARIABLES, MAX_VARIABLES
from ..write import names, rom
from ..write.ids import Roster
from ..write.project import Contents
from . import sharing

_MANIFEST = "levels.bin"
_MAGIC = b"L64G"


@dataclass(frozen=True)
class Part:
    """One level's export, and what the rest of the game needs to know of it."""

    name: str
    contents: Contents
    variables: frozenset[str]
    has_player: bool


def _variables(parts: Sequence[Part]) -> list[str]:
    return sorted(frozenset().union(*(part.variables for part in parts)))


def _manifest(parts: Sequence[Part], start: int) -> bytes:
    first_played = next((number for number, part in enumerate(parts) if part.has_player), 0)
    texts = (*(part.name for part in parts), *_variables(parts))
    checked = struct.pack(">3I", len(parts), start, first_played)
    checked += b"".join(text.encode() + b"\0" for text in texts)
    return _MAGIC + zlib.crc32(checked).to_bytes(4) + checked


def join(parts: Sequence[Part], start: int) -> Contents:
    """Return the game, which begins in the level with the number `start`."""
    (first, *rest), shared = sharing.share([part.contents.scene for part in parts])
    files = {name: data for part in parts for name, data in part.contents.files.items()}
    files |= {f"scene-{number}.l64": data for number, data in enumerate(rest, 1)}
    files |= {_MANIFEST: _manifest(parts, start)} | (
        {sharing.SHARED_FILE: shared} if shared else {}
    )
    return replace(
        parts[0].contents,
        scene=first,
        files=files,
        saves=any(part.contents.saves for part in parts),
        levels=tuple(Roster(p.name, p.contents.names, p.contents.own_count) for p in parts),
    )


def memory_beside(part: Part, parts: Sequence[Part]) -> int:
    """Return the RAM that the rest of the game takes while this level is open."""
    variables = frozenset().union(*(each.variables for each in parts))
    texts = sum(len(name.encode()) + 1 for name in (*variables, *(each.name for each in parts)))
    return texts + STORED_VARIABLE * len(variables - part.variables)


def stored_size(contents: Contents) -> int:
    return len(contents.scene) + sum(map(len, contents.files.values()))


def _twins(texts: Iterable[str], hash_of: Callable[[str], int], things: str) -> Iterator[Problem]:
    seen: dict[int, str] = {}
    for text in texts:
        if (other := seen.setdefault(hash_of(text), text)) != text:
            message = (
                f'The game cannot tell the {things} "{other}" and "{text}" apart, since by a rare '
                "chance their names give the same number. Rename either."
            )
            yield Problem("ERROR", message)


def _of_variables(parts: Sequence[Part]) -> Iterator[Problem]:
    variables = [name for name in _variables(parts) if name not in BUILT_IN]
    saves = any(part.contents.saves for part in parts)
    limit, holder = (MAX_SAVED_VARIABLES, "a save") if saves else (MAX_VARIABLES, "a game")
    if len(variables) > limit:
        message = (
            f"The game has {len(variables):,} variables, and {holder} holds {limit:,}. Use one "
            "for several things, such as a counter in place of a variable for each coin."
        )
        yield Problem("ERROR", message)
    if saves:
        yield from _twins(variables, names.short_hash, "variables")


def problems(parts: Sequence[Part], rom_size: int) -> Iterator[Problem]:
    yield from _of_variables(parts)
    yield from _twins((part.name for part in parts), names.name_hash, "levels")
    if rom_size > rom.MAX_SIZE:
        sizes = limits.largest((part.name, stored_size(part.contents)) for part in parts)
        largest = ", ".join(f'"{name}" ({size / 2**20:.1f} MB)' for name, size in sizes)
        message = (
            f"The ROM would take {rom_size / 2**20:.1f} MB, and a cartridge holds 64. Shorten the "
            f"music, or remove or simplify the largest levels: {largest}."
        )
        yield Problem("ERROR", message)
