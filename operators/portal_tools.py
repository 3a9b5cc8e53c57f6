"""Operators that place and size portals with the mouse."""

from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, Event, Object, Region
from bpy_extras import view3d_utils
from mathutils import Vector
from mathutils.geometry import intersect_line_line

from ..addon.library import why_locked
from ..addon.portals import placing, sizing
from ..addon.portals.query import is_portal, partner_of
from ..addon.portals.sight import face_in_sight
from .common import EditOperator, collection_to_add_to, scene_obstacle, select_only
from .pages import open_page

_CANCEL = {"ESC", "RIGHTMOUSE"}
_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "MOUSEROTATE", "NDOF", "NUMPAD")
_SIZE_STEP = 0.1
_SMALLEST = 0.1


def _region_at(context: Context, event: Event) -> Region | None:
    """Return the view that the mouse is over, unless the sidebar or the toolbar covers it."""
    regions = [
        region
        for region in context.area.regions
        if 0 <= event.mouse_x - region.x < region.width
        and 0 <= event.mouse_y - region.y < region.height
    ]
    return regions[0] if [region.type for region in regions] == ["WINDOW"] else None


def _sight(region: Region, event: Event) -> tuple[Vector, Vector]:
    """Return the origin and the direction of the line of sight under the mouse."""
    at = (event.mouse_x - region.x, event.mouse_y - region.y)
    return (
        view3d_utils.region_2d_to_origin_3d(region, region.data, at),
        view3d_utils.region_2d_to_vector_3d(region, region.data, at),
    )


def _viewport_obstacle(context: Context) -> str | None:
    return None if context.area and context.area.type == "VIEW_3D" else "It needs a 3D viewport"


def _portal_obstacle(context: Context) -> str | None:
    obj = context.object
    return why_locked(obj) if obj and is_portal(obj) else "Select a portal"


class _Placing(EditOperator):
    """A portal lies on whatever face the mouse is over, until a click leaves it there."""

    bl_options = {"UNDO"}
    portal: Object

    def start(self, context: Context, portal: Object, what: str) -> set[str]:
        self.portal = portal
        context.window.cursor_modal_set("CROSSHAIR")
        context.area.header_text_set(f"Click a wall for {what}. Ctrl: off the floor. Esc: cancel")
        return {"RUNNING_MODAL"}

    def placed(self, context: Context) -> set[str]:
        return {"FINISHED"}

    def take_back(self, context: Context) -> None:
        raise NotImplementedError

    def modal(self, context: Context, event: Event) -> set[str]:
        if event.type.startswith(_NAVIGATION):
            return {"PASS_THROUGH"}
        if event.type in _CANCEL and event.value == "PRESS":
            self.cancel(context)
            return {"CANCELLED"}
        is_click = (event.type, event.value) == ("LEFTMOUSE", "PRESS")
        if (is_click or event.type == "MOUSEMOVE") and self._follow(context, event) and is_click:
            self._end(context)
            return self.placed(context)
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        self._end(context)
        self.take_back(context)

    def _end(self, context: Context) -> None:
        context.window.cursor_modal_restore()
        if context.area:
            context.area.header_text_set(None)

    def _follow(self, context: Context, event: Event) -> bool:
        """Lay the portal under the mouse, and say whether there is a face there."""
        if not (region := _region_at(context, event)):
            return False
        depsgraph = context.evaluated_depsgraph_get()
        ignored = {self.portal, *self.portal.children_recursive}
        ignored.update(filter(None, [partner_of(self.portal)]))
        if face := face_in_sight(depsgraph, *_sight(region, event), ignored):
            placing.lay(self.portal, depsgraph, face, region.data, use_floor=not event.ctrl)
        return face is not None


