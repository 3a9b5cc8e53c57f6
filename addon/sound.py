"""The sounds that an object makes. A speaker's others are Blender's own settings."""

from typing import Any

from bpy.props import BoolProperty, FloatProperty, PointerProperty
from bpy.types import Object, PropertyGroup, Sound

from .library import overridable


def volume_property(description: str, name: str = "Volume", default: float = 1.0) -> Any:
    return FloatProperty(
        name=name,
        description=description,
        subtype="FACTOR",
        default=default,
        min=0.0,
        max=1.0,
        options=set(),
    )


def foley_fields(obj: Object) -> tuple[str, ...]:
    """Return which of its sounds of movement an object can make."""
    if obj.liminal64.player.enabled:
        return "step", "jump", "landing"
    return ("impact",) if obj.rigid_body and obj.rigid_body.type == "ACTIVE" else ()


def speakers_within(obj: Object) -> list[Object]:
    """Return the speakers that have a sound, among an object, its children and what they copy."""
    family = [obj, *obj.children_recursive]
    copied = (each.instance_collection for each in family if each.instance_type == "COLLECTION")
    family += [member for each in list(filter(None, copied)) for member in each.all_objects]
    return [each for each in family if each.type == "SPEAKER" and each.data.sound]


@overridable
class SoundSettings(PropertyGroup):
    autoplay: BoolProperty(
        name="Autoplay",
        description="Loop the speaker's sound from the start. Otherwise it waits for a rule",
        default=True,
        options=set(),
    )
    impact: PointerProperty(
        name="Impact",
        description="Sound of this body hitting something. The faster it hits, the louder",
        type=Sound,
    )
    step: PointerProperty(name="Step", description="Sound of one footstep", type=Sound)
    jump: PointerProperty(name="Jump", description="Sound of a jump", type=Sound)
    landing: PointerProperty(
        name="Landing", description="Sound of landing. The longer the fall, the louder", type=Sound
    )
    volume: volume_property("How loud this object's impacts, steps, jumps and landings are")


CLASSES = (SoundSettings,)
