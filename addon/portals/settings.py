"""The settings of a portal, and of all portals in a scene."""

from bpy.types import PropertyGroup


class PortalSettings(PropertyGroup):
    pass


class ScenePortalSettings(PropertyGroup):
    pass


CLASSES = (
    PortalSettings,
    ScenePortalSettings,
)
