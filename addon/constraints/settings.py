"""One entry of an object's constraint stack."""

from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatVectorProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import Object, PropertyGroup

from ..library import overridable
from . import stack

TYPES = (
    (
        "COPY_OBJECT",
        "Copy Object",
        "Take the target's position, rotation or scale",
        "CON_TRANSLIKE",
        0,
    ),
    (
        "RELATIVE_OFFSET",
        "Relative Offset",
        "Keep a fixed offset that moves, turns and scales with the target",
        "CON_CHILDOF",
        1,
    ),
    (
        "COPY_CAMERA",
        "Copy Camera",
        "Take the position, rotation or scale of the camera that draws each view",
        "CON_CAMERASOLVER",
        2,
    ),
    (
        "LOOK_AT",
        "Look At",
        "Turn toward the target or, with none, toward the camera that draws each view",
        "CON_TRACKTO",
        3,
    ),
)
_AXES = [(axis, axis, f"The object's own {axis} axis", n) for n, axis in enumerate("XYZ")]
_NEGATIVE_AXES = [
    (f"NEGATIVE_{axis}", f"-{axis}", f"The opposite of the object's own {axis} axis", 3 + n)
    for n, axis in enumerate("XYZ")
]


@overridable
class ConstraintSettings(PropertyGroup):
    type: EnumProperty(
        name="Type",
        description="What the object follows, and how",
        items=TYPES,
        options=set(),
        update=lambda entry, _: stack.type_changed(entry),
    )
    target: PointerProperty(
        name="Target",
        description="Object to follow. Empty means the parent, or for Look At the camera",
        type=Object,
        poll=lambda entry, obj: obj != entry.id_data,
        update=lambda entry, _: stack.target_changed(entry),
    )
    bone: StringProperty(
        name="Bone",
        description="Bone to follow, if the target is an armature. Empty means the whole object",
        options=set(),
        update=lambda entry, _: stack.bone_changed(entry),
    )
    use_position: BoolProperty(
        name="Position",
        description="Constrain the object's position",
        default=True,
        options=set(),
        update=lambda entry, _: stack.flag_changed(entry, "position"),
    )
    use_rotation: BoolProperty(
        name="Rotation",
        description="Constrain the object's rotation",
        options=set(),
        update=lambda entry, _: stack.flag_changed(entry, "rotation"),
    )
    use_scale: BoolProperty(
        name="Scale",
        description="Constrain the object's scale",
        options=set(),
        update=lambda entry, _: stack.flag_changed(entry, "scale"),
    )
    mute: BoolProperty(
        name="Mute",
        description="Skip this constraint, in Blender and in the game",
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    offset_position: FloatVectorProperty(
        name="Position",
        description="Where the object stays, in the target's local space",
        subtype="TRANSLATION",
        precision=3,
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    offset_rotation: FloatVectorProperty(
        name="Rotation",
        description="The object's rotation from the target's, as XYZ Euler angles",
        subtype="EULER",
        step=100,
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    offset_scale: FloatVectorProperty(
        name="Scale",
        description="The object's scale as a multiple of the target's",
        subtype="XYZ",
        default=(1.0, 1.0, 1.0),
        precision=3,
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    track_axis: EnumProperty(
        name="Front",
        description="The axis that points at the target. Suzanne's is -Y, and a Plane's is Z",
        items=_AXES + _NEGATIVE_AXES,
        default="NEGATIVE_Y",
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    up_axis: EnumProperty(
        name="Up",
        description="The axis that the object turns about. If that is its front, Z or Y is used",
        items=_AXES,
        default="Z",
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    use_upright: BoolProperty(
        name="Stay Upright",
        description="Turn only about the Up axis, as a tree does, and never tilt",
        options=set(),
        update=lambda entry, _: stack.refresh(entry.id_data),
    )
    target_name: StringProperty(
        description="Last known name of the target, which tells a deleted target from none",
        options={"HIDDEN"},
    )
    parent_name: StringProperty(
        description="Last known name of the parent, which shows when the object gets another",
        options={"HIDDEN"},
    )


CLASSES = (ConstraintSettings,)
