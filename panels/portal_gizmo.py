"""The handles on the active portal's edges."""

from bpy.types import Context, GizmoGroup
from mathutils import Matrix

from ..addon.library import why_locked
from ..addon.portals.geometry import scale_fault
from ..addon.portals.query import is_portal
from ..addon.portals.sizing import EDGES, size_across


class LIMINAL64_GGT_portal(GizmoGroup):
    bl_label = "Portal Size"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"3D", "PERSISTENT", "SHOW_MODAL_ALL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        if not (obj and is_portal(obj) and obj.select_get() and context.mode == "OBJECT"):
            return False
        is_sizable = not (why_locked(obj) or scale_fault(obj.matrix_world))
        return is_sizable and context.space_data.show_gizmo_context

    def setup(self, context: Context) -> None:
        theme = context.preferences.themes[0].user_interface
        for edge in EDGES:
            handle = self.gizmos.new("GIZMO_GT_button_2d")
            handle.icon = "BLANK1"  # Blender crashes on a button that has none
            handle.draw_options = {"BACKDROP", "OUTLINE"}
            handle.color, handle.color_highlight = theme.gizmo_primary, theme.gizmo_hi
            handle.alpha = handle.alpha_highlight = handle.backdrop_fill_alpha = 1
            handle.scale_basis, handle.show_drag, handle.use_draw_modal = 0.09, False, True
            handle.target_set_operator("liminal64.portal_resize").edge = edge

    def draw_prepare(self, context: Context) -> None:
        obj = context.object
        for handle, (edge, out) in zip(self.gizmos, EDGES.items(), strict=True):
            place = obj.matrix_world @ (out * size_across(obj, edge) / 2)
            handle.matrix_basis = Matrix.Translation(place)


CLASSES = (LIMINAL64_GGT_portal,)
