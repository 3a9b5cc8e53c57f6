"""The Scene page's general settings, and its fog."""

from bpy.types import Context

from ..addon.physics import player_of
from .common import ScenePanel


class LIMINAL64_PT_scene(ScenePanel):
    bl_label = "Settings"
    bl_order = 1

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        player = "select" if player_of(context.view_layer) else "add"
        layout.operator(f"liminal64.player_{player}", icon="USER")
        column = layout.column()
        for name in ("spare_objects", "history", "use_loop", "use_clear", "use_occlusion"):
            column.prop(settings, name)


class LIMINAL64_PT_fog(ScenePanel):
    bl_label = "Fog"
    bl_order = 30
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header(self, context: Context) -> None:
        self.layout.prop(context.scene.liminal64, "use_fog", text="")

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        layout.active = settings.use_fog
        layout.prop(settings, "fog_color")
        layout.prop(settings, "fog_start")


CLASSES = (LIMINAL64_PT_scene, LIMINAL64_PT_fog)
