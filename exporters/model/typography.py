"""Users' text as the game stores it, and what Unicode says about its characters."""

import re
import unicodedata
from collections.abc import Container
from functools import cache

from ...addon.rules.variables import PLACEHOLDER, canonical
from ..format.hud import GlyphFlag

STAND_IN = "\N{WHITE SQUARE}"
"""What is shown for a character that the font lacks."""
MIRRORED = dict(zip("()[]{}<>«»", ")(][}{><»«", strict=True))
_LINE_BREAK = re.compile(r"\\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SCRIPTS_THAT_NEED_SHAPING = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff\ua980-\ua9df]")
_ARABIC_FORMS = (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD))


def glyph_flags(character: str) -> int:
    direction, kind = unicodedata.bidirectional(character), unicodedata.category(character)
    flags = {
        GlyphFlag.LEFT_TO_RIGHT: direction in {"L", "EN", "AN"},
        GlyphFlag.RIGHT_TO_LEFT: direction in {"R", "AL"},
        GlyphFlag.WIDE: unicodedata.east_asian_width(character) in {"W", "F"},
        GlyphFlag.OPENS: kind in {"Ps", "Pi"},
        GlyphFlag.CLOSES: kind in {"Pe", "Pf", "Po", "Lm", "Mn"},
        GlyphFlag.SPACE: direction == "WS",
    }
    return sum(flag for flag, is_set in flags.items() if is_set)


def unshaped_script(text: str) -> str | None:
    """Name a script in `text` whose letters change places and fuse, which the game cannot do."""
    found = _SCRIPTS_THAT_NEED_SHAPING.search(text)
    return unicodedata.name(found[0], "Indic").split()[0].title() if found else None


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    """Return Unicode's joined forms, by their letters and by a form such as "initial"."""
    forms = {}
    for code in _ARABIC_FORMS:
        if decomposition := unicodedata.decomposition(chr(code)):
            form, *letters = decomposition.split()
            forms["".join(chr(int(each, 16)) for each in letters), form.strip("<>")] = chr(code)
    return forms


def _join_arabic(text: str) -> str:
    """Give each Arabic letter the form that joins it to its neighbours."""
    forms = _arabic_forms()
    units = re.findall("\u0644[\u0622\u0623\u0625\u0627]|.", text, re.DOTALL)  # lam and alef fuse
    letters = [at for at, unit in enumerate(units) if not unicodedata.combining(unit[0])]
    plain = ["", *(units[at] for at in letters), ""]
    for before, letter, after, at in zip(plain, plain[1:], plain[2:], letters, strict=False):
        joins_before = (before, "initial") in forms and (letter, "final") in forms
        joins_after = (letter, "initial") in forms and (after, "final") in forms
        form = (("isolated", "initial"), ("final", "medial"))[joins_before][joins_after]
        units[at] = forms.get((letter, form), letter)
    return "".join(units)


def unjoined(text: str) -> str:
    """Return text that the game has shown, with its Arabic letters as they were typed."""
    plain = (unicodedata.normalize("NFKC", c) if ord(c) in _ARABIC_FORMS else c for c in text)
    return "".join(plain)


def stored(text: str, variables: Container[str]) -> str:
    """Return typed text as the game stores it, with `{name}` only round a variable's very name."""
    text = _LINE_BREAK.sub("\n", unicodedata.normalize("NFC", text)).replace("\t", " ")
    text = "".join(c for c in text if c == "\n" or unicodedata.category(c) not in {"Cc", "Cf"})
    pieces = PLACEHOLDER.split(text.replace("\ufe0f", ""))  # which only asks for a coloured emoji
    for at, piece in enumerate(pieces):
        is_variable = at % 2 and canonical(piece) in variables
        piece = canonical(piece) if is_variable else _join_arabic(piece)
        pieces[at] = f"{{{piece}}}" if at % 2 else piece
    return "".join(pieces)


def with_numbers(text: str, variables: Container[str], number: str) -> str:
    """Return stored text with `number` in place of each variable."""
    return PLACEHOLDER.sub(lambda found: number if found[1] in variables else found[0], text)
