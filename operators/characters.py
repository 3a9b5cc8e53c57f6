"""The operator that makes a character the player."""

import math

import bpy
import numpy as np
from bpy.types import Context, Object
from mathutils import Matrix, Vector

from ..addon import characters
from ..addon.library import why_locked
from ..addon.physics import can_play, player_of
from .common import EditOperator, collection_to_add_to, fail, scene_obstacle, select_only

_USUAL_HEIGHT = 1.8  # for which the player's default settings are made


def _parts_of(obj: Object) -> list[Object]:
    """Return the topmost objects of the character that `obj` is part of, the leading one first."""

    def top(each: Object) -> Object:
        is_top = each.parent is None or each.parent.liminal64.player.enabled
        return each if is_top else top(each.parent)

    def armatures(each: Object) -> list[Object]:
        return [m.object for m in each.modifiers if m.type == "ARMATURE" and m.object]

    root = top(next(iter(armatures(obj)), obj))
    family = {root, *root.children_recursive}
    skins = (each for each in bpy.context.scene.objects if family.intersection(armatures(each)))
    return list(dict.fromkeys((root, *map(top, skins))))


class LIMINAL64_OT_player_use_character(EditOperator):
    """Play as the active character, in third person, with its clips guessed from their names"""

    bl_idname = "liminal64.player_use_character"
    bl_label = "Play as Character"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        obj = context.object
        if not obj or not can_play(obj) or obj.liminal64.player.enabled:
            return "Select a character, or any part of one"
        player = player_of(context.view_layer)
        moved = [*_parts_of(obj), *filter(None, [player])]
        return next(filter(None, map(why_locked, moved)), None) or scene_obstacle(context)

    def execute(self, context: Context) -> set[str]:
        parts, depsgraph = _parts_of(context.object), context.evaluated_depsgraph_get()
        player = player_of(context.view_layer)
        # A character faces -Y, and a player +Y.
        frame = characters.upright_frame(parts[0].matrix_world, Vector((0, 0, 1)))
        frame = frame @ Matrix.Rotation(math.pi, 3, "Z")
        boxes = list(filter(None, (characters.extent(part, depsgraph, frame) for part in parts)))
        if not boxes:
            return fail(self, f'"{parts[0].name}" has no mesh. Select a character that has')
        corners = np.array([corner[:] for box in boxes for corner in box])
        low, high = Vector(corners.min(axis=0)), Vector(corners.max(axis=0))
        feet = frame.transposed() @ parts[0].matrix_world.translation
        if not (low.x <= feet.x <= high.x and low.y <= feet.y <= high.y):
            feet = (low + high) / 2
        feet.z = low.z

        if player is None:
            player = bpy.data.objects.new("Player", None)
            player.empty_display_type = "ARROWS"
            collection_to_add_to(context).objects.link(player)
        above = [part.parent.matrix_world.copy() if part.parent else None for part in parts]
        player.matrix_world = Matrix.LocRotScale(
            frame @ feet, frame.to_quaternion(), player.matrix_world.to_scale()
        )
        for part, old in zip(parts, above, strict=True):
            was = old @ part.matrix_parent_inverse if old else Matrix()
            part.parent = player
            part.matrix_parent_inverse = player.matrix_world.inverted_safe() @ was
        self._set_up(player, high - low)
        select_only(context, player)
        return {"FINISHED"}

    def _set_up(self, player: Object, size: Vector) -> None:
        settings = player.liminal64.player
        settings.enabled, settings.view = True, "THIRD"
        settings.height, settings.radius = size.z, characters.radius_for(size)
        growth = settings.height / _USUAL_HEIGHT
        for name in ("speed", "jump", "camera_distance"):
            setattr(settings, name, settings.bl_rna.properties[name].default * growth)
        settings.camera_distance = max(settings.camera_distance, 1.5 * size.length)
        player.empty_display_size = settings.radius
        gaits = characters.guess_gaits(characters.actions_for(player))
        for gait in characters.GAITS:
            setattr(settings, f"{gait}_clip", gaits.get(gait))
        if "walk" not in gaits:
            self.report({"WARNING"}, "No action's name says that it walks. Choose one under Clips")


CLASSES = (LIMINAL64_OT_player_use_character,)
