"""The font of the game's text."""

from bpy.types import Context

from .common import ScenePanel


class LIMINAL64_PT_text(ScenePanel):
    bl_label = "Text"
    bl_order = 40
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64.text
        layout.template_ID(settings, "font", open="font.open", unlink="font.unlink")
        layout.prop(settings, "size")
        layout.prop(settings, "characters", text="Extra")


CLASSES = (LIMINAL64_PT_text,)
