"""The Object page's Add menu, and the entries in the viewport's."""

from typing import Any

import bpy
from bpy.types import Context, Menu, Object, UILayout

from ..addon.materials import BAKED_LIGHT
from ..addon.parts import PARTS, why_not
from ..addon.portals.query import is_portal


def _draw_parts(layout: UILayout, obj: Object) -> None:
    for name, part in PARTS.items():
        row = layout.column()
        row.enabled = not why_not(obj, part)
        icon: Any = part.icon
        row.operator("liminal64.part_add", text=part.label, icon=icon).type = name
    layout.operator("liminal64.player_use_character", icon="ARMATURE_DATA")
    layout.separator()
    layout.operator("liminal64.object_rule_add", text="Rule", icon="PRESET")
    layout.operator_menu_enum(
        "liminal64.constraint_add", "type", text="Constraint", icon="CONSTRAINT"
    )
    if obj.type == "MESH" and not is_portal(obj) and BAKED_LIGHT not in obj.data.attributes:
        layout.operator("liminal64.lighting_bake", icon="LIGHT")


def _draw_objects(layout: UILayout) -> None:
    layout.operator_context = "INVOKE_REGION_WIN"
    layout.operator("liminal64.portal_pair_place", text="Portals on Walls", icon="SNAP_FACE")
    layout.operator("liminal64.portal_pair_add", text="Portal Pair", icon="MOD_MIRROR")
    layout.operator("liminal64.player_add", text="Player", icon="USER")
    layout.operator("liminal64.trigger_add", text="Trigger", icon="SHADING_BBOX")
    layout.operator("object.speaker_add", text="Speaker", icon="OUTLINER_OB_SPEAKER")
    layout.separator()
    layout.operator_enum("liminal64.piece_add", "type")


class LIMINAL64_MT_add(Menu):
    """Give the active object a part in the game, or add a new object"""

    bl_label = "Add"

    def draw(self, context: Context) -> None:
        row = self.layout.row()
        if context.object:
            column = row.column()
            column.label(text="To This Object")
            column.separator()
            _draw_parts(column, context.object)
        column = row.column()
        column.label(text="To the Scene")
        column.separator()
        _draw_objects(column)


class LIMINAL64_MT_objects(Menu):
    """Portals, the player, triggers, and working pieces of a game"""

    bl_label = "N64"

    def draw(self, _context: Context) -> None:
        _draw_objects(self.layout)


def _draw_entry(menu: Menu, _context: Context) -> None:
    menu.layout.separator()
    menu.layout.menu("LIMINAL64_MT_objects", icon="MOD_MIRROR")


CLASSES = (LIMINAL64_MT_add, LIMINAL64_MT_objects)


def register() -> None:
    bpy.types.VIEW3D_MT_add.append(_draw_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(_draw_entry)
