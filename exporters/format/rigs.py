"""Rigs: skeletons, how they move, and the objects that they deform or carry."""

from .objects import PLACEMENT
from .schema import (
    FLOAT,
    S16,
    U8,
    U32,
    VEC3,
    Field,
    Section,
    Struct,
    index,
    optional_index,
    range_in,
)

_RIG = (
    Field("object", index("OBJS")),
    Field("bones", range_in("BONE"), "each after its parent"),
    Field("motion", index("MOTN"), "that it follows on the world clock"),
    Field("step", FLOAT, "the length, in a bone's space, of one unit of its skins' vertices"),
)
RIGS = Section("RIGS", "a rig", Struct("lm_rig_record", "An armature whose bones move.", _RIG))

_BONE = (
    Field("parent", optional_index("BONE"), "counted from its rig's first"),
    Field("bears_socket", U32, "1 if a socket is on it, or on a descendant"),
    Field("position", VEC3, "in its parent's space, in a motion with no keys for that"),
    Field("center", VEC3, "of a sphere round its vertices, in its own space"),
    Field("radius", FLOAT, "in the rig's space, at its largest; 0 if it has no vertices"),
)
BONES = Section("BONE", "a bone", Struct("lm_bone_record", "A bone.", _BONE))

_MOTION = (
    Field("keys", range_in("BKEY")),
    Field("bone_count", U32),
    Field("ticks_per_frame", FLOAT),
)
MOTIONS = Section(
    "MOTN", "a rig's motion", Struct("lm_motion_record", "How all of a rig's bones move.", _MOTION)
)
BONE_KEYS = Section("BKEY", MOTIONS.subject, S16, "One number of a motion.")

_SKIN = (
    Field("object", index("OBJS"), "it has a mesh"),
    Field("rig", index("RIGS")),
    Field("placement", PLACEMENT, "of the rig's space, in the object's"),
)
SKINS = Section("SKIN", "a skin", Struct("lm_skin_record", "A mesh that a rig deforms.", _SKIN))

PAIR_BONES = Section(
    "VBON",
    SKINS.subject,
    U8,
    "The bone of the pair of vertices with the same index. The skins' pairs come first in VERT.",
)

_CONE = (
    Field("apex", VEC3, "in the space of the batch's vertices"),
    Field("axis", VEC3, "its length is 1 over the cosine of half the cone's angle; 0 for no cone"),
)
CONES = Section(
    "CONE",
    SKINS.subject,
    Struct(
        "lm_cone_record",
        "From in here, all the triangles of the batch with the same index are seen from behind.",
        _CONE,
    ),
)

_SOCKET = (
    Field("object", index("OBJS"), "a child of the rig's"),
    Field("rig", index("RIGS")),
    Field("bone", U32, "counted from the rig's first"),
)
SOCKETS = Section(
    "SOCK",
    "a socket",
    Struct("lm_socket_record", "An empty that stands for a bone, for others to follow.", _SOCKET),
)

SECTIONS = (RIGS, BONES, MOTIONS, BONE_KEYS, SKINS, PAIR_BONES, CONES, SOCKETS)
