"""The panels of a character that could be the player, and of the player's clips."""

from bpy.types import Context, Object

from ..addon.characters import GAITS
from .common import ObjectPanel, SidebarPanel, draw_text


class LIMINAL64_PT_character(ObjectPanel):
    bl_label = "Character"

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        is_rigged = obj.pose or any(each.type == "ARMATURE" for each in obj.modifiers)
        return bool(is_rigged) and not obj.liminal64.player.enabled

    def draw(self, context: Context) -> None:
        draw_text(self.layout, context, "Rules can play its actions, or send it walking.")
        self.layout.operator("liminal64.player_use_character", icon="ARMATURE_DATA")


class LIMINAL64_PT_player_clips(SidebarPanel):
    bl_label = "Clips"
    bl_parent_id = "LIMINAL64_PT_player"

    @classmethod
    def applies(cls, context: Context) -> bool:
        obj = context.object
        return bool(obj and (obj.children or obj.pose or obj.instance_collection))

    def draw(self, context: Context) -> None:
        layout = self.split_layout()
        for gait in GAITS:
            layout.prop(context.object.liminal64.player, f"{gait}_clip")


CLASSES = (LIMINAL64_PT_character, LIMINAL64_PT_player_clips)
