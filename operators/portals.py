"""Operators for portals."""

import bpy
from bpy.types import Context, Operator
from mathutils import Vector


class LIMINAL64_OT_portal_pair_add(Operator):
    """Add two linked portals, standing side by side at the 3D cursor"""

    bl_idname = "liminal64.portal_pair_add"
    bl_label = "Add Portal Pair"
    bl_options = {"REGISTER", "UNDO"}

    def execute(self, context: Context) -> set[str]:
        for obj in context.selected_objects:
            obj.select_set(False)
        ends = []
        for name, x in (("Portal A", -1.5), ("Portal B", 1.5)):
            obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
            context.collection.objects.link(obj)
            lift = obj.liminal64.portal.height / 2
            obj.location = context.scene.cursor.location + Vector((x, 0, lift))
            obj.select_set(True)
            ends.append(obj)
        ends[0].liminal64.portal.partner = ends[1]
        context.view_layer.objects.active = ends[0]
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_portal_pair_add,)
