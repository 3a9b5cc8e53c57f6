"""Counts the lines of a text, as runtime/core/draw/text.c will break them."""

from collections.abc import Mapping

from ...format.constants import SAFE_MARGIN, SCREEN_HEIGHT, SCREEN_WIDTH, TEXT_PADDING
from ...format.hud import GlyphFlag, Position
from ...model.typography import glyph_flags


def room(position: Position) -> tuple[int, int]:
    """Return the width and the height that a text has, in pixels."""
    width, height = SCREEN_WIDTH - 2 * SAFE_MARGIN, SCREEN_HEIGHT - 2 * SAFE_MARGIN
    is_corner = position not in {Position.SUBTITLE, Position.CENTER}
    return (width // 2 if is_corner else width) - 2 * TEXT_PADDING, height - 2 * TEXT_PADDING


def _may_break(before: int, after: int) -> bool:
    if before & GlyphFlag.SPACE:
        return True
    is_tied = before & GlyphFlag.OPENS or after & GlyphFlag.CLOSES
    return bool((before | after) & GlyphFlag.WIDE) and not is_tied


def _first_line(paragraph: str, advances: Mapping[str, int], width: int) -> int:
    """Return where the second line starts."""
    pen = last_break = before = 0
    for at, character in enumerate(paragraph):
        flags = glyph_flags(character)
        pen += advances[character]
        if not flags & GlyphFlag.SPACE:
            last_break = at if at and _may_break(before, flags) else last_break
            if pen > width and at:
                return last_break or at
        before = flags
    return len(paragraph)


def line_count(text: str, advances: Mapping[str, int], width: int) -> int:
    count = 0
    for paragraph in text.split("\n"):
        count += 1
        while paragraph := paragraph[_first_line(paragraph, advances, width) :]:
            count += 1
    return count
