"""What every panel of the N64 tab shares."""

import textwrap
from collections.abc import Iterable
from typing import Any

from bpy.types import Context, Panel, UILayout

from ..addon.problems import Problem

ICONS = {"ERROR": "CANCEL", "WARNING": "ERROR", "NOTE": "INFO"}
_CHARACTER_WIDTH = 6.2  # pixels at a UI scale of 1, a little above the default font's average
_MARGINS = 85  # pixels taken by the tabs, the panel's padding and an icon


class SidebarPanel(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "N64"

    def split_layout(self) -> UILayout:
        """Return the panel's layout, with labels to the left of their values."""
        layout = self.layout
        layout.use_property_split = True
        layout.use_property_decorate = False
        return layout


def draw_text(layout: UILayout, context: Context, text: str, icon: Any = "NONE") -> None:
    """Draw `text` wrapped to the region's width, since a label would cut it short."""
    scale = context.preferences.system.ui_scale or 1.0
    columns = max(16, int((context.region.width / scale - _MARGINS) / _CHARACTER_WIDTH))
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line in textwrap.wrap(text, columns):
        column.label(text=line, icon=icon, translate=False)
        icon = "NONE" if icon == "NONE" else "BLANK1"


def draw_problems(layout: UILayout, context: Context, problems: Iterable[Problem]) -> None:
    for problem in problems:
        box = layout.box()
        box.alert = problem.severity == "ERROR"
        draw_text(box, context, problem.message, ICONS[problem.severity])
