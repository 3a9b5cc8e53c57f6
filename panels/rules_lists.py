"""The editor's lists, whose rows are sentences. A row is as tall as the longest one needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from bpy.types import Context, UILayout, UIList

from ..addon.rules import sentences
from ..addon.rules.catalog import ACTIONS, EVENTS, VARIABLE_ICON
from ..addon.rules.editing import List
from ..operators.wrapping import wrap
from .common import ICONS

_MARGINS = 106  # pixels at a UI scale of 1: the tabs, the padding and an icon
_SCROLL_BAR = 20
_LINE = 0.75  # the height of a line of text, in rows
_PADDING = 0.25
_DROP = 0.06  # Blender scales the space under a row too, and this keeps the text in the middle
_BREAK = re.compile(r"(?<![=≠<≥≤]) (?![=≠<≥≤] |s\b)")  # not within "keys ≥ 1" or "2 s"
_MOST_LINES = 4
_TALLEST = 7  # rows that a list may take before it scrolls
_MOST_MEASURED = 20  # rows, so that a long list draws as quickly as a short one

_SENTENCES: dict[str, Callable[[Any], str]] = {
    "rule": sentences.of_rule,
    "condition": sentences.of_condition,
    "action": lambda action: _capitalized(sentences.of_action(action)),
}


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _wrapper(context: Context, margins: float) -> Callable[[str], list[str]]:
    """Return a function that breaks text into a row's lines."""

    @cache
    def lines_of(text: str) -> list[str]:
        lines = wrap(context, text, margins, gap=_BREAK)
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"{lines[_MOST_LINES - 1]}…"]
        return lines

    return lines_of


@dataclass
class _Rows:
    """What the rows of the list that is being drawn have in common."""

    noun: str
    wrap: Callable[[str], list[str]]
    height: float
    severity_at: Callable[[int], str | None]


class LIMINAL64_UL_sentences(UIList):
    rows: _Rows  # no ClassVar, since `typing` would keep the class alive, and bpy hang at exit
    """Set by `draw_list`, since Blender hands a list nothing of ours."""

    def draw_item(
        self,
        context: Context,
        layout: UILayout,
        holder: Any,
        item: Any,
        icon: int,
        active_data: Any,
        active_property: str,
        index: int,
    ) -> None:
        rows = self.rows
        own_icon = VARIABLE_ICON
        if rows.noun == "rule":
            own_icon = "HIDE_ON" if item.mute else EVENTS[item.event].icon
        elif rows.noun == "action":
            own_icon = ACTIONS[item.type].icon
        severity = rows.severity_at(index)
        lines = rows.wrap(_SENTENCES[rows.noun](item))
        column = layout.column(align=True)
        column.active = not (rows.noun == "rule" and item.mute)
        # Red on the active row's blue would be hard to read.
        column.alert = severity == "ERROR" and index != getattr(active_data, active_property)
        column.scale_y = _LINE / rows.height
        spare = (rows.height - _LINE * len(lines)) / 2
        above = column.row()
        above.scale_y = (spare + _DROP * (rows.height - 1)) / _LINE
        above.label()
        for number, line in enumerate(lines):
            line_icon: Any = "BLANK1" if number else ICONS[severity] if severity else own_icon
            column.label(text=line, icon=line_icon, translate=False)

    def draw_filter(self, context: Context, layout: UILayout) -> None:
        """Offer no sorting: the order of these lists is their meaning."""


def draw_list(
    layout: UILayout, context: Context, shown: List, severity_at: Callable[[int], str | None]
) -> None:
    """Draw a list that has items. `severity_at` gives the worst mistake of a row, if it has any."""
    noun, measured = shown.noun, shown.items[:_MOST_MEASURED]
    for margins in (_MARGINS, _MARGINS + _SCROLL_BAR):
        lines_of = _wrapper(context, margins)
        lines = max(len(lines_of(_SENTENCES[noun](item))) for item in measured)
        height = _LINE * lines + _PADDING
        count = min(len(shown.items), max(round(_TALLEST / height), 2))
        if count == len(shown.items):
            break
    LIMINAL64_UL_sentences.rows = _Rows(noun, lines_of, height, severity_at)
    column = layout.column()
    column.scale_y = height
    column.template_list(
        "LIMINAL64_UL_sentences",
        noun,
        shown.holder,
        f"{noun}s",
        shown.holder,
        f"active_{noun}",
        rows=count,
        maxrows=count,
    )


CLASSES = (LIMINAL64_UL_sentences,)
