"""The `liminal64` settings group of scenes, objects and materials."""

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import PropertyGroup

from . import levels
from .constraints.settings import ConstraintSettings
from .library import overridable
from .materials import MaterialSettings
from .physics import PhysicsSettings, PlayerSettings
from .portals.settings import PortalSettings, ScenePortalSettings
from .rules.settings import Rule, active_index, list_of
from .sound import SoundSettings, volume_property
from .text import TextSettings
from .walls.settings import WallSettings

# Blender 4.5 marks "//" paths as mistakes unless a property says that it takes them.
RELATIVE_PATH = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


@overridable
class SceneSettings(PropertyGroup):
    version: IntProperty(
        name="Settings Version",
        description="Version of the Liminal64 settings that this scene was saved with",
        options={"HIDDEN"},
    )
    directory: StringProperty(
        name="Folder",
        description="Folder of the exported project. A leading // means beside the .blend file",
        default="//n64",
        subtype="DIR_PATH",
        options=RELATIVE_PATH,
    )
    title: StringProperty(
        name="Title",
        description="Name of the game and of its ROM. Empty uses the name of the .blend file",
    )
    is_level: BoolProperty(
        name="Level",
        description="Export this scene with the other levels, as one game",
        update=levels.unmark_first,
        options=set(),
    )
    is_first_level: BoolProperty(
        name="First Level",
        description="Start the game in this level, and use its title and folder",
        update=levels.keep_one_first,
        options=set(),
    )
    use_loop: BoolProperty(
        name="Loop Clock",
        description="Start the world clock again after the scene's last frame",
        default=True,
        options=set(),
    )
    use_clear: BoolProperty(
        name="Clear Background",
        description="Paint the world's colour behind everything. "
        "Turn this off to save time where walls or a sky always fill the picture",
        default=True,
        options=set(),
    )
    use_occlusion: BoolProperty(
        name="Occlusion",
        description="Skip what walls, floors and ceilings hide. The picture stays the same",
        default=True,
        options=set(),
    )
    spare_objects: IntProperty(
        name="Spare Objects",
        description="How many objects, and as many constraints, game code can add to the scene's",
        default=32,
        min=0,
        max=4096,
        options=set(),
    )
    history: FloatProperty(
        name="History",
        description="How long the game remembers the player and the bodies, if a portal leads to "
        "another time",
        subtype="TIME_ABSOLUTE",
        unit="TIME_ABSOLUTE",
        default=20.0,
        min=0.0,
        max=120.0,
        step=100,
        options=set(),
    )
    use_fog: BoolProperty(
        name="Fog",
        description="Fade distant surfaces to the fog colour when the game runs",
        options=set(),
    )
    fog_color: FloatVectorProperty(
        name="Colour",
        description="Colour of the fog, which also replaces the world's background",
        subtype="COLOR",
        default=(0.5, 0.55, 0.6),
        min=0.0,
        max=1.0,
        options=set(),
    )
    fog_start: FloatProperty(
        name="Start",
        description="Distance at which fog begins. It hides three quarters at twice this distance",
        subtype="DISTANCE",
        default=10.0,
        min=0.01,
        options=set(),
    )
    music: PointerProperty(
        name="Music",
        description="Sound that loops from the start. It carries on from a level that has the same",
        type=bpy.types.Sound,
    )
    music_volume: volume_property("How loud the scene's music is", "Music Volume")
    text: PointerProperty(type=TextSettings)
    walls: PointerProperty(type=WallSettings)
    portals: PointerProperty(type=ScenePortalSettings)
    rules: list_of(Rule)
    active_rule: active_index("rule")


@overridable
class ObjectSettings(PropertyGroup):
    tags: StringProperty(
        name="Tags",
        description="Words, separated by commas, by which rules and game code find this object",
    )
    constraints: CollectionProperty(type=ConstraintSettings)
    active_constraint: IntProperty(
        name="Active Constraint", description="The constraint shown below the list", options=set()
    )
    portal: PointerProperty(type=PortalSettings)
    physics: PointerProperty(type=PhysicsSettings)
    player: PointerProperty(type=PlayerSettings)
    sound: PointerProperty(type=SoundSettings)
    rules: list_of(Rule)
    active_rule: active_index("rule")


CLASSES = (SceneSettings, ObjectSettings)

_GROUPS = (
    (bpy.types.Scene, SceneSettings),
    (bpy.types.Object, ObjectSettings),
    (bpy.types.Material, MaterialSettings),
)


def register() -> None:
    for owner, group in _GROUPS:
        owner.liminal64 = PointerProperty(type=group, override={"LIBRARY_OVERRIDABLE"})


def unregister() -> None:
    for owner, _ in _GROUPS:
        del owner.liminal64
