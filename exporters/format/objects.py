"""The scene's settings, its objects, what they carry and how they move."""

from dataclasses import replace

from .constants import MAX_CONSTRAINTS, MAX_LIGHTS, MAX_OBJECTS, MAX_PORTALS
from .schema import (
    COLOR,
    FLOAT,
    S32,
    STRING,
    TRANSFORM,
    U8,
    U32,
    VEC3,
    Choice,
    Field,
    Flags,
    Section,
    Struct,
    index,
    named,
    optional_index,
    range_in,
)


class SceneFlag(Flags, prefix="LM_SCENE_"):
    LOOPS = 1, "the clock wraps round the frame range"
    CLEARS = 2, "each frame starts by painting the background"


_SCENE = (
    Field("title", STRING),
    Field("flags", named(SceneFlag)),
    Field("camera", index("OBJS"), "an object that has a camera"),
    Field("background", COLOR, "also the fog's colour"),
    Field("ambient", COLOR),
    Field("spare_objects", U32),
    Field("spare_constraints", U32),
    Field("portal_depth", U32),
    Field("portal_views", U32),
    Field("portal_color", COLOR, "of a portal that no view is left for"),
    Field("frames_per_second", FLOAT),
    Field("frame_count", FLOAT),
    Field("fog_start", FLOAT, "0 for no fog"),
    Field("history", FLOAT, "seconds that time portals can look back"),
)
SETTINGS = Section(
    "SCEN",
    "its settings",
    Struct("lm_scene_record", "The scene's settings.", _SCENE),
    least=1,
    most=1,
)

PLACEMENT = Struct(
    "lm_placement",
    "Shears first (x += y * shear.x + z * shear.y, y += z * shear.z), then applies the transform.",
    (Field("transform", TRANSFORM), Field("shear", VEC3)),
)


class ObjectFlag(Flags, prefix="LM_OBJECT_"):
    HIDDEN = 1
    INSTANCE = 2, "it has a parent, and is hidden with it"


_OBJECT = (
    Field("name", STRING),
    Field("flags", named(ObjectFlag)),
    Field("parent", optional_index("OBJS")),
    Field("mesh", optional_index("MESH")),
    Field("light", optional_index("LITE")),
    Field("camera", optional_index("CAMS")),
    Field("tags", range_in("TAGS")),
    Field("properties", range_in("PROP")),
    Field("constraints", range_in("CONS")),
    Field("tracks", range_in("TRAK")),
    Field("placement", PLACEMENT, "in the parent's space"),
)
OBJECTS = Section(
    "OBJS",
    "an object",
    Struct("lm_object_record", "An object. Parents and constraints form no cycle.", _OBJECT),
    most=MAX_OBJECTS,
)

TAGS = Section("TAGS", "a tag", STRING, "One of an object's tags.")


class PropertyType(Choice, prefix="LM_PROPERTY_"):
    INT = 0
    FLOAT = 1, "in the vector's x"
    VEC3 = 2
    TEXT = 3, "a string, held in the integer"


_PROPERTY = (
    Field("name", STRING),
    Field("type", named(PropertyType)),
    Field("integer", S32),
    Field("vector", VEC3),
)
PROPERTIES = Section(
    "PROP", "a custom property", Struct("lm_property_record", "A custom property.", _PROPERTY)
)


class ConstraintType(Choice, public=True):
    COPY_OBJECT = 0, "skipped without a target"
    RELATIVE_OFFSET = 1, "skipped without a target"
    COPY_CAMERA = 2
    LOOK_AT = 3, "skipped without a target, unless it faces the camera"


class Channel(Flags, public=True):
    POSITION = 1
    SCALE = 2
    ROTATION = 4


class Axis(Choice, prefix="LM_AXIS_"):
    X = 0
    Y = 1
    Z = 2
    NEGATIVE_X = 3
    NEGATIVE_Y = 4
    NEGATIVE_Z = 5


class LookFlag(Flags, prefix="LM_LOOK_"):
    UPRIGHT = 1, "it turns only about its up axis"
    FACES_CAMERA = 2, "it has no target, and turns to the camera of each view"


