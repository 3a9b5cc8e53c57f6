"""Materials and lights that change with time."""

from .schema import (
    FLOAT,
    U32,
    Choice,
    Field,
    Section,
    Struct,
    index,
    named,
    optional_index,
    range_in,
)


class Subject(Choice, prefix="LM_CHANGE_"):
    MATERIAL = 0
    LIGHT = 1


_CHANGE = (
    Field("subject", named(Subject)),
    Field("number", U32, "in MATL or in LITE"),
    Field("clip", optional_index("CLIP"), "none for the world clock"),
    Field("tracks", range_in("TRAK")),
    Field("variants", range_in("MATL"), "that stand in for a material, as its VARIANT track says"),
)
CHANGES = Section(
    "CHNG",
    "a material's or a light's keys",
    Struct(
        "lm_change_record",
        "How a material or a light changes. The clips' records follow the world clock's.",
        _CHANGE,
    ),
)

_DRIFT = (
    Field("material", index("MATL")),
    Field("tile", U32, "0 or 1"),
    Field("axis", U32, "0 for S and 1 for T"),
    Field("speed", FLOAT, "texels a second"),
    Field("amplitude", FLOAT, "texels"),
    Field("frequency", FLOAT, "radians a second"),
    Field("phase", FLOAT),
)
DRIFTS = Section(
    "DRFT",
    "a scrolling texture",
    Struct(
        "lm_drift_record",
        "Scrolling that never loops. At the world clock's time t, a tile's offset is less by "
        "speed * t + amplitude * (sin(frequency * t + phase) - sin(phase)).",
        _DRIFT,
    ),
)

SECTIONS = (CHANGES, DRIFTS)
