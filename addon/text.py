"""How the game's text looks."""

from bpy.props import IntProperty, PointerProperty, StringProperty
from bpy.types import PropertyGroup, VectorFont

from .library import overridable


@overridable
class TextSettings(PropertyGroup):
    font: PointerProperty(
        name="Font",
        description="Font of all text in the game. What it lacks comes from Blender's own fonts",
        type=VectorFont,
    )
    size: IntProperty(
        name="Size",
        description="Height of the text, on a screen that is 240 pixels high",
        subtype="PIXEL",
        default=14,
        min=8,
        max=40,
        options=set(),
    )
    characters: StringProperty(
        name="Extra Characters",
        description="Characters that the game's C code shows. The rules' need not be listed",
    )


CLASSES = (TextSettings,)
