"""The Levels panel: the file's scenes, which of them are levels, and what each takes."""

from typing import Any

import bpy
from bpy.types import Context, Scene, UILayout

from ..addon import levels
from ..exporters import limits
from ..operators.status import status
from .common import GamePanel, draw_text


def _draw_memory(layout: UILayout, scene: Scene) -> None:
    budget = status.export.budgets.get(scene.name_full) if status.export else None
    if budget and levels.is_level(scene):
        cell = layout.row()
        cell.alignment, cell.alert = "RIGHT", budget.ram_bytes > limits.RAM
        cell.label(text=f"{budget.ram_bytes / 2**20:.1f} MB", translate=False)


def _draw_scene(layout: UILayout, scene: Scene, is_open: bool, is_first: bool) -> None:
    row = layout.row(align=True)
    row.prop(scene.liminal64, "is_level", text="")
    name = scene.name_full
    row.operator("liminal64.level_open", text=name, depress=is_open, translate=False).name = name
    icon: Any = "SOLO_ON" if is_first else "SOLO_OFF"
    row.operator("liminal64.level_set_first", text="", icon=icon).name = name
    _draw_memory(row, scene)


class LIMINAL64_PT_levels(GamePanel):
    bl_label = "Levels"
    bl_order = 3

    def draw(self, context: Context) -> None:
        layout, game = self.layout, levels.all_levels()
        others = [s for s in bpy.data.scenes if s not in game and not s.is_library_indirect]
        column = layout.column(align=True)
        for scene in (*game, *others) if game or len(others) > 1 else ():
            _draw_scene(column, scene, scene == context.scene, [scene] == game[:1])
        layout.operator_menu_enum("liminal64.level_add", "type", icon="ADD")
        if game and context.scene not in game:
            draw_text(layout, context, "This scene is no level, so it exports alone.", "INFO")
        elif game and not (status.export and status.export.budgets):
            layout.operator("liminal64.check", text="Show Memory", icon="MEMORY")


CLASSES = (LIMINAL64_PT_levels,)
