"""The Physics panel, for the active object, and the Player panel."""

from bpy.types import Context

from ..addon.physics import can_play, is_dynamic, player_of
from .common import SidebarPanel, draw_text


class LIMINAL64_PT_physics(SidebarPanel):
    bl_label = "Physics"
    bl_order = 52

    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        return (
            obj is not None
            and obj.type not in {"CAMERA", "LIGHT"}
            and not (obj.liminal64.player.enabled or obj.liminal64.portal.enabled)
        )

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        obj = context.object
        layout.prop(obj.liminal64.physics, "collision")
        if is_dynamic(obj):
            layout.prop(obj.rigid_body, "collision_shape", text="Shape")
            layout.prop(obj.rigid_body, "mass")
            if obj.rigid_body.collision_shape not in {"BOX", "SPHERE"}:
                draw_text(layout, context, "In the game it is a box or a sphere.", "INFO")
        elif obj.rigid_body and obj.hide_render and obj.liminal64.physics.collision == "AUTO":
            draw_text(layout, context, "A passive body that is never shown is solid too.", "INFO")
        elif obj.type == "MESH" and obj.rigid_body is None:
            layout.operator("rigidbody.object_add", text="Add Rigid Body", icon="RIGID_BODY")


class LIMINAL64_PT_player(SidebarPanel):
    bl_label = "Player"
    bl_order = 51

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        active = context.object
        if not (active and active.liminal64.player.enabled):
            if player := player_of(context.view_layer):
                draw_text(layout, context, f'"{player.name}" is the player.')
                layout.operator("liminal64.player_select", icon="RESTRICT_SELECT_OFF")
                return
            layout.operator("liminal64.player_add", icon="ADD")
            if active and can_play(active):
                layout.prop(active.liminal64.player, "enabled", text="Use Active Object")
            return
        settings = active.liminal64.player
        layout.prop(settings, "enabled", text=active.name, translate=False)
        for names in (("height", "radius"), ("speed", "turn_speed"), ("jump", "step_height")):
            column = layout.column(align=True)
            for name in names:
                column.prop(settings, name)
        layout.prop(settings, "use_invert_look")
        layout.prop(settings, "use_crosshair")


CLASSES = (LIMINAL64_PT_physics, LIMINAL64_PT_player)
