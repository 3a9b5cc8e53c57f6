"""The Compare panel."""

from bpy.types import Context

from .common import CheckPanel, draw_text


class LIMINAL64_PT_compare(CheckPanel):
    bl_label = "Picture"
    bl_order = 20

    def draw(self, context: Context) -> None:
        self.layout.operator("liminal64.compare", icon="IMAGE_REFERENCE")
        draw_text(self.layout, context, "Blender's render beside the console's picture.")


CLASSES = (LIMINAL64_PT_compare,)
