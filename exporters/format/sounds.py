"""Sounds, and what makes them. The samples are in files of their own, which are streamed."""

from .schema import (
    FLOAT,
    STRING,
    U32,
    Choice,
    Field,
    Flags,
    Section,
    Struct,
    index,
    named,
    optional_index,
)

_SOUND = (
    Field("name", STRING, "Blender's. A mono and a stereo record may share one"),
    Field("file", STRING, "within filesystem/"),
    Field("frames", U32, "samples in each channel, at least one"),
    Field("channels", U32, "1, or for music 2"),
)
SOUNDS = Section("SNDS", "a sound", Struct("lm_sound_record", "A sound.", _SOUND))


class DistanceModel(Choice, prefix="LM_DISTANCE_"):
    NONE = 0
    INVERSE = 1
    INVERSE_CLAMPED = 2
    LINEAR = 3
    LINEAR_CLAMPED = 4
    EXPONENT = 5
    EXPONENT_CLAMPED = 6


_AUDIO = (
    Field("volume", FLOAT, "of all that is heard"),
    Field("music", optional_index("SNDS")),
    Field("music_volume", FLOAT),
)
AUDIO = Section(
    "AUDI",
    "its sound settings",
    Struct("lm_audio_record", "The scene's sound settings. A silent scene has none.", _AUDIO),
    most=1,
)


class SpeakerFlag(Flags, prefix="LM_SPEAKER_"):
    AUTOPLAY = 1, "it loops from the start"


_SPEAKER = (
    Field("object", index("OBJS"), "they ascend"),
    Field("sound", optional_index("SNDS"), "a mono one"),
    Field("flags", named(SpeakerFlag)),
    Field("volume", FLOAT),
    Field("pitch", FLOAT),
    Field("volume_min", FLOAT),
    Field("volume_max", FLOAT),
    Field("distance_model", named(DistanceModel)),
    Field("distance_reference", FLOAT),
    Field("distance_max", FLOAT),
    Field("attenuation", FLOAT),
    Field("cone_inner", FLOAT, "radians from its -Z"),
    Field("cone_outer", FLOAT),
    Field("cone_volume", FLOAT, "outside the outer cone"),
)
SPEAKERS = Section(
    "SPKR", "a speaker", Struct("lm_speaker_record", "One of Blender's speakers.", _SPEAKER)
)


_FOLEY = (
    Field("object", index("OBJS"), "they ascend"),
    Field("impact", optional_index("SNDS"), "a mono one, as are the next three"),
    Field("step", optional_index("SNDS")),
    Field("jump", optional_index("SNDS")),
    Field("landing", optional_index("SNDS")),
    Field("volume", FLOAT),
)
FOLEY = Section(
    "FOLY",
    "an object's sounds",
    Struct("lm_foley_record", "The sounds that a body or the player makes by moving.", _FOLEY),
)

SECTIONS = (SOUNDS, AUDIO, SPEAKERS, FOLEY)
