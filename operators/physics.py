"""Operators that add and find the player, and add a trigger."""

import bpy
from bpy.types import Context

from ..addon.physics import player_of
from .common import EditOperator, collection_to_add_to, scene_obstacle, select_only
from .pages import open_page


class LIMINAL64_OT_player_add(EditOperator):
    """Add a first-person player, standing at the 3D cursor and looking along +Y"""

    bl_idname = "liminal64.player_add"
    bl_label = "Add Player"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if player := player_of(context.view_layer):
            return f'"{player.name}" is the player already'
        return scene_obstacle(context)

    def execute(self, context: Context) -> set[str]:
        player = bpy.data.objects.new("Player", None)
        player.empty_display_type = "ARROWS"
        player.empty_display_size = 0.5
        player.location = context.scene.cursor.location
        player.liminal64.player.enabled = True
        collection_to_add_to(context).objects.link(player)
        select_only(context, player)
        open_page(context, "OBJECT")
        return {"FINISHED"}


class LIMINAL64_OT_player_select(EditOperator):
    """Make the player the active object, to edit its settings"""

    bl_idname = "liminal64.player_select"
    bl_label = "Select Player"
    bl_options = {"INTERNAL", "UNDO"}

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if player_of(context.view_layer) else "The scene has no player"

    def execute(self, context: Context) -> set[str]:
        select_only(context, player_of(context.view_layer))
        open_page(context, "OBJECT")
        return {"FINISHED"}


class LIMINAL64_OT_trigger_add(EditOperator):
    """Add an unseen box that stands at the 3D cursor, and starts rules when it is entered"""

    bl_idname = "liminal64.trigger_add"
    bl_label = "Add Trigger"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return scene_obstacle(context)

    def execute(self, context: Context) -> set[str]:
        trigger = bpy.data.objects.new("Trigger", None)
        trigger.empty_display_type = "CUBE"
        trigger.location = context.scene.cursor.location
        trigger.location.z += trigger.empty_display_size
        trigger.liminal64.physics.collision = "TRIGGER"
        collection_to_add_to(context).objects.link(trigger)
        select_only(context, trigger)
        open_page(context, "RULES")
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_player_add, LIMINAL64_OT_player_select, LIMINAL64_OT_trigger_add)
