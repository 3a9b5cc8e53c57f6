"""How an object collides, and the player that it may be."""

from bpy.types import PropertyGroup


class PhysicsSettings(PropertyGroup):
    pass


class PlayerSettings(PropertyGroup):
    pass


CLASSES = (
    PhysicsSettings,
    PlayerSettings,
)
