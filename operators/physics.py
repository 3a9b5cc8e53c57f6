"""Adds a player."""

import bpy
from bpy.types import Context, Operator

from ..addon.physics import player_of


class LIMINAL64_OT_player_add(Operator):
    """Add a first-person player, standing at the 3D cursor and looking along +Y"""

    bl_idname = "liminal64.player_add"
    bl_label = "Add Player"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        if context.mode != "OBJECT":
            cls.poll_message_set("Switch to Object Mode first")
            return False
        if player := player_of(context.scene):
            cls.poll_message_set(f'"{player.name}" is the player already')
            return False
        return True

    def execute(self, context: Context) -> set[str]:
        for obj in context.selected_objects:
            obj.select_set(False)
        player = bpy.data.objects.new("Player", None)
        player.empty_display_type = "ARROWS"
        player.empty_display_size = 0.5
        player.location = context.scene.cursor.location
        player.liminal64.player.enabled = True
        context.collection.objects.link(player)
        player.select_set(True)
        context.view_layer.objects.active = player
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_player_add,)
