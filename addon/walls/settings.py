"""The settings of a scene's frustum walls."""

from bpy.types import PropertyGroup


class WallSettings(PropertyGroup):
    pass


CLASSES = (WallSettings,)
