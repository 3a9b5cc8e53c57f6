"""The Frame Time panel: the places where Measure expects the console to be slowest."""

from typing import Any

from bpy.types import Context, UILayout

from ..exporters import summary
from ..exporters.measure.survey import Estimate
from ..operators.measure import survey_of
from .common import CheckPanel, draw_text


def _draw_place(layout: UILayout, context: Context, number: int, place: Estimate) -> None:
    column = layout.box().column()
    rate = place.frames_per_second
    icon: Any = "CHECKMARK" if rate == 60 else "INFO" if rate >= 30 else "ERROR"
    text = summary.frame_time(place)
    column.operator("liminal64.measure_view", text=text, icon=icon, translate=False).index = number
    draw_text(column, context, place.cause)
    parts = column.column()
    parts.active = False
    draw_text(parts, context, summary.processor_times(place))


class LIMINAL64_PT_measure(CheckPanel):
    bl_label = "Frame Time"
    bl_order = 10

    def draw(self, context: Context) -> None:
        layout, found = self.layout, survey_of(context)
        layout.operator("liminal64.measure", icon="TIME")
        if found is None:
            return
        draw_text(layout, context, summary.survey_heading(found))
        for number, place in enumerate(found.worst):
            _draw_place(layout, context, number, place)


CLASSES = (LIMINAL64_PT_measure,)
