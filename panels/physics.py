"""The panels of the player, a trigger and a rigid body."""

from bpy.types import Context

from ..addon.physics import is_dynamic
from ..addon.rules.variables import rules_of
from .common import PartPanel, draw_text


class LIMINAL64_PT_player(PartPanel):
    bl_label = "Player"
    part = "PLAYER"

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.object.liminal64.player
        layout.prop(settings, "view")
        if settings.view == "THIRD":
            layout.prop(settings, "camera_distance")
        for names in (("height", "radius"), ("speed", "turn_speed"), ("jump", "step_height")):
            column = layout.column(align=True)
            for name in names:
                column.prop(settings, name)
        column = layout.column(align=True)
        column.prop(settings, "use_invert_look")
        if settings.view == "FIRST":
            column.prop(settings, "use_crosshair")


class LIMINAL64_PT_trigger(PartPanel):
    bl_label = "Trigger"
    part = "TRIGGER"

    def draw(self, context: Context) -> None:
        draw_text(
            self.layout, context, "It is not solid. Whatever enters its box can start a rule."
        )
        if not rules_of(context.object):
            self.layout.operator("liminal64.object_rule_add", icon="ADD")


class LIMINAL64_PT_body(PartPanel):
    bl_label = "Rigid Body"
    part = "BODY"

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
        layout.prop(obj.rigid_body, "type")
        if is_dynamic(obj):
            layout.prop(obj.rigid_body, "collision_shape", text="Shape")
            layout.prop(obj.rigid_body, "mass")
            if obj.rigid_body.collision_shape not in {"BOX", "SPHERE"}:
                draw_text(layout, context, "In the game it is a box or a sphere.", "INFO")
        elif obj.hide_render and obj.liminal64.physics.collision == "AUTO":
            draw_text(layout, context, "A passive body that is never shown is solid too.", "INFO")


CLASSES = (LIMINAL64_PT_player, LIMINAL64_PT_trigger, LIMINAL64_PT_body)
