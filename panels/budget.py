"""The Check page: what the last check or export found."""

from bpy.types import Context, UILayout

from ..exporters import limits, summary
from ..operators.status import status
from .common import ICONS, CheckPanel, SidebarPanel, draw_problems, draw_text

_MOST_PROBLEMS = 20


def _draw_table(layout: UILayout, rows: list[tuple[str, str]], factor: float) -> None:
    column = layout.column(align=True)
    for name, value in rows:
        split = column.split(factor=factor)
        split.label(text=name, translate=False)
        right = split.row()
        right.alignment = "RIGHT"
        right.label(text=value, translate=False)


def _draw_budgets(layout: UILayout, context: Context, lead: str, remedies: dict[str, str]) -> None:
    for name, remedy in remedies.items():
        draw_text(layout.box(), context, f"{lead} ({name}): {remedy}", ICONS["WARNING"])


class LIMINAL64_PT_check(CheckPanel):
    bl_label = "Problems"
    bl_order = 1

    def draw(self, context: Context) -> None:
        layout, export = self.layout, status.export_of(context.scene)
        layout.operator("liminal64.check", icon="FILE_REFRESH")
        if export is None:
            return
        budget = status.budget_of(context.scene)
        foreseen = budget.foreseen if budget else {}
        worst_first = sorted(export.problems, key=lambda each: list(ICONS).index(each.severity))
        draw_problems(layout, context, worst_first[:_MOST_PROBLEMS])
        if (rest := len(export.problems) - _MOST_PROBLEMS) > 0:
            draw_text(layout, context, f"And {rest} more, which `liminal64 check` lists.")
        _draw_budgets(layout, context, "May go over budget", foreseen)
        _draw_budgets(layout, context, "The last Run went over budget", status.over_budget)
        if not (export.problems or status.over_budget or foreseen):
            layout.label(text="No problems", icon="CHECKMARK")
        elif any(problem.object for problem in export.problems):
            layout.label(text="Click a problem to select its object")


class LIMINAL64_PT_budget(CheckPanel):
    bl_label = "Budget"
    bl_order = 5

    @classmethod
    def applies(cls, context: Context) -> bool:
        return status.budget_of(context.scene) is not None

    def draw(self, context: Context) -> None:
        budget = status.budget_of(context.scene)
        share = budget.ram_bytes / limits.RAM
        self.layout.progress(factor=min(share, 1), text=f"{share:.0%} of the console's memory")
        _draw_table(self.layout, summary.figures(budget), 0.48)


class LIMINAL64_PT_budget_largest(SidebarPanel):
    bl_label = "Largest Items"
    bl_parent_id = "LIMINAL64_PT_budget"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        _draw_table(self.layout, summary.largest(status.budget_of(context.scene)), 0.7)


CLASSES = (LIMINAL64_PT_check, LIMINAL64_PT_budget, LIMINAL64_PT_budget_largest)
