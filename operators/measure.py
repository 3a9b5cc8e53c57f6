"""Operators that estimate where the level will run slowest, and go there."""

import bpy
from bpy.props import IntProperty
from bpy.types import Context, Operator
from mathutils import Matrix

from ..exporters import pipeline
from ..exporters.measure.survey import Survey, survey
from .common import fail
from .status import status

_PIVOT = 2.0  # metres ahead of the eye, round which the view will orbit
_VIEWPORT_SENSOR = 72.0  # millimetres across its longer side


def survey_of(context: Context) -> Survey | None:
    """Return the last survey, if it was of this very scene and not of another level."""
    is_of_scene = status.scene_uid == context.scene.session_uid
    return status.export.survey if status.export and is_of_scene else None


class LIMINAL64_OT_measure(Operator):
    """Estimate the console's frame time from all round the level, and list the worst places"""

    bl_idname = "liminal64.measure"
    bl_label = "Measure"

    def execute(self, context: Context) -> set[str]:
        export = pipeline.prepare(context.scene, context.view_layer, reuse=True)
        status.show_check(export, context.scene)
        if not (export.contents and export.model and export.compiled):
            return fail(self, "\n".join(export.messages("ERROR")))
        export.survey = survey(export.model, export.compiled)
        return {"FINISHED"}


class LIMINAL64_OT_measure_view(Operator):
    """Look from this place in the viewport"""

    bl_idname = "liminal64.measure_view"
    bl_label = "Go to Place"
    bl_options = {"INTERNAL"}

    index: IntProperty(name="Place", description="Its place in the list, from 0", min=0)

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not isinstance(context.space_data, bpy.types.SpaceView3D):
            cls.poll_message_set("Use it in a 3D viewport")
            return False
        return True

    def execute(self, context: Context) -> set[str]:
        found = survey_of(context)
        if found is None or self.index >= len(found.worst):
            return fail(self, "There is no such place. Click Measure again.")
        place, turn, _ = Matrix(found.worst[self.index].eye.tolist()).decompose()
        space, view = context.space_data, context.space_data.region_3d
        view.view_perspective = "ORTHO" if found.camera.orthographic else "PERSP"
        view.view_rotation, view.view_distance = turn, _PIVOT
        view.view_location = place - turn.to_matrix().col[2] * _PIVOT
        if not found.camera.orthographic:
            left, right = found.camera.frame[:2]
            space.lens = _VIEWPORT_SENSOR / (right - left)
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_measure, LIMINAL64_OT_measure_view)
