"""Clips: Blender's actions, as rules and game code play them on demand."""

from .objects import PLACEMENT
from .schema import FLOAT, STRING, Field, Flags, Section, Struct, index, named, range_in


class ClipFlag(Flags, prefix="LM_CLIP_"):
    TWO_WAY = 1, "a rule plays it backward, so at its end it stays there instead of starting again"


_CLIP = (
    Field("name", STRING, "the action's"),
    Field("object", index("OBJS"), "on which it is played"),
    Field("flags", named(ClipFlag)),
    Field("parts", range_in("PART")),
    Field("length", FLOAT, "in frames"),
    Field("rigs", range_in("CRIG")),
)
CLIPS = Section("CLIP", "a clip", Struct("lm_clip_record", "One action on one object.", _CLIP))

_PART = (
    Field("object", index("OBJS"), "the clip's, or one of its descendants"),
    Field("tracks", range_in("TRAK"), "with frames counted from the clip's first"),
    Field("placement", PLACEMENT, "for the channels that have no track"),
)
PARTS = Section(
    "PART", "a clip's part", Struct("lm_clip_part_record", "An object that a clip moves.", _PART)
)

_RIG = (
    Field("rig", index("RIGS"), "of the clip's object, or of one of its descendants"),
    Field("motion", index("MOTN")),
)
RIGS = Section(
    "CRIG", CLIPS.subject, Struct("lm_clip_rig_record", "A rig that a clip poses.", _RIG)
)

SECTIONS = (CLIPS, PARTS, RIGS)
