"""What a material overrides on the console, and what its bakes leave behind."""

from bpy.props import BoolProperty, EnumProperty, PointerProperty
from bpy.types import Context, Image, PropertyGroup

from .library import overridable

BAKED_LIGHT = "N64 Light"
"""The colour attribute that takes the place of a mesh's lighting."""

BAKED_UV = "N64 Bake"
"""The UV map of a baked image that does not tile."""

_FORMATS = (
    ("AUTO", "Automatic", "The format that stays closest to the image"),
    ("RGBA16", "RGBA16", "32,768 colours and cut-outs, up to 64x32"),
    ("RGBA32", "RGBA32", "Full colour and soft alpha, up to 32x32"),
    ("CI8", "CI8", "A palette of 256 colours and cut-outs, up to 64x32"),
    ("CI4", "CI4", "A palette of 16 colours and cut-outs, up to 64x64"),
    ("I8", "I8", "256 greys, up to 64x64"),
    ("I4", "I4", "16 greys, up to 128x64"),
    ("IA16", "IA16", "256 greys and 256 levels of alpha, up to 64x32"),
    ("IA8", "IA8", "16 greys and 16 levels of alpha, up to 64x64"),
    ("IA4", "IA4", "8 greys and cut-outs, up to 128x64"),
)
_SIZES = (
    ("AUTO", "Automatic", "As large as fits in texture memory"),
    *((str(side), str(side), f"At most {side} texels a side") for side in (8, 16, 32, 64)),
)


def _changed(settings: PropertyGroup, _context: Context) -> None:
    settings.id_data.update_tag()


@overridable
class MaterialSettings(PropertyGroup):
    texture_format: EnumProperty(
        name="Format",
        description="How the console stores this material's images",
        items=_FORMATS,
        options=set(),
        update=_changed,
    )
    texture_size: EnumProperty(
        name="Size Limit",
        description="Scale this material's images down, to save memory or to keep more colours",
        items=_SIZES,
        options=set(),
        update=_changed,
    )
    use_fog: BoolProperty(
        name="Fog",
        description="Fade this material in the scene's fog. Turn it off for a sky",
        default=True,
        options=set(),
    )
    baked_image: PointerProperty(
        type=Image,
        name="Baked",
        description="Image that the console shows in place of the nodes. Clear it to use the nodes",
        update=_changed,
    )
    use_baked_uv: BoolProperty(
        name="Own UV Map",
        description="Whether the baked image lies on a UV map that the bake made",
        options={"HIDDEN"},
    )


CLASSES = (MaterialSettings,)
