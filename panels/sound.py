"""The Sound panel: the scene's music, and the sounds of the active object."""

from typing import Any

from bpy.types import Context, UILayout

from ..addon.sound import foley_fields
from .common import SidebarPanel, draw_text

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


class LIMINAL64_PT_sound(SidebarPanel):
    bl_label = "Sound"
    bl_order = 53

    def draw(self, context: Context) -> None:
        layout, settings = self.split_layout(), context.scene.liminal64
        draw_sound(layout, settings, "music", "Music")
        if settings.music:
            layout.prop(settings, "music_volume", text="Volume")
            layout.prop(settings.music, "use_mono")
        layout.operator("object.speaker_add", icon="OUTLINER_OB_SPEAKER")


class LIMINAL64_PT_sound_speaker(SidebarPanel):
    bl_label = "Speaker"
    bl_parent_id = "LIMINAL64_PT_sound"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and context.object.type == "SPEAKER"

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


class LIMINAL64_PT_sound_foley(SidebarPanel):
    bl_label = "Movement"
    bl_parent_id = "LIMINAL64_PT_sound"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and bool(foley_fields(context.object))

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
