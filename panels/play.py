"""The top of the N64 tab: Walk and Run, the choice of page, and how the last Run went."""

from bpy.types import Context, Menu, UILayout

from ..addon import versions
from ..addon.physics import player_of
from ..operators.pages import PAGES
from ..operators.preferences import chosen
from ..operators.project import usual_way, ways_for
from ..operators.status import status
from .common import SidebarPanel, draw_problems, draw_text


def _draw_run(layout: UILayout, context: Context, text: str, from_view: bool) -> None:
    way, cell = usual_way(context.scene), layout.column(align=True)
    cell.enabled = not ways_for(context.scene).missing(way)
    cell.operator_context = "INVOKE_DEFAULT"
    button = cell.operator("liminal64.run", text=text, icon="PLAY")
    button.on, button.from_view = way.target.upper(), from_view


def _draw_pages(layout: UILayout, context: Context) -> None:
    manager, export = context.window_manager, status.export_of(context.scene)
    row = layout.row(align=True)
    for page, *_ in PAGES:
        row.prop_enum(manager, "liminal64_page", page)
    count = sum(problem.severity != "NOTE" for problem in export.problems) if export else 0
    if count and manager.liminal64_page != "CHECK":
        text = f"{count} Problem{'s' * (count > 1)} at the Last Check"
        layout.prop_enum(manager, "liminal64_page", "CHECK", text=text, icon="ERROR")


def _draw_progress(layout: UILayout) -> None:
    if status.build:
        row = layout.row(align=True)
        row.progress(factor=status.build.progress, text="Building")
        row.operator("liminal64.build_cancel", text="", icon="X")


class LIMINAL64_MT_play(Menu):
    """Other ways to start, and where Run plays"""

    bl_label = "Play"

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("liminal64.walk", text="Walk from View", icon="VIEW_PERSPECTIVE")
        _draw_run(layout, context, "Run from View", from_view=True)
        if preferences := chosen():
            layout.separator()
            layout.label(text="Play In")
            layout.props_enum(preferences, "run_on")


class LIMINAL64_PT_play(SidebarPanel):
    bl_label = "Play"
    bl_options = {"HIDE_HEADER"}  # and so no backdrop: draw only buttons and boxes
    bl_order = 0

    def draw(self, context: Context) -> None:
        layout = self.layout
        row = layout.row(align=True)
        row.scale_y = 1.3
        walk = row.operator("liminal64.walk", text="Walk", icon="VIEW_PERSPECTIVE")
        walk.start = "PLAYER" if player_of(context.view_layer) else "VIEW"
        _draw_run(row, context, "Run", from_view=False)
        row.menu("LIMINAL64_MT_play", text="", icon="DOWNARROW_HLT")
        _draw_pages(layout, context)
        draw_problems(layout, context, versions.problems(context.scene))
        _draw_progress(layout)


class LIMINAL64_PT_failure(SidebarPanel):
    bl_label = "That Did Not Work"
    bl_order = 0

    @classmethod
    def applies(cls, _context: Context) -> bool:
        return status.failed

    def draw(self, context: Context) -> None:
        box = self.layout.box()
        box.alert = True
        draw_text(box, context, status.message)


CLASSES = (LIMINAL64_MT_play, LIMINAL64_PT_play, LIMINAL64_PT_failure)
