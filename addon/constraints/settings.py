"""One entry of an object's constraint stack."""

from bpy.types import PropertyGroup


class ConstraintSettings(PropertyGroup):
    pass


CLASSES = (ConstraintSettings,)
