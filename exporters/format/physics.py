"""Colliders, bodies, the player, the frustum walls and the trees of scenery."""

from .constants import MAX_BODIES
from .schema import (
    FLOAT,
    QUAT,
    S16,
    STRING,
    U16,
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

_PHYSICS = (Field("spare_bodies", U32), Field("gravity", VEC3))
PHYSICS = Section(
    "PHYS",
    "its physics",
    Struct("lm_physics_record", "The settings of physics.", _PHYSICS),
    least=1,
    most=1,
)


class CollisionMode(Choice, prefix="LM_COLLIDE_"):
    NEVER = 0
    WHEN_SHOWN = 1
    ALWAYS = 2
    TRIGGER = 3


_COLLIDER = (
    Field("mode", named(CollisionMode)),
    Field("tree", optional_index("TREE")),
    Field("body", optional_index("BODY")),
    Field("friction", FLOAT),
    Field("restitution", FLOAT),
)
COLLIDERS = Section(
    "COLL",
    "a collider",
    Struct(
        "lm_collider_record",
        "One for each object. It has a tree, a body or neither, and the player's has neither. "
        "An object with a DYNAMIC track has a body, and may have a tree for when it is scenery.",
        _COLLIDER,
    ),
)


class Shape(Choice):
    SPHERE = 0, "its radius is the largest of the three halves, once scaled"
    BOX = 1
    CAPSULE = 2, "the player's, which no record has"


class BodyFlag(Flags, prefix="LM_BODY_"):
    STARTS_ASLEEP = 1
    WOKEN_BY_WALLS = 2, "a moving wall wakes it"


_BODY = (
    Field("shape", named(Shape)),
    Field("flags", named(BodyFlag)),
    Field("mass", FLOAT),
    Field("velocity_kept", FLOAT, "the share that is left after one step's damping"),
    Field("spin_kept", FLOAT, "likewise"),
    Field("center", VEC3, "in the object's own space"),
    Field("half", VEC3, "half its size, in that space"),
)
BODIES = Section(
    "BODY",
    "a rigid body",
    Struct(
        "lm_body_record",
        "A dynamic rigid body. Bodies are in the order of their objects, and none is shared.",
        _BODY,
    ),
    most=MAX_BODIES,
)


class PlayerFlag(Flags, prefix="LM_PLAYER_"):
    INVERTS_LOOK = 1
    CROSSHAIR = 2


_PLAYER = (
    Field("object", index("OBJS")),
    Field("height", FLOAT),
    Field("radius", FLOAT),
    Field("speed", FLOAT),
    Field("jump", FLOAT),
    Field("pitch", FLOAT, "radians above level at which it looks at the start"),
    Field("turn_speed", FLOAT, "radians a second; 0 for 2.5"),
    Field("step_share", FLOAT, "the highest stair that it climbs, over its height; 0 for 0.2"),
    Field("flags", named(PlayerFlag)),
    Field("camera_distance", FLOAT, "behind its head; 0 for first person"),
    Field("feet", FLOAT, "how far below its object's origin they are"),
    Field("turn", QUAT, "its object's rotation from its capsule's; all 0 for none"),
    Field("gaits", range_in("GAIT")),
)
_CHARACTER = Struct("lm_player_record", "The player, or a character that walks.", _PLAYER)
PLAYERS = Section("PLYR", "its player", _CHARACTER, most=1)
WALKERS = Section("WALK", "a character", _CHARACTER, most=MAX_BODIES)


class Gait(Choice, prefix="LM_GAIT_"):
    STAND = 0
    WALK = 1
    JUMP = 2
    CARRY = 3


_GAIT = (Field("gait", named(Gait)), Field("clip", index("CLIP"), "on it, or on a descendant"))
GAITS = Section(
    "GAIT", WALKERS.subject, Struct("lm_gait_record", "A clip that a character moves with.", _GAIT)
)


class Wall(Choice, prefix="LM_WALL_", public=True):
    LEFT = 0
    RIGHT = 1
    TOP = 2
    BOTTOM = 3
    NEAR = 4
    FAR = 5


_WALLS = (
    Field("enabled", U32, "1 if they are up at the start"),
    Field("names", STRING, length=len(Wall)),
    Field("near_distance", FLOAT, "negative for the camera's own clip distance"),
    Field("far_distance", FLOAT, "likewise"),
    Field("friction", FLOAT),
    Field("restitution", FLOAT),
    Field("epsilon", FLOAT),
    Field("open_faces", U32, "bit n is set if wall n is off, and so touches and wakes nothing"),
    Field("margin", FLOAT, "by which the four sides are moved outward"),
)
WALLS = Section(
    "WALL", "its walls", Struct("lm_walls_record", "The frustum walls.", _WALLS), least=1, most=1
)
_WALL_TAG = (Field("wall", named(Wall)), Field("text", STRING))
WALL_TAGS = Section(
    "WTAG", "its walls", Struct("lm_wall_tag_record", "One of a wall's tags.", _WALL_TAG)
)

_TREE = (
    Field("first_node", index("NODE")),
    Field("depth", U32),
    Field("faces", range_in("FACE"), "they follow those of the tree before"),
    Field("points", range_in("PNTS")),
    Field("origin", VEC3),
    Field("step", VEC3, "above zero"),
)
TREES = Section(
    "TREE",
    "a collision mesh",
    Struct(
        "lm_tree_record",
        "A complete binary tree of boxes. Node i has the children 2i + 1 and 2i + 2, and the "
        "leaves share the faces out evenly, in order. A stored point q lies at origin + q * step "
        "in its object's space.",
        _TREE,
    ),
)
_NODE = (Field("low", S16, length=3), Field("high", S16, length=3))
NODES = Section("NODE", TREES.subject, Struct("lm_node_record", "A box of a tree.", _NODE))
_FACE = (Field("points", U16, "counted from the tree's first", 3),)
FACES = Section("FACE", TREES.subject, Struct("lm_face_record", "A triangle of a tree.", _FACE))
_POINT = (Field("at", S16, length=3),)
POINTS = Section("PNTS", TREES.subject, Struct("lm_point_record", "A point of a tree.", _POINT))

SECTIONS = (
    PHYSICS,
    COLLIDERS,
    BODIES,
    PLAYERS,
    WALKERS,
    GAITS,
    WALLS,
    WALL_TAGS,
    TREES,
    NODES,
    FACES,
    POINTS,
)
