"""Breaks text into lines by its width in Blender's font, since a label would cut it short."""

import re
from typing import Any

import blf
from bpy.types import Context

_SPACE = re.compile(" ")
_NARROWEST = 60  # pixels


def wrap(
    context: Context, text: str, margins: float, share: float = 1, gap: re.Pattern[str] = _SPACE
) -> list[str]:
    """Return lines that fill `share` of the region's width less `margins`, in unscaled pixels.

    A line ends at a `gap`, or within a word that is wider than the line, as a path may be.
    """
    scale = context.preferences.system.ui_scale or 1.0
    width = max((context.region.width - margins * scale) * share, _NARROWEST)
    blf.size(0, context.preferences.ui_styles[0].widget.points * scale)

    def fits(line: str) -> bool:
        size: Any = blf.dimensions(0, line)
        return bool(size[0] <= width)

    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        for word in gap.split(paragraph):
            if fits(joined := f"{line} {word}" if line else word):
                line = joined
                continue
            lines += [line] * bool(line)
            line = word
            while not fits(line):
                end = next(end for end in range(1, len(line) + 1) if not fits(line[: end + 1]))
                end = line.rfind("/", end // 2, end) + 1 or end
                lines.append(line[:end])
                line = line[end:]
        lines.append(line)
    return lines
