"""How an object collides, and the player that it may be."""

from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty
from bpy.types import Action, Object, PropertyGroup, Scene, ViewLayer
from mathutils import Vector

from .library import overridable
from .visibility import exported_objects


def is_dynamic(obj: Object) -> bool:
    """Say whether Blender's simulation moves `obj`."""
    body = obj.rigid_body
    return bool(body and body.type == "ACTIVE" and body.enabled and not body.kinematic)


def gravity_of(scene: Scene) -> Vector:
    """Return the gravity that the scene's bodies feel."""
    weight = float(scene.use_gravity)
    if world := scene.rigidbody_world:
        weight *= world.effector_weights.gravity * world.effector_weights.all
    return scene.gravity * weight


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
                "Not solid. What enters and leaves its bounding box starts rules",
                3,
            ),
        ),
        options=set(),
    )


@overridable
class PlayerSettings(PropertyGroup):
    enabled: BoolProperty(
        name="Player",
        description="Play the game as this object. Its origin is at its feet, "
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
    step_share: FloatProperty(
        name="Step Share",
        description="The step height, as a part of the player's height",
        default=0.2,
        min=0.01,
        max=0.5,
        options={"HIDDEN"},
    )
    step_height: FloatProperty(
        name="Step Height",
        description="The highest stair that the player walks up, at most half its own height",
        subtype="DISTANCE",
        min=0.0,
        get=lambda player: player.step_share * player.height,
        set=lambda player, value: setattr(player, "step_share", value / player.height),
        options=set(),
    )
    turn_speed: FloatProperty(
        name="Turn Speed",
        description="How far the player turns in a second, with the stick pushed all the way",
        subtype="ANGLE",
        default=2.5,
        min=0.1,
        max=20.0,
        step=500,
        options=set(),
    )
    view: EnumProperty(
        name="View",
        description="Where the game is seen from",
        items=(
            ("FIRST", "First Person", "Through the player's eyes", 0),
            ("THIRD", "Third Person", "From a camera that orbits the player", 1),
        ),
        options=set(),
    )
    camera_distance: FloatProperty(
        name="Distance",
        description="How far behind the player's head the camera stays, where no wall is nearer",
        subtype="DISTANCE",
        default=4.0,
        min=0.01,
        max=10000.0,
        soft_max=20.0,
        options=set(),
    )
    stand_clip: PointerProperty(
        name="Stand", description="Action that loops while the player stands", type=Action
    )
    walk_clip: PointerProperty(
        name="Walk",
        description="Action that loops while the player walks, at a rate that follows its speed",
        type=Action,
    )
    jump_clip: PointerProperty(
        name="Jump", description="Action that plays once when the player is in the air", type=Action
    )
    carry_clip: PointerProperty(
        name="Carry", description="Action that replaces Walk while the player carries", type=Action
    )
    use_invert_look: BoolProperty(
        name="Invert Look",
        description="Look down when the controls say up, as in an aeroplane",
        options=set(),
    )
    use_crosshair: BoolProperty(
        name="Crosshair",
        description="Mark the middle of the screen while the picture is through the player's eyes",
        options=set(),
    )


CLASSES = (PhysicsSettings, PlayerSettings)
