"""How an object collides, and the player that it may be."""

from bpy.props import BoolProperty, EnumProperty, FloatProperty
from bpy.types import Object, PropertyGroup, ViewLayer

from .library import overridable
from .visibility import exported_objects


def is_dynamic(obj: Object) -> bool:
    """Say whether Blender's simulation moves `obj`."""
    body = obj.rigid_body
    return bool(body and body.type == "ACTIVE" and body.enabled and not body.kinematic)


def can_play(obj: Object) -> bool:
    """Say whether `obj` makes a sensible player. A camera or a light has no feet."""
    return obj.type not in {"CAMERA", "LIGHT"}


def player_of(view_layer: ViewLayer) -> Object | None:
    """Return the object that the game is played as. Of several, that is the first by name."""
    players = (obj for obj in exported_objects(view_layer) if obj.liminal64.player.enabled)
    return min(players, key=lambda obj: obj.name_full, default=None)


@overridable
class PhysicsSettings(PropertyGroup):
    collision: EnumProperty(
        name="Collision",
        description="How this object meets bodies, the player and rays",
        items=(
            ("AUTO", "Solid When Shown", "Solid, except while it is hidden", 0),
            ("ALWAYS", "Always Solid", "Solid even while it is hidden, as an unseen barrier is", 1),
            ("NONE", "None", "Everything passes through it", 2),
            (
                "TRIGGER",
                "Trigger",
                "Not solid. Game code is told what enters and leaves its bounding box",
                3,
            ),
        ),
        options=set(),
    )


@overridable
class PlayerSettings(PropertyGroup):
    enabled: BoolProperty(
        name="Player",
        description="Play the game through this object's eyes. Its origin is at its feet, "
        "and it looks along its own +Y",
        options=set(),
    )
    height: FloatProperty(
        name="Height",
        description="Distance from the feet to the top of the head",
        subtype="DISTANCE",
        default=1.8,
        min=0.01,
        max=1000.0,
        soft_max=10.0,
        options=set(),
    )
    radius: FloatProperty(
        name="Radius",
        description="How close the player's middle can come to a wall. "
        "No more than a third of the height counts",
        subtype="DISTANCE",
        default=0.3,
        min=0.001,
        max=1000.0,
        soft_max=3.0,
        options=set(),
    )
    speed: FloatProperty(
        name="Speed",
        description="Walking speed with the stick pushed all the way",
        unit="VELOCITY",
        default=4.0,
        min=0.0,
        max=1000.0,
        soft_max=20.0,
        options=set(),
    )
    jump: FloatProperty(
        name="Jump",
        description="How high a jump lifts the feet. Zero turns jumping off",
        subtype="DISTANCE",
        default=1.0,
        min=0.0,
        max=1000.0,
        soft_max=5.0,
        options=set(),
    )


CLASSES = (PhysicsSettings, PlayerSettings)
