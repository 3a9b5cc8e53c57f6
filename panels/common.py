"""What every panel of the N64 tab shares. A panel's base class puts it on one of the pages."""

from collections.abc import Iterable
from typing import Any

from bpy.types import Context, Object, Panel, UILayout

from ..addon.parts import PARTS
from ..addon.problems import Problem
from ..operators.wrapping import wrap

ICONS = {"ERROR": "CANCEL", "WARNING": "ERROR", "NOTE": "INFO"}
_MARGINS = 68  # pixels taken by the tabs, and by the padding of a panel and a box
_ICON = 22


class SidebarPanel(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "N64"
    page: str | None = None
    """The page that the panel is on. With none it is on all, or wherever its parent is."""

    @classmethod
    def applies(cls, context: Context) -> bool:
        """Say whether the panel has anything to show."""
        return True

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.page in {None, context.window_manager.liminal64_page} and cls.applies(context)

    def split_layout(self) -> UILayout:
        """Return the panel's layout, with labels to the left of their values."""
        layout = self.layout
        layout.use_property_split = True
        layout.use_property_decorate = False
        return layout


class GamePanel(SidebarPanel):
    page = "GAME"


class ScenePanel(SidebarPanel):
    page = "SCENE"


class RulesPanel(SidebarPanel):
    page = "RULES"


class CheckPanel(SidebarPanel):
    page = "CHECK"


class ObjectPanel(SidebarPanel):
    page = "OBJECT"
    bl_order = 12

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        """Say whether the active object has what the panel edits."""
        raise NotImplementedError

    @classmethod
    def applies(cls, context: Context) -> bool:
        return context.object is not None and cls.is_for(context.object)


class PartPanel(ObjectPanel):
    """The panel of one of `PARTS`, with a button in its header that takes the part away."""

    bl_order = 10
    part: str

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return PARTS[cls.part].is_on(obj)

    def draw_header_preset(self, _context: Context) -> None:
        remove = self.layout.operator("liminal64.part_remove", text="", icon="X", emboss=False)
        remove.type = self.part


def _lines(context: Context, text: str, icon: Any) -> list[tuple[str, Any]]:
    """Return each line of `text` with its icon, which is blank after the first."""
    has_icon = icon != "NONE"
    lines = wrap(context, text, _MARGINS + _ICON * has_icon)
    return [(line, "BLANK1" if n and has_icon else icon) for n, line in enumerate(lines)]


def draw_text(layout: UILayout, context: Context, text: str, icon: Any = "NONE") -> None:
    """Draw `text` wrapped to the region's width."""
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line, line_icon in _lines(context, text, icon):
        column.label(text=line, icon=line_icon, translate=False)


def _draw_link(layout: UILayout, context: Context, problem: Problem) -> None:
    """Draw a message whose every line is a button that selects its object."""
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line, icon in _lines(context, problem.message, ICONS[problem.severity]):
        row = column.row(align=True)
        row.alignment = "LEFT"
        select = "liminal64.problem_select"
        button = row.operator(select, text=line, icon=icon, emboss=False, translate=False)
        button.name, button.scene = problem.object, problem.scene


def draw_problems(layout: UILayout, context: Context, problems: Iterable[Problem]) -> None:
    for problem in problems:
        box = layout.box()
        if problem.object:
            _draw_link(box, context, problem)
        else:
            box.alert = problem.severity == "ERROR"
            draw_text(box, context, problem.message, ICONS[problem.severity])
