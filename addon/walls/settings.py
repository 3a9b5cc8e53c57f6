"""The settings of a scene's frustum walls."""

from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty, StringProperty
from bpy.types import Collection, Context, PropertyGroup

from ..frustum import FACES
from ..library import overridable

DEFAULT_PREFIX = "camera-frustum"


def _changed(settings: PropertyGroup, _context: Context) -> None:
    settings.id_data.update_tag()  # or a change made by a script would reach no handler


@overridable
class WallSettings(PropertyGroup):
    enabled: BoolProperty(
        name="Has Walls",
        description="Whether the scene has walls. The Keep in Shot box sets this",
        options={"HIDDEN"},
    )
    collection: PointerProperty(
        type=Collection,
        name="Collection",
        description="The collection that holds the walls",
        options={"HIDDEN"},
    )
    prefix: StringProperty(
        name="Prefix",
        description="Start of each wall's name, as in camera-frustum.left, and one of its tags",
        default=DEFAULT_PREFIX,
        maxlen=48,  # leaves room for the face within Blender's 63 bytes
        update=_changed,
    )
    faces: EnumProperty(
        name="Walls",
        description="The walls that are up. Bodies enter and leave the picture past the others",
        items=[
            (face.upper(), face.title(), f"Put up the {face} wall", 1 << index)
            for index, face in enumerate(FACES)
        ],
        default={face.upper() for face in FACES},
        options={"ENUM_FLAG"},
        update=_changed,
    )
    margin: FloatProperty(
        name="Margin",
        description="How far outside the picture the four side walls stand. Negative is inside it",
        subtype="DISTANCE",
        precision=3,
        min=-1000.0,
        max=1000.0,
        soft_min=-10.0,
        soft_max=10.0,
        options=set(),
        update=_changed,
    )
    use_near: BoolProperty(
        name="Override Near",
        description="Put the near wall at a set distance instead of the camera's Clip Start",
        options=set(),
        update=_changed,
    )
    near: FloatProperty(
        name="Near",
        description="Distance from the camera to the near wall",
        subtype="DISTANCE",
        precision=3,
        default=1.0,
        min=0.0,
        options=set(),
        update=_changed,
    )
    use_far: BoolProperty(
        name="Override Far",
        description="Put the far wall at a set distance instead of the camera's Clip End",
        options=set(),
        update=_changed,
    )
    far: FloatProperty(
        name="Far",
        description="Distance from the camera to the far wall",
        subtype="DISTANCE",
        precision=3,
        default=20.0,
        min=0.0,
        options=set(),
        update=_changed,
    )
    friction: FloatProperty(
        name="Friction",
        description="Resistance of the walls to sliding",
        default=0.8,
        min=0.0,
        soft_max=1.0,
        options=set(),
        update=_changed,
    )
    restitution: FloatProperty(
        name="Bounciness",
        description="Tendency of a body to bounce off the walls",
        default=0.0,
        min=0.0,
        soft_max=1.0,
        options=set(),
        update=_changed,
    )
    tags: StringProperty(
        name="Tags",
        description="Words, separated by commas, that each wall carries beside its prefix and face",
        default="frustum, bounds",
        update=_changed,
    )
    epsilon: FloatProperty(
        name="Epsilon",
        description="Leave a wall alone until its plane has moved further than this. "
        "Zero follows every change",
        default=1e-5,
        min=0.0,
        soft_max=0.1,
        step=0.01,
        precision=6,
        options=set(),
        update=_changed,
    )
    wake: BoolProperty(
        name="Wake Bodies",
        description="Wake sleeping bodies when a wall moves, so that they stay in shot",
        default=True,
        options=set(),
        update=_changed,
    )
    wake_include: StringProperty(
        name="Include",
        description="Wake only bodies with a tag in which this regular expression is found. "
        "Empty wakes all",
        update=_changed,
    )
    wake_exclude: StringProperty(
        name="Exclude",
        description="Never wake a body with a tag in which this regular expression is found",
        update=_changed,
    )
    show_volume: BoolProperty(
        name="Show Volume",
        description="Outline the space that the walls enclose in the viewport",
        default=True,
        options=set(),
    )


CLASSES = (WallSettings,)
