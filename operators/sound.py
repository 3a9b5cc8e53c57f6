"""The operator that gives the player or a body our own sounds."""

from bpy.types import Context

from ..addon.library import why_locked
from ..addon.pieces.sounds import fill_foley
from ..addon.sound import foley_fields
from .common import EditOperator


class LIMINAL64_OT_sound_fill(EditOperator):
    """Give the active object a ready-made sound for each of its movements that has none"""

    bl_idname = "liminal64.sound_fill"
    bl_label = "Use Built-In Sounds"
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if not (context.object and foley_fields(context.object)):
            return "Select the player or a rigid body"
        return why_locked(context.object)

    def execute(self, context: Context) -> set[str]:
        fill_foley(context.object)
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_sound_fill,)