class LIMINAL64_OT_portal_pair_place(_Placing):
    """Add two linked portals, by clicking on a wall for each. It may be seen through a portal"""

    bl_idname = "liminal64.portal_pair_place"
    bl_label = "Place Portal Pair"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return _viewport_obstacle(context) or scene_obstacle(context)

    def _add(self, context: Context, letter: str, what: str) -> set[str]:
        end = placing.new_portal(f"Portal {letter}", collection_to_add_to(context))
        end.location = context.scene.cursor.location
        self._ends.append(end)
        select_only(context, end)
        return self.start(context, end, what)

    def invoke(self, context: Context, _event: Event) -> set[str]:
        self._ends: list[Object] = []
        self._selected, self._active = context.selected_objects, context.object
        context.window_manager.modal_handler_add(self)
        return self._add(context, "A", "the first portal")

    def placed(self, context: Context) -> set[str]:
        if len(self._ends) == 1:
            return self._add(context, "B", "the second portal")
        self._ends[0].liminal64.portal.partner = self._ends[1]
        open_page(context, "OBJECT")
        return {"FINISHED"}

    def take_back(self, context: Context) -> None:
        meshes = [end.data for end in self._ends]
        materials = [material for mesh in meshes for material in mesh.materials]
        bpy.data.batch_remove([*self._ends, *meshes, *materials])
        for obj in self._selected:
            obj.select_set(True)
        context.view_layer.objects.active = self._active


class LIMINAL64_OT_portal_place(_Placing):
    """Move this portal to a wall that you click on. It may be seen through another portal"""

    bl_idname = "liminal64.portal_place"
    bl_label = "Place on Wall"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return _viewport_obstacle(context) or _portal_obstacle(context)

    def invoke(self, context: Context, _event: Event) -> set[str]:
        self._before = context.object.matrix_basis.copy()
        context.window_manager.modal_handler_add(self)
        return self.start(context, context.object, f'"{context.object.name}"')

    def take_back(self, _context: Context) -> None:
        self.portal.matrix_basis = self._before


class LIMINAL64_OT_portal_resize(EditOperator):
    """Drag this edge, at both ends of the pair. Ctrl makes round sizes"""

    bl_idname = "liminal64.portal_resize"
    bl_label = "Resize Portal"
    bl_options = {"UNDO", "INTERNAL", "BLOCKING"}

    edge: EnumProperty(
        name="Edge",
        description="The edge that moves, as seen from the front",
        items=[(name, name.title(), "") for name in sizing.EDGES],
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return _viewport_obstacle(context) or _portal_obstacle(context)

    def _reach(self, context: Context, event: Event) -> float | None:
        """Return how far out the mouse is from where the portal's centre was, in its own units."""
        origin, direction = _sight(context.region, event)
        nearest: Any = intersect_line_line(
            self._centre, self._centre + self._out, origin, origin + direction
        )
        return nearest and (nearest[0] - self._centre) @ self._out / self._out.length_squared

    def invoke(self, context: Context, event: Event) -> set[str]:
        matrix = context.object.matrix_world
        self._centre = matrix.translation.copy()
        self._out: Vector = matrix.to_3x3() @ sizing.EDGES[self.edge]
        self._size = sizing.size_across(context.object, self.edge)
        self._grip = self._reach(context, event)
        if self._grip is None:
            return {"CANCELLED"}
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        obj = context.object
        if event.type == "MOUSEMOVE" and (reach := self._reach(context, event)) is not None:
            size = self._size + reach - self._grip
            size = round(size / _SIZE_STEP) * _SIZE_STEP if event.ctrl else size
            sizing.move_edge(obj, self.edge, max(size, min(_SMALLEST, self._size)))
            settings = obj.liminal64.portal
            context.area.header_text_set(f"{settings.width:.2f} x {settings.height:.2f}")
        elif event.type in _CANCEL:
            self.cancel(context)
            return {"CANCELLED"}
        elif (event.type, event.value) == ("LEFTMOUSE", "RELEASE"):
            context.area.header_text_set(None)
            return {"FINISHED"}
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        sizing.move_edge(context.object, self.edge, self._size)
        context.area.header_text_set(None)


CLASSES = (LIMINAL64_OT_portal_pair_place, LIMINAL64_OT_portal_place, LIMINAL64_OT_portal_resize)
