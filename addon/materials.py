"""What a material overrides on the console."""

from bpy.types import PropertyGroup


class MaterialSettings(PropertyGroup):
    pass


CLASSES = (MaterialSettings,)
