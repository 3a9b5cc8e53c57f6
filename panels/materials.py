"""Panels for the active material and for baked lighting."""

from bpy.types import Context, Object, UILayout

from ..addon.materials import BAKED_LIGHT
from ..addon.portals.query import is_portal
from ..exporters.model.material import Material
from .common import ObjectPanel, draw_problems, draw_text
from .material_result import Result, result_for


class LIMINAL64_PT_material(ObjectPanel):
    bl_label = "Material"
    bl_order = 40

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return bool(obj.active_material and not is_portal(obj))

    def draw(self, context: Context) -> None:
        layout, material = self.split_layout(), context.object.active_material
        settings, result = material.liminal64, result_for(context.object)
        layout.label(text=material.name, icon="MATERIAL", translate=False)
        if result:
            draw_text(layout, context, _summary(result.material))
            _draw_textures(layout, result)
            draw_problems(layout, context, result.problems)
        column = layout.column()
        column.active = not result or bool(result.fitted)
        column.prop(settings, "texture_format")
        column.prop(settings, "texture_size")
        row = layout.row()
        row.active = context.scene.liminal64.use_fog
        row.prop(settings, "use_fog")
        if settings.baked_image:
            layout.prop(settings, "baked_image")
        layout.operator("liminal64.material_bake", icon="RENDER_STILL")


class LIMINAL64_PT_lighting(ObjectPanel):
    bl_label = "Baked Lighting"
    bl_order = 41

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return obj.type == "MESH" and BAKED_LIGHT in obj.data.attributes

    def draw_header_preset(self, _context: Context) -> None:
        self.layout.operator("liminal64.lighting_clear", text="", icon="X", emboss=False)

    def draw(self, context: Context) -> None:
        draw_text(self.layout, context, "Its light and shadow are painted on, in place of lamps.")
        self.layout.operator("liminal64.lighting_bake", text="Bake Again", icon="LIGHT")


def _summary(material: Material) -> str:
    alpha = "blended" if material.blended else "cut out" if material.alpha_threshold else "opaque"
    cycles = "two cycles" if len(material.cycles) == 2 else "one cycle"
    origin = "Fast64: " if material.hand_tuned else ""
    return f"{origin}{'Lit' if material.lit else 'Unlit'}, {alpha}, {cycles}"


def _draw_textures(layout: UILayout, result: Result) -> None:
    textures = zip(result.material.textures, result.fitted, result.icons, strict=True)
    for texture, texels, icon in textures:
        box = layout.box()
        box.template_icon(icon, scale=5)
        size, source = ("{}x{}".format(*each) for each in (texels.size, texture.source_size))
        column = box.column(align=True)
        column.label(text=texture.name, translate=False)
        column.label(text=f"{texels.format.name}, {size}" + f" (from {source})" * (size != source))
        column.label(text=f"{len(texels.data):,} of {texels.format.room:,} bytes")


CLASSES = (LIMINAL64_PT_material, LIMINAL64_PT_lighting)
