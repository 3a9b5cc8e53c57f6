"""Operators that add, link and place portals."""

import math

from bpy.props import BoolProperty, EnumProperty
from bpy.types import Context, Event, Object
from mathutils import Vector

from ..addon.library import why_locked
from ..addon.portals import placing
from ..addon.portals.pairing import OBJECT_TYPES
from ..addon.portals.query import is_portal, partner_of
from ..addon.problems import LiminalError
from .common import EditOperator, collection_to_add_to, fail, scene_obstacle, select_only
from .pages import open_page

# Each end's offset from the 3D cursor, and its turn about Z.
_ARRANGEMENTS = {
    "ROW": (((-1.5, 0), 0), ((1.5, 0), 0)),
    "CORNER": (((0, 2.5), 0), ((-2.5, 0), math.pi / 2)),
}


class LIMINAL64_OT_portal_pair_add(EditOperator):
    """Add two linked portals at the 3D cursor"""

    bl_idname = "liminal64.portal_pair_add"
    bl_label = "Add Portal Pair"

    arrangement: EnumProperty(
        name="Arrangement",
        description="How the two stand",
        items=(
            ("ROW", "Side by Side", "Both face -Y"),
            ("CORNER", "Corner", "At right angles, both facing the 3D cursor"),
        ),
        options={"SKIP_SAVE"},
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return scene_obstacle(context)

    def invoke(self, context: Context, _event: Event) -> set[str]:
        if not self.properties.is_property_set("arrangement"):
            self.arrangement = "CORNER"
        return self.execute(context)

    def execute(self, context: Context) -> set[str]:
        collection = collection_to_add_to(context)
        ends = []
        for letter, (offset, turn) in zip("AB", _ARRANGEMENTS[self.arrangement], strict=True):
            obj = placing.new_portal(f"Portal {letter}", collection)
            lift = obj.liminal64.portal.height / 2
            obj.location = context.scene.cursor.location + Vector((*offset, lift))
            obj.rotation_euler.z = turn
            ends.append(obj)
        ends[0].liminal64.portal.partner = ends[1]
        select_only(context, *ends)
        open_page(context, "OBJECT")
        return {"FINISHED"}


class LIMINAL64_OT_portal_link(EditOperator):
    """Make the two selected objects a pair of portals, with the active one's settings"""

    bl_idname = "liminal64.portal_link"
    bl_label = "Link Portals"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if len(context.selected_objects) != 2:
            return "Select exactly two objects"
        for obj in context.selected_objects:
            if obj.type not in OBJECT_TYPES:
                return f'"{obj.name}" cannot be a portal. Select meshes or empties'
            if locked := why_locked(obj):
                return locked
        return None

    def execute(self, context: Context) -> set[str]:
        follower, leader = sorted(
            context.selected_objects, key=lambda obj: (is_portal(obj), obj == context.object)
        )
        leader.liminal64.portal.partner = follower
        return {"FINISHED"}


class LIMINAL64_OT_portal_unlink(EditOperator):
    """Part the selected portals from their partners"""

    bl_idname = "liminal64.portal_unlink"
    bl_label = "Unlink Portals"

    @staticmethod
    def _linked(context: Context) -> list[Object]:
        editable = (obj for obj in context.selected_objects if not why_locked(obj))
        return [obj for obj in editable if obj.liminal64.portal.partner]

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if cls._linked(context) else "Select a portal that has a partner"

    def execute(self, context: Context) -> set[str]:
        for obj in self._linked(context):
            obj.liminal64.portal.partner = None
        return {"FINISHED"}


class LIMINAL64_OT_portal_jump(EditOperator):
    """Select the other end of the pair, and look at it"""

    bl_idname = "liminal64.portal_jump"
    bl_label = "Jump to Partner"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        partner = context.object and partner_of(context.object)
        if not partner:
            return "Select a portal that has a partner"
        return None if partner.visible_get() else f'"{partner.name}" is hidden. Reveal it first'

    def execute(self, context: Context) -> set[str]:
        partner = partner_of(context.object)
        select_only(context, partner)
        if view := getattr(context.space_data, "region_3d", None):
            placing.look_at(partner, context.evaluated_depsgraph_get(), view)
        return {"FINISHED"}


class LIMINAL64_OT_portal_snap(EditOperator):
    """Lay the active portal flat on the face under the 3D cursor"""

    bl_idname = "liminal64.portal_snap"
    bl_label = "Snap Portal to Face"

    use_floor: BoolProperty(
        name="Stand on Floor",
        description="Slide the portal along a wall until it stands on a floor that is near",
        default=True,
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        obj = context.object
        if not obj or not is_portal(obj):
            return "Select a portal"
        return why_locked(obj)

    def execute(self, context: Context) -> set[str]:
        depsgraph, cursor = context.evaluated_depsgraph_get(), context.scene.cursor.location
        view = getattr(context.space_data, "region_3d", None)
        try:
            placing.snap(context.object, depsgraph, cursor, view, self.use_floor)
        except LiminalError as error:
            return fail(self, error)
        return {"FINISHED"}


CLASSES = (
    LIMINAL64_OT_portal_pair_add,
    LIMINAL64_OT_portal_link,
    LIMINAL64_OT_portal_unlink,
    LIMINAL64_OT_portal_jump,
    LIMINAL64_OT_portal_snap,
)
