"""liminal_ids.h: a constant for each level, and for each of its objects."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import names

_LEVEL_SHIFT = 16  # a handle has its level's number above its slot


@dataclass(frozen=True)
class Roster:
    """The names in one level."""

    level: str
    """Empty for a scene that is exported alone."""
    names: Sequence[str]
    """Of the objects, in the file's order."""
    own_count: int
    """How many of them are the user's. Instances and stand-ins come after those."""

    def handles(self, number: int) -> dict[str, int]:
        own = enumerate(self.names[: self.own_count], 1)
        return {name: number << _LEVEL_SHIFT | slot for slot, name in own}


def _definitions(rosters: Sequence[Roster]) -> Iterator[str]:
    """An object that is in one level only also has a name without its level."""
    taken: set[str] = set()
    handles = [roster.handles(number) for number, roster in enumerate(rosters)]
    counts = Counter(name for level in handles for name in level)
    short = names.identifiers((name for name in counts if counts[name] == 1), "LM_ID_", taken)
    for level in handles:
        yield from (f"{short[n]} ((lm_object){h})" for n, h in level.items() if n in short)
    levels = names.identifiers((each.level for each in rosters if each.level), "LM_LEVEL_", taken)
    for number, roster in enumerate(rosters):
        if level_id := levels.get(roster.level):
            yield f"{level_id} ((lm_level){number + 1 << _LEVEL_SHIFT})"
            prefix = f"LM_ID_{level_id.removeprefix('LM_LEVEL_')}_"
            full = names.identifiers(handles[number], prefix, taken)
            yield from (f"{full[name]} ((lm_object){h})" for name, h in handles[number].items())


def header(rosters: Sequence[Roster], notice: str) -> str:
    lines = "".join(f"#define {each}\n" for each in _definitions(rosters))
    return (
        f"/* A handle for each object of the game. {notice} */\n"
        '#ifndef LIMINAL_IDS_H\n#define LIMINAL_IDS_H\n\n#include "liminal.h"\n\n'
        f"{lines}\n#endif\n"
    )