_CONSTRAINT = (
    Field("type", named(ConstraintType)),
    Field("channels", named(Channel)),
    Field("target", optional_index("OBJS")),
    Field("offset", TRANSFORM),
    Field("track_axis", named(Axis), "the owner's front, for a Look At"),
    Field("up_axis", named(Axis), "for a Look At: X, Y or Z, and not along its front"),
    Field("look", named(LookFlag)),
)
CONSTRAINTS = Section(
    "CONS",
    "a constraint",
    Struct("lm_constraint_record", "One entry of an object's constraint stack.", _CONSTRAINT),
    most=MAX_CONSTRAINTS,
)

FRUSTUM = Struct(
    "lm_frustum",
    "The picture's edges at unit distance, or at any distance if the camera is orthographic.",
    tuple(
        Field(name, FLOAT) for name in ("left", "right", "bottom", "top", "clip_start", "clip_end")
    ),
)
_CAMERA = (Field("orthographic", U32, "0 or 1"), Field("frustum", FRUSTUM))
CAMERAS = Section("CAMS", "a camera", Struct("lm_camera_record", "A camera's lens.", _CAMERA))

_LIGHT = (
    Field("color", COLOR),
    Field("radius", FLOAT, "within which a point light is at full strength; 0 for a sun"),
)
LIGHTS = Section(
    "LITE",
    "a light",
    Struct(
        "lm_light_record",
        "A sun, which shines along its object's -Z, or a point light, whose strength at distance d "
        "is min(1, (radius / d)^2).",
        _LIGHT,
    ),
    most=MAX_LIGHTS,
)


class TrackChannel(Choice, prefix="LM_TRACK_"):
    POSITION = 0, "3 values"
    ROTATION = 1, "4 values"
    SCALE = 2, "3 values"
    SHEAR = 3, "3 values"
    VISIBLE = 4, "1 value, with no bends"
    FRAME = 5, "the 6 values of a camera's frustum"
    DYNAMIC = 6, "1 value, with no bends: 1 while a body is simulated, 0 while it follows its keys"
    PRIMITIVE = 7, "4 values, from 0 to 255"
    ENVIRONMENT = 8, "likewise"
    MAPPING = 9, "6 values: a 2x3 matrix by rows, on stored coordinates in texels"
    VARIANT = 10, "1 value, with no bends, counted from the first variant"
    LIGHT = 11, "4 values: a colour from 0 to 255, and a radius"


_TRACK = (
    Field("channel", named(TrackChannel)),
    Field("first_float", index("KEYS")),
    Field("key_count", U32),
)
TRACKS = Section(
    "TRAK",
    "an animation track",
    Struct("lm_track_record", "The keys that replace one part of an object's state.", _TRACK),
)
KEYS = Section("KEYS", "a keyframe", FLOAT, "One number of a track's key.")

_CUT = (
    Field("camera", index("OBJS"), "an object that has a camera"),
    Field("frame", FLOAT, "from which it is used"),
)
CUTS = Section(
    "CUTS",
    "a camera cut",
    Struct("lm_cut_record", "A change of camera. Cuts are in order of time.", _CUT),
)


class PortalFlag(Flags, prefix="LM_PORTAL_"):
    ELLIPSE = 1
    CARRIES_GRAVITY = 2
    EXIT_ONLY = 4


_PORTAL = (
    Field("object", index("OBJS")),
    Field("partner", optional_index("PORT"), "which names this portal in turn"),
    Field("flags", named(PortalFlag)),
    Field("width", FLOAT),
    Field("height", FLOAT),
    Field("time_offset", FLOAT, "seconds"),
)
PORTALS = Section(
    "PORT", "a portal", Struct("lm_portal_record", "One end of a pair.", _PORTAL), most=MAX_PORTALS
)

TEXT = Section(
    "TEXT", "its text", replace(U8, c="char"), "Strings in UTF-8, each ended by a zero.", least=1
)

SECTIONS = (
    SETTINGS,
    OBJECTS,
    TAGS,
    PROPERTIES,
    CONSTRAINTS,
    CAMERAS,
    LIGHTS,
    TRACKS,
    KEYS,
    CUTS,
    PORTALS,
)
