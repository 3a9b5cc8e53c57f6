"""Panels for the scene's music, and the sounds of the active object."""

from typing import Any

from bpy.types import Context, Object, UILayout

from ..addon.sound import foley_fields
from .common import ObjectPanel, ScenePanel, draw_text

_SPEAKER_GROUPS = {
    "Distance": (
        ("distance_reference", "Reference"),
        ("distance_max", "Maximum"),
        ("attenuation", "Attenuation"),
        ("volume_min", "Volume Min"),
        ("volume_max", "Max"),
    ),
    "Cone": (
        ("cone_angle_inner", "Inner Angle"),
        ("cone_angle_outer", "Outer Angle"),
        ("cone_volume_outer", "Outer Volume"),
    ),
}


def draw_sound(layout: UILayout, owner: Any, field: str, label: str = "") -> None:
    """Draw a choice of sound with a button that opens a file. Its name needs the whole width."""
    column = layout.column()
    column.use_property_split = False
    if label:
        column.label(text=label)
    column.template_ID(owner, field, open="sound.open")


class LIMINAL64_PT_sound(ScenePanel):
    bl_label = "Music"
    bl_order = 5

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        draw_sound(layout, settings, "music")
        if settings.music:
            layout.prop(settings, "music_volume", text="Volume")
            layout.prop(settings.music, "use_mono")


class LIMINAL64_PT_sound_speaker(ObjectPanel):
    bl_label = "Speaker"
    bl_order = 12

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return obj.type == "SPEAKER"

    def draw(self, context: Context) -> None:
        layout, obj = self.split_layout(), context.object
        draw_sound(layout, obj.data, "sound")
        layout.prop(obj.liminal64.sound, "autoplay")
        layout.prop(obj.data, "volume", slider=True)
        layout.prop(obj.data, "pitch")
        if obj.data.muted:
            draw_text(layout, context, "It is muted, so the game is without it.", "INFO")
            layout.prop(obj.data, "muted")
        for title, fields in _SPEAKER_GROUPS.items():
            header, body = layout.panel(f"LIMINAL64_speaker_{title}", default_closed=True)
            header.label(text=title)
            if body:
                column = body.column(align=True)
                for field, label in fields:
                    column.prop(obj.data, field, text=label)


class LIMINAL64_PT_sound_foley(ObjectPanel):
    bl_label = "Sounds"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 12

    @classmethod
    def is_for(cls, obj: Object) -> bool:
        return bool(foley_fields(obj))

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.object.liminal64.sound
        fields = foley_fields(context.object)
        for field in fields:
            draw_sound(layout, settings, field, settings.bl_rna.properties[field].name)
        chosen = [getattr(settings, field) for field in fields]
        if any(chosen):
            layout.prop(settings, "volume")
        if not all(chosen):
            layout.operator("liminal64.sound_fill", icon="SOUND")


CLASSES = (LIMINAL64_PT_sound, LIMINAL64_PT_sound_speaker, LIMINAL64_PT_sound_foley)
