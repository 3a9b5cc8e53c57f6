/* The records of scene.l64, which docs/format.md specifies. Written by tools/generate_format.py
 * from exporters/format. Make any change there. */
/* clang-format off */
#ifndef LM_RECORDS_H
#define LM_RECORDS_H

#include <assert.h>
#include <stddef.h>

#include "../../liminal.h"

#define LM_FORMAT_VERSION 2 /* what the exporter writes, and the newest that the runtime reads */
#define LM_MAX_OBJECTS 8192 /* instances and spare objects count */
#define LM_MAX_CONSTRAINTS 8192 /* spare constraints count */
#define LM_MAX_MATERIALS 1024
#define LM_MAX_LIGHTS 32
#define LM_MAX_PORTALS 128
#define LM_MAX_PORTAL_DEPTH 4
#define LM_MAX_PORTAL_VIEWS 15
#define LM_MAX_HISTORY 120 /* seconds */
#define LM_MAX_BODIES 256 /* spare bodies count */
#define LM_MAX_BONES 128 /* of one rig, that hold a vertex or a socket */
#define LM_MAX_TREE_DEPTH 16
#define LM_MAX_TREE_POINTS 65536 /* a face names its points in 16 bits */
#define LM_MAX_LEVELS 256
#define LM_MAX_CELLS 8191 /* leaves and the cells that they are in */
#define LM_MAX_CELL_DEPTH 48
#define LM_PARTS_IN_GROUP 8 /* of a cell's contents, that one box is round */
#define LM_MAX_VARIABLES 1024
#define LM_MAX_SAVED_VARIABLES 135 /* as many as fit in half of the save chip */
#define LM_MAX_RULES 4096 /* those of instances count */
#define LM_MAX_ACTIONS 16384 /* in all rules, which may have as many conditions */
#define LM_MAX_TEXT 768 /* bytes in one text on the screen, with the zero that ends it */
#define LM_MAX_PICTURE_TILES 80
#define LM_SCREEN_WIDTH 320
#define LM_SCREEN_HEIGHT 240
#define LM_SAFE_MARGIN 16 /* pixels at each edge that a television may hide */
#define LM_TEXT_PADDING 4 /* pixels between a text and the edge of its panel */
#define LM_CACHE_VERTICES 70 /* in Tiny3D's cache, which a batch's vertices and indices share */
#define LM_CACHE_VERTEX_SIZE 36 /* bytes that a vertex takes there */
#define LM_STRIP_RESTART 128 /* added to the first index of each strip after a batch's first */
#define LM_SPHERE_MAP_SPAN 64 /* a sphere map's coordinates run from zero to this */
#define LM_GRID 32767 /* a collision tree's coordinates reach this far each way */
#define LM_SOUND_RATE 22050 /* frames a second, in every sound and in the mix */
#define LM_MAX_VOICES 16 /* sounds that are heard at once, beside the music */
#define LM_MAX_PITCH 4
#define LM_SOUND_OVERRUN 1480 /* frames of its own beginning that follow the end of a sound */
#define LM_ADPCM_SAMPLES 56 /* in one block of a sound */
#define LM_ADPCM_BYTES 32

enum lm_scene_flag {
    LM_SCENE_LOOPS = 1, /* the clock wraps round the frame range */
    LM_SCENE_CLEARS = 2, /* each frame starts by painting the background */
};

/* The scene's settings. */
typedef struct {
    uint32_t title; /* string */
    uint32_t flags; /* lm_scene_flag */
    uint32_t camera; /* index in OBJS; an object that has a camera */
    uint32_t background; /* also the fog's colour */
    uint32_t ambient;
    uint32_t spare_objects;
    uint32_t spare_constraints;
    uint32_t portal_depth;
    uint32_t portal_views;
    uint32_t portal_color; /* of a portal that no view is left for */
    float frames_per_second;
    float frame_count;
    float fog_start; /* 0 for no fog */
    float history; /* seconds that time portals can look back */
} lm_scene_record;
static_assert(sizeof(lm_scene_record) == 56, "stored layout");

enum lm_object_flag {
    LM_OBJECT_HIDDEN = 1,
    LM_OBJECT_INSTANCE = 2, /* it has a parent, and is hidden with it */
};

/* A run of records. */
typedef struct {
    uint32_t first;
    uint32_t count;
} lm_range;
static_assert(sizeof(lm_range) == 8, "stored layout");

static_assert(offsetof(lm_vec3, x) == 0, "stored layout");
static_assert(offsetof(lm_vec3, y) == 4, "stored layout");
static_assert(offsetof(lm_vec3, z) == 8, "stored layout");
static_assert(sizeof(lm_vec3) == 12, "stored layout");

static_assert(offsetof(lm_quat, w) == 0, "stored layout");
static_assert(offsetof(lm_quat, x) == 4, "stored layout");
static_assert(offsetof(lm_quat, y) == 8, "stored layout");
static_assert(offsetof(lm_quat, z) == 12, "stored layout");
static_assert(sizeof(lm_quat) == 16, "stored layout");

static_assert(offsetof(lm_transform, position) == 0, "stored layout");
static_assert(offsetof(lm_transform, rotation) == 12, "stored layout");
static_assert(offsetof(lm_transform, scale) == 28, "stored layout");
static_assert(sizeof(lm_transform) == 40, "stored layout");

/* Shears first (x += y * shear.x + z * shear.y, y += z * shear.z), then applies the transform. */
typedef struct {
    lm_transform transform;
    lm_vec3 shear;
} lm_placement;
static_assert(sizeof(lm_placement) == 52, "stored layout");

/* An object. Parents and constraints form no cycle. */
typedef struct {
    uint32_t name; /* string */
    uint32_t flags; /* lm_object_flag */
    uint32_t parent; /* index in OBJS, or none */
    uint32_t mesh; /* index in MESH, or none */
    uint32_t light; /* index in LITE, or none */
    uint32_t camera; /* index in CAMS, or none */
    lm_range tags; /* range in TAGS */
    lm_range properties; /* range in PROP */
    lm_range constraints; /* range in CONS */
    lm_range tracks; /* range in TRAK */
    lm_placement placement; /* in the parent's space */
} lm_object_record;
static_assert(sizeof(lm_object_record) == 108, "stored layout");

enum lm_property_type {
    LM_PROPERTY_INT = 0,
    LM_PROPERTY_FLOAT = 1, /* in the vector's x */
    LM_PROPERTY_VEC3 = 2,
    LM_PROPERTY_TEXT = 3, /* a string, held in the integer */
};
#define LM_PROPERTY_TYPES 4

/* A custom property. */
typedef struct {
    uint32_t name; /* string */
    uint32_t type; /* lm_property_type */
    int32_t integer;
    lm_vec3 vector;
} lm_property_record;
static_assert(sizeof(lm_property_record) == 24, "stored layout");

static_assert(LM_COPY_OBJECT == 0, "stored value");
static_assert(LM_RELATIVE_OFFSET == 1, "stored value");
static_assert(LM_COPY_CAMERA == 2, "stored value");
static_assert(LM_LOOK_AT == 3, "stored value");

static_assert(LM_POSITION == 1, "stored value");
static_assert(LM_SCALE == 2, "stored value");
static_assert(LM_ROTATION == 4, "stored value");

enum lm_axis {
    LM_AXIS_X = 0,
    LM_AXIS_Y = 1,
    LM_AXIS_Z = 2,
    LM_AXIS_NEGATIVE_X = 3,
    LM_AXIS_NEGATIVE_Y = 4,
    LM_AXIS_NEGATIVE_Z = 5,
};
#define LM_AXES 6

enum lm_look_flag {
    LM_LOOK_UPRIGHT = 1, /* it turns only about its up axis */
    LM_LOOK_FACES_CAMERA = 2, /* it has no target, and turns to the camera of each view */
};

/* One entry of an object's constraint stack. */
typedef struct {
    uint32_t type; /* lm_constraint_type */
    uint32_t channels; /* lm_channel */
    uint32_t target; /* index in OBJS, or none */
    lm_transform offset;
    uint32_t track_axis; /* lm_axis; the owner's front, for a Look At */
    uint32_t up_axis; /* lm_axis; for a Look At: X, Y or Z, and not along its front */
    uint32_t look; /* lm_look_flag */
} lm_constraint_record;
static_assert(sizeof(lm_constraint_record) == 64, "stored layout");

/* The picture's edges at unit distance, or at any distance if the camera is orthographic. */
typedef struct {
    float left;
    float right;
    float bottom;
    float top;
    float clip_start;
    float clip_end;
} lm_frustum;
static_assert(sizeof(lm_frustum) == 24, "stored layout");

/* A camera's lens. */
typedef struct {
    uint32_t orthographic; /* 0 or 1 */
    lm_frustum frustum;
} lm_camera_record;
static_assert(sizeof(lm_camera_record) == 28, "stored layout");

/* A sun, which shines along its object's -Z, or a point light, whose strength at distance d is
 * min(1, (radius / d)^2). */
typedef struct {
    uint32_t color;
    float radius; /* within which a point light is at full strength; 0 for a sun */
} lm_light_record;
static_assert(sizeof(lm_light_record) == 8, "stored layout");

enum lm_track_channel {
    LM_TRACK_POSITION = 0, /* 3 values */
    LM_TRACK_ROTATION = 1, /* 4 values */
    LM_TRACK_SCALE = 2, /* 3 values */
    LM_TRACK_SHEAR = 3, /* 3 values */
    LM_TRACK_VISIBLE = 4, /* 1 value, with no bends */
    LM_TRACK_FRAME = 5, /* the 6 values of a camera's frustum */
    LM_TRACK_DYNAMIC = 6, /* 1 value, with no bends: 1 while a body is simulated, 0 while it follows its keys */
    LM_TRACK_PRIMITIVE = 7, /* 4 values, from 0 to 255 */
    LM_TRACK_ENVIRONMENT = 8, /* likewise */
    LM_TRACK_MAPPING = 9, /* 6 values: a 2x3 matrix by rows, on stored coordinates in texels */
    LM_TRACK_VARIANT = 10, /* 1 value, with no bends, counted from the first variant */
    LM_TRACK_LIGHT = 11, /* 4 values: a colour from 0 to 255, and a radius */
};
#define LM_TRACK_CHANNELS 12

/* The keys that replace one part of an object's state. */
typedef struct {
    uint32_t channel; /* lm_track_channel */
    uint32_t first_float; /* index in KEYS */
    uint32_t key_count;
} lm_track_record;
static_assert(sizeof(lm_track_record) == 12, "stored layout");

/* A change of camera. Cuts are in order of time. */
typedef struct {
    uint32_t camera; /* index in OBJS; an object that has a camera */
    float frame; /* from which it is used */
} lm_cut_record;
static_assert(sizeof(lm_cut_record) == 8, "stored layout");

enum lm_portal_flag {
    LM_PORTAL_ELLIPSE = 1,
    LM_PORTAL_CARRIES_GRAVITY = 2,
    LM_PORTAL_EXIT_ONLY = 4,
};

/* One end of a pair. */
typedef struct {
    uint32_t object; /* index in OBJS */
    uint32_t partner; /* index in PORT, or none; which names this portal in turn */
    uint32_t flags; /* lm_portal_flag */
    float width;
    float height;
    float time_offset; /* seconds */
} lm_portal_record;
static_assert(sizeof(lm_portal_record) == 24, "stored layout");

/* A mesh. A stored position q lies at origin + q * step in its object's space. */
typedef struct {
    lm_range batches; /* range in BTCH */
    lm_vec3 origin;
    lm_vec3 step;
    float radius; /* round q = 0, in the units of q */
} lm_mesh_record;
static_assert(sizeof(lm_mesh_record) == 36, "stored layout");

/* Triangle strips of one material, over one load of the vertex cache. */
typedef struct {
    uint32_t material; /* index in MATL */
    lm_range pairs; /* range in VERT */
    lm_range indices; /* range in INDX */
    lm_vec3 center; /* of a box round the stored positions */
    lm_vec3 half; /* half of that box's size */
} lm_batch_record;
static_assert(sizeof(lm_batch_record) == 44, "stored layout");

/* Two vertices, a and b, in Tiny3D's layout. It stays big-endian on every machine. */
typedef struct {
    _Alignas(8) uint8_t bytes[32];
} lm_vertex_pair;
static_assert(sizeof(lm_vertex_pair) == 32, "stored layout");

enum lm_material_flag {
    LM_MATERIAL_LIT = 1, /* the shade is light times vertex colour, not vertex colour alone */
    LM_MATERIAL_CULL_BACK = 2,
    LM_MATERIAL_CULL_FRONT = 4,
    LM_MATERIAL_TWO_CYCLES = 8, /* without it, the second formulas are ignored */
    LM_MATERIAL_NEAREST = 16, /* textures are not filtered */
    LM_MATERIAL_CLIP = 32, /* a pixel whose first cycle's alpha is below the threshold is dropped */
    LM_MATERIAL_BLEND = 64, /* drawn last, from far to near, without writing depth */
    LM_MATERIAL_FOG = 128, /* the shade's alpha is the share of the colour that fog leaves visible */
    LM_MATERIAL_DECAL = 256, /* passes the depth test on the surface that it lies on */
    LM_MATERIAL_SPHERE_MAP = 512, /* coordinates come from the normal as the camera sees it */
    LM_MATERIAL_LAYER_1 = 1024, /* it lies just off another face, so its depth is brought a little nearer */
    LM_MATERIAL_LAYER_2 = 2048, /* the same by twice as much. The two add up */
    LM_MATERIAL_CHANGES = 4096, /* CHNG or DRFT has records for it, or for what it is a variant of */
    LM_MATERIAL_WARPED = 8192, /* its MAPPING moves the vertices' coordinates, since a tile can only slide */
};

/* How a texture lies on a surface, along S, which runs right, and T, which runs down. A vertex's
 * coordinate c falls on texel c / 2^shift - offset. Texel n has its centre at n, or with NEAREST
 * its corner. */
typedef struct {
    uint32_t texture; /* index in TEXR, or none */
    uint32_t mirror[2]; /* not zero if every second repeat is flipped */
    uint32_t clamp[2]; /* texels shown before the last one stretches; 0 repeats without end */
    int32_t shift[2]; /* -5 to 10 */
    float offset[2]; /* not negative, and in steps of a quarter */
} lm_tile_record;
static_assert(sizeof(lm_tile_record) == 36, "stored layout");

/* The state of the RDP's combiner. A formula is (A - B) * C + D, with a byte for each input and
 * A in the highest. Inputs have the RDP's numbers, except that TEXEL0 and TEXEL1 mean the first
 * and the second tile in both cycles. */
typedef struct {
    uint32_t flags; /* lm_material_flag */
    uint32_t color[2]; /* the formula of each cycle */
    uint32_t alpha[2]; /* the formula of each cycle */
    uint32_t primitive;
    uint32_t environment;
    uint32_t alpha_threshold; /* 0 to 255 */
    uint32_t fraction; /* the input PRIM_LOD_FRAC, 0 to 255 */
    lm_tile_record tiles[2]; /* the second needs the first */
} lm_material_record;
static_assert(sizeof(lm_material_record) == 108, "stored layout");

enum lm_texture_format {
    LM_TEXTURE_I4 = 0,
    LM_TEXTURE_I8 = 1,
    LM_TEXTURE_IA4 = 2,
    LM_TEXTURE_IA8 = 3,
    LM_TEXTURE_IA16 = 4,
    LM_TEXTURE_CI4 = 5,
    LM_TEXTURE_CI8 = 6,
    LM_TEXTURE_RGBA16 = 7,
    LM_TEXTURE_RGBA32 = 8,
};
#define LM_TEXTURE_FORMATS 9

/* A texture. */
typedef struct {
    uint32_t format; /* lm_texture_format */
    uint32_t width; /* 1 to 256 */
    uint32_t height; /* 1 to 256 */
    uint32_t texels; /* an offset into TEXL, and a multiple of 8 */
    uint32_t palette; /* likewise */
    uint32_t colors; /* the length of a CI4 or CI8 palette, from 1 to 16 or 256 */
} lm_texture_record;
static_assert(sizeof(lm_texture_record) == 24, "stored layout");

/* The settings of physics. */
typedef struct {
    uint32_t spare_bodies;
    lm_vec3 gravity;
} lm_physics_record;
static_assert(sizeof(lm_physics_record) == 16, "stored layout");

enum lm_collision_mode {
    LM_COLLIDE_NEVER = 0,
    LM_COLLIDE_WHEN_SHOWN = 1,
    LM_COLLIDE_ALWAYS = 2,
    LM_COLLIDE_TRIGGER = 3,
};
#define LM_COLLISION_MODES 4

/* One for each object. It has a tree, a body or neither, and the player's has neither. An object
 * with a DYNAMIC track has a body, and may have a tree for when it is scenery. */
typedef struct {
    uint32_t mode; /* lm_collision_mode */
    uint32_t tree; /* index in TREE, or none */
    uint32_t body; /* index in BODY, or none */
    float friction;
    float restitution;
} lm_collider_record;
static_assert(sizeof(lm_collider_record) == 20, "stored layout");

enum lm_shape {
    LM_SPHERE = 0, /* its radius is the largest of the three halves, once scaled */
    LM_BOX = 1,
    LM_CAPSULE = 2, /* the player's, which no record has */
};
#define LM_SHAPES 3

enum lm_body_flag {
    LM_BODY_STARTS_ASLEEP = 1,
    LM_BODY_WOKEN_BY_WALLS = 2, /* a moving wall wakes it */
};

/* A dynamic rigid body. Bodies are in the order of their objects, and none is shared. */
typedef struct {
    uint32_t shape; /* lm_shape */
    uint32_t flags; /* lm_body_flag */
    float mass;
    float velocity_kept; /* the share that is left after one step's damping */
    float spin_kept; /* likewise */
    lm_vec3 center; /* in the object's own space */
    lm_vec3 half; /* half its size, in that space */
} lm_body_record;
static_assert(sizeof(lm_body_record) == 44, "stored layout");

enum lm_player_flag {
    LM_PLAYER_INVERTS_LOOK = 1,
    LM_PLAYER_CROSSHAIR = 2,
};

/* The player, or a character that walks. */
typedef struct {
    uint32_t object; /* index in OBJS */
    float height;
    float radius;
    float speed;
    float jump;
    float pitch; /* radians above level at which it looks at the start */
    float turn_speed; /* radians a second; 0 for 2.5 */
    float step_share; /* the highest stair that it climbs, over its height; 0 for 0.2 */
    uint32_t flags; /* lm_player_flag */
    float camera_distance; /* behind its head; 0 for first person */
    float feet; /* how far below its object's origin they are */
    lm_quat turn; /* its object's rotation from its capsule's; all 0 for none */
    lm_range gaits; /* range in GAIT */
} lm_player_record;
static_assert(sizeof(lm_player_record) == 68, "stored layout");

enum lm_gait {
    LM_GAIT_STAND = 0,
    LM_GAIT_WALK = 1,
    LM_GAIT_JUMP = 2,
    LM_GAIT_CARRY = 3,
};
#define LM_GAITS 4

/* A clip that a character moves with. */
typedef struct {
    uint32_t gait; /* lm_gait */
    uint32_t clip; /* index in CLIP; on it, or on a descendant */
} lm_gait_record;
static_assert(sizeof(lm_gait_record) == 8, "stored layout");

/* The frustum walls. */
typedef struct {
    uint32_t enabled; /* 1 if they are up at the start */
    uint32_t names[6]; /* string */
    float near_distance; /* negative for the camera's own clip distance */
    float far_distance; /* likewise */
    float friction;
    float restitution;
    float epsilon;
    uint32_t open_faces; /* bit n is set if wall n is off, and so touches and wakes nothing */
    float margin; /* by which the four sides are moved outward */
} lm_walls_record;
static_assert(sizeof(lm_walls_record) == 56, "stored layout");

static_assert(LM_WALL_LEFT == 0, "stored value");
static_assert(LM_WALL_RIGHT == 1, "stored value");
static_assert(LM_WALL_TOP == 2, "stored value");
static_assert(LM_WALL_BOTTOM == 3, "stored value");
static_assert(LM_WALL_NEAR == 4, "stored value");
static_assert(LM_WALL_FAR == 5, "stored value");

/* One of a wall's tags. */
typedef struct {
    uint32_t wall; /* lm_wall */
    uint32_t text; /* string */
} lm_wall_tag_record;
static_assert(sizeof(lm_wall_tag_record) == 8, "stored layout");

/* A complete binary tree of boxes. Node i has the children 2i + 1 and 2i + 2, and the leaves
 * share the faces out evenly, in order. A stored point q lies at origin + q * step in its
 * object's space. */
typedef struct {
    uint32_t first_node; /* index in NODE */
    uint32_t depth;
    lm_range faces; /* range in FACE; they follow those of the tree before */
    lm_range points; /* range in PNTS */
    lm_vec3 origin;
    lm_vec3 step; /* above zero */
} lm_tree_record;
static_assert(sizeof(lm_tree_record) == 48, "stored layout");

/* A box of a tree. */
typedef struct {
    int16_t low[3];
    int16_t high[3];
} lm_node_record;
static_assert(sizeof(lm_node_record) == 12, "stored layout");

/* A triangle of a tree. */
typedef struct {
    uint16_t points[3]; /* counted from the tree's first */
} lm_face_record;
static_assert(sizeof(lm_face_record) == 6, "stored layout");

/* A point of a tree. */
typedef struct {
    int16_t at[3];
} lm_point_record;
static_assert(sizeof(lm_point_record) == 6, "stored layout");

enum lm_event {
    LM_ON_START = 0,
    LM_ON_ENTER = 1,
    LM_ON_LEAVE = 2,
    LM_ON_OCCUPIED = 3,
    LM_ON_EMPTIED = 4,
    LM_ON_TOUCH = 5,
    LM_ON_CROSS = 6,
    LM_ON_USE = 7,
    LM_ON_PICK_UP = 8,
    LM_ON_DROP = 9,
    LM_ON_BUTTON = 10,
    LM_ON_TIMER = 11,
    LM_ON_CLIP_END = 12,
    LM_ON_BECOMES_TRUE = 13,
};
#define LM_EVENTS 14

enum lm_rule_flag {
    LM_RULE_ONCE = 1,
    LM_RULE_ANY = 2, /* one condition is enough */
};

enum lm_visitor {
    LM_VISITOR_PLAYER = 0,
    LM_VISITOR_BODY = 1,
    LM_VISITOR_ANY = 2, /* the player's earlier selves too */
};
#define LM_VISITORS 3

/* A rule. The scene's come first, then each object's in turn. */
typedef struct {
    uint32_t owner; /* index in OBJS, or none; none for the scene's */
    uint32_t number; /* its place in Blender's list, from 1 */
    uint32_t event; /* lm_event */
    uint32_t flags; /* lm_rule_flag */
    lm_range conditions; /* range in COND */
    lm_range actions; /* range in ACTN */
    uint32_t button; /* an lm_button */
    float seconds; /* of a timer */
    uint32_t visitor; /* lm_visitor */
    uint32_t tag; /* string; that the visitor must have, unless it is empty */
    float min_size; /* of the visitor */
    float max_size;
} lm_rule_record;
static_assert(sizeof(lm_rule_record) == 56, "stored layout");

enum lm_test {
    LM_TEST_EQUAL = 0,
    LM_TEST_NOT_EQUAL = 1,
    LM_TEST_LESS = 2,
    LM_TEST_AT_LEAST = 3,
};
#define LM_TESTS 4

/* Compares a variable with a value. */
typedef struct {
    uint32_t variable; /* index in VARS */
    uint32_t test; /* lm_test */
    int32_t value;
} lm_condition_record;
static_assert(sizeof(lm_condition_record) == 12, "stored layout");

enum lm_action_type {
    LM_DO_SET = 0,
    LM_DO_ADD = 1,
    LM_DO_WAIT = 2,
    LM_DO_WAIT_UNTIL = 3,
    LM_DO_SHOW = 4,
    LM_DO_HIDE = 5,
    LM_DO_DESTROY = 6,
    LM_DO_SPAWN = 7,
    LM_DO_PUSH = 8,
    LM_DO_SET_GRAVITY = 9,
    LM_DO_TELEPORT = 10,
    LM_DO_CHECKPOINT = 11,
    LM_DO_RESPAWN = 12,
    LM_DO_FREEZE = 13,
    LM_DO_UNFREEZE = 14,
    LM_DO_OPEN_PORTAL = 15,
    LM_DO_CLOSE_PORTAL = 16,
    LM_DO_LINK_PORTAL = 17,
    LM_DO_SET_CLOCK = 18,
    LM_DO_CLOCK_RATE = 19, /* the rate is in `seconds` */
    LM_DO_CAMERA = 20,
    LM_DO_WALLS_UP = 21,
    LM_DO_WALLS_DOWN = 22,
    LM_DO_CONSTRAIN = 23, /* the type of constraint is in `option` */
    LM_DO_RELEASE = 24,
    LM_DO_CALL = 25,
    LM_DO_SAY = 26, /* the position is in `option` */
    LM_DO_SHOW_IMAGE = 27, /* likewise */
    LM_DO_CHOOSE = 28, /* the text has an option on each line */
    LM_DO_FADE = 29,
    LM_DO_PLAY_CLIP = 30, /* the clip's name is in `text`, its fade in `seconds`, its speed in `vector` */
    LM_DO_STOP_CLIP = 31,
    LM_DO_SHOOT_PORTAL = 32, /* the tag is in `text` */
    LM_DO_GO_TO_LEVEL = 33, /* the name of the place to arrive at is in `text` */
    LM_DO_SAVE = 34,
    LM_DO_LOAD = 35,
    LM_DO_NEW_GAME = 36,
    LM_DO_PLAY_SOUND = 37, /* the sound's name is in `text`, which may be empty */
    LM_DO_STOP_SOUND = 38, /* likewise */
    LM_DO_MUSIC = 39, /* likewise */
    LM_DO_WALK_TO = 40, /* `vector` has the speed and the distance; `option` is 1 if the rule waits */
};
#define LM_ACTION_TYPES 41

enum lm_action_flag {
    LM_ACTION_ON_VISITOR = 1, /* it acts on whoever caused the event */
    LM_ACTION_ROTATION = 2, /* a constraint follows rotation too */
    LM_ACTION_BACKWARD = 4,
    LM_ACTION_LOOP = 8,
};

/* One thing that a rule does. */
typedef struct {
    uint32_t type; /* lm_action_type */
    uint32_t flags; /* lm_action_flag */
    uint32_t target; /* index in OBJS, or none; none for the rule's own object */
    uint32_t place; /* index in OBJS, or none */
    uint32_t variable; /* index in VARS, or none */
    int32_t value;
    uint32_t option; /* a choice that depends on the type, such as WAIT_UNTIL's test */
    uint32_t text; /* string */
    uint32_t picture; /* index in PICT, or none */
    uint32_t color;
    float seconds;
    lm_vec3 vector;
    uint32_t level; /* string; its scene's name */
    float volume;
} lm_action_record;
static_assert(sizeof(lm_action_record) == 64, "stored layout");

enum lm_clip_flag {
    LM_CLIP_TWO_WAY = 1, /* a rule plays it backward, so at its end it stays there instead of starting again */
};

/* One action on one object. */
typedef struct {
    uint32_t name; /* string; the action's */
    uint32_t object; /* index in OBJS; on which it is played */
    uint32_t flags; /* lm_clip_flag */
    lm_range parts; /* range in PART */
    float length; /* in frames */
    lm_range rigs; /* range in CRIG */
} lm_clip_record;
static_assert(sizeof(lm_clip_record) == 32, "stored layout");

/* An object that a clip moves. */
typedef struct {
    uint32_t object; /* index in OBJS; the clip's, or one of its descendants */
    lm_range tracks; /* range in TRAK; with frames counted from the clip's first */
    lm_placement placement; /* for the channels that have no track */
} lm_clip_part_record;
static_assert(sizeof(lm_clip_part_record) == 64, "stored layout");

/* A rig that a clip poses. */
typedef struct {
    uint32_t rig; /* index in RIGS; of the clip's object, or of one of its descendants */
    uint32_t motion; /* index in MOTN */
} lm_clip_rig_record;
static_assert(sizeof(lm_clip_rig_record) == 8, "stored layout");

/* An armature whose bones move. */
typedef struct {
    uint32_t object; /* index in OBJS */
    lm_range bones; /* range in BONE; each after its parent */
    uint32_t motion; /* index in MOTN; that it follows on the world clock */
    float step; /* the length, in a bone's space, of one unit of its skins' vertices */
} lm_rig_record;
static_assert(sizeof(lm_rig_record) == 20, "stored layout");

/* A bone. */
typedef struct {
    uint32_t parent; /* index in BONE, or none; counted from its rig's first */
    uint32_t bears_socket; /* 1 if a socket is on it, or on a descendant */
    lm_vec3 position; /* in its parent's space, in a motion with no keys for that */
    lm_vec3 center; /* of a sphere round its vertices, in its own space */
    float radius; /* in the rig's space, at its largest; 0 if it has no vertices */
} lm_bone_record;
static_assert(sizeof(lm_bone_record) == 36, "stored layout");

/* How all of a rig's bones move. */
typedef struct {
    lm_range keys; /* range in BKEY */
    uint32_t bone_count;
    float ticks_per_frame;
} lm_motion_record;
static_assert(sizeof(lm_motion_record) == 16, "stored layout");

/* A mesh that a rig deforms. */
typedef struct {
    uint32_t object; /* index in OBJS; it has a mesh */
    uint32_t rig; /* index in RIGS */
    lm_placement placement; /* of the rig's space, in the object's */
} lm_skin_record;
static_assert(sizeof(lm_skin_record) == 60, "stored layout");

/* From in here, all the triangles of the batch with the same index are seen from behind. */
typedef struct {
    lm_vec3 apex; /* in the space of the batch's vertices */
    lm_vec3 axis; /* its length is 1 over the cosine of half the cone's angle; 0 for no cone */
} lm_cone_record;
static_assert(sizeof(lm_cone_record) == 24, "stored layout");

/* An empty that stands for a bone, for others to follow. */
typedef struct {
    uint32_t object; /* index in OBJS; a child of the rig's */
    uint32_t rig; /* index in RIGS */
    uint32_t bone; /* counted from the rig's first */
} lm_socket_record;
static_assert(sizeof(lm_socket_record) == 12, "stored layout");

enum lm_subject {
    LM_CHANGE_MATERIAL = 0,
    LM_CHANGE_LIGHT = 1,
};
#define LM_SUBJECTS 2

/* How a material or a light changes. The clips' records follow the world clock's. */
typedef struct {
    uint32_t subject; /* lm_subject */
    uint32_t number; /* in MATL or in LITE */
    uint32_t clip; /* index in CLIP, or none; none for the world clock */
    lm_range tracks; /* range in TRAK */
    lm_range variants; /* range in MATL; that stand in for a material, as its VARIANT track says */
} lm_change_record;
static_assert(sizeof(lm_change_record) == 28, "stored layout");

/* Scrolling that never loops. At the world clock's time t, a tile's offset is less by speed * t
 * + amplitude * (sin(frequency * t + phase) - sin(phase)). */
typedef struct {
    uint32_t material; /* index in MATL */
    uint32_t tile; /* 0 or 1 */
    uint32_t axis; /* 0 for S and 1 for T */
    float speed; /* texels a second */
    float amplitude; /* texels */
    float frequency; /* radians a second */
    float phase;
} lm_drift_record;
static_assert(sizeof(lm_drift_record) == 28, "stored layout");

/* The font. A scene with no text has none. */
typedef struct {
    uint32_t line_height; /* in pixels, from 1 to 64 */
    uint32_t baseline; /* pixels from the top of a line */
} lm_font_record;
static_assert(sizeof(lm_font_record) == 8, "stored layout");

enum lm_glyph_flag {
    LM_GLYPH_LEFT_TO_RIGHT = 1, /* a letter or a digit that is written that way */
    LM_GLYPH_RIGHT_TO_LEFT = 2,
    LM_GLYPH_WIDE = 4, /* a line may break before and after it, as in Chinese */
    LM_GLYPH_OPENS = 8, /* a line may not end with it */
    LM_GLYPH_CLOSES = 16, /* a line may not begin with it */
    LM_GLYPH_SPACE = 32, /* a line may break after it, and does not show it then */
};

/* A character's picture. */
typedef struct {
    uint32_t code; /* its character in Unicode. They ascend */
    uint32_t mirrored; /* the character that is drawn instead in text from right to left */
    uint32_t flags; /* lm_glyph_flag */
    uint32_t advance; /* pixels to the next glyph, up to 255 */
    uint32_t texture; /* index in TEXR, or none; none if it draws nothing */
    uint32_t s; /* where it lies in the texture */
    uint32_t t;
    uint32_t width;
    uint32_t height;
    int32_t left; /* pixels from the pen to its left edge, within 255 either way */
    int32_t top; /* and from the baseline up to its top */
} lm_glyph_record;
static_assert(sizeof(lm_glyph_record) == 44, "stored layout");

/* A picture, as tiles that each fit in texture memory. */
typedef struct {
    uint32_t name; /* string */
    uint32_t width; /* in pixels, up to the screen's */
    uint32_t height;
    lm_range tiles; /* range in TEXR; in rows from the top left */
} lm_picture_record;
static_assert(sizeof(lm_picture_record) == 20, "stored layout");

/* A sound. */
typedef struct {
    uint32_t name; /* string; Blender's. A mono and a stereo record may share one */
    uint32_t file; /* string; within filesystem/ */
    uint32_t frames; /* samples in each channel, at least one */
    uint32_t channels; /* 1, or for music 2 */
} lm_sound_record;
static_assert(sizeof(lm_sound_record) == 16, "stored layout");

/* The scene's sound settings. A silent scene has none. */
typedef struct {
    float volume; /* of all that is heard */
    uint32_t music; /* index in SNDS, or none */
    float music_volume;
} lm_audio_record;
static_assert(sizeof(lm_audio_record) == 12, "stored layout");

enum lm_speaker_flag {
    LM_SPEAKER_AUTOPLAY = 1, /* it loops from the start */
};

enum lm_distance_model {
    LM_DISTANCE_NONE = 0,
    LM_DISTANCE_INVERSE = 1,
    LM_DISTANCE_INVERSE_CLAMPED = 2,
    LM_DISTANCE_LINEAR = 3,
    LM_DISTANCE_LINEAR_CLAMPED = 4,
    LM_DISTANCE_EXPONENT = 5,
    LM_DISTANCE_EXPONENT_CLAMPED = 6,
};
#define LM_DISTANCE_MODELS 7

/* One of Blender's speakers. */
typedef struct {
    uint32_t object; /* index in OBJS; they ascend */
    uint32_t sound; /* index in SNDS, or none; a mono one */
    uint32_t flags; /* lm_speaker_flag */
    float volume;
    float pitch;
    float volume_min;
    float volume_max;
    uint32_t distance_model; /* lm_distance_model */
    float distance_reference;
    float distance_max;
    float attenuation;
    float cone_inner; /* radians from its -Z */
    float cone_outer;
    float cone_volume; /* outside the outer cone */
} lm_speaker_record;
static_assert(sizeof(lm_speaker_record) == 56, "stored layout");

/* The sounds that a body or the player makes by moving. */
typedef struct {
    uint32_t object; /* index in OBJS; they ascend */
    uint32_t impact; /* index in SNDS, or none; a mono one, as are the next three */
    uint32_t step; /* index in SNDS, or none */
    uint32_t jump; /* index in SNDS, or none */
    uint32_t landing; /* index in SNDS, or none */
    float volume;
} lm_foley_record;
static_assert(sizeof(lm_foley_record) == 24, "stored layout");

/* The extent of the cells. Without it, walls hide nothing. */
typedef struct {
    lm_vec3 center; /* of a sphere, outside which nothing is hidden */
    float radius;
    float slack; /* by which what is drawn may miss the planes */
    lm_vec3 origin; /* of the grid on which the cells' contents are measured */
    lm_vec3 steps[3]; /* along each of its axes */
} lm_rooms_record;
static_assert(sizeof(lm_rooms_record) == 68, "stored layout");

/* A convex part of the world. The first is all of it. */
typedef struct {
    lm_vec3 normal; /* of the plane that divides it */
    float constant;
    uint32_t front; /* index in CELL, or none; a later one; with none, it is a leaf */
    uint32_t back; /* index in CELL, or none; likewise */
    lm_range openings; /* range in OPEN; out of a leaf */
    lm_range contents; /* range in HELD; of a leaf */
} lm_cell_record;
static_assert(sizeof(lm_cell_record) == 40, "stored layout");

/* A convex gap through which one leaf sees another. */
typedef struct {
    uint32_t cell; /* index in CELL; the leaf that it leads to */
    lm_vec3 normal; /* toward that leaf */
    uint32_t is_sliver; /* it is narrow, and its long edges start at corners 0 and 2 */
    lm_vec3 corners[4]; /* in order round it; a triangle has one twice */
} lm_opening_record;
static_assert(sizeof(lm_opening_record) == 68, "stored layout");

/* A box round the part of a fixture that is in a leaf. */
typedef struct {
    uint32_t fixture; /* index in FIXT, or none; with none, it is round the next LM_PARTS_IN_GROUP */
    uint32_t spans[3]; /* along each axis of the grid: 65536 times its high end, plus its low */
} lm_part_record;
static_assert(sizeof(lm_part_record) == 16, "stored layout");

/* A box in the world, round the faces of an object that close cells off from each other. */
typedef struct {
    uint32_t object; /* index in OBJS */
    lm_vec3 center;
    lm_vec3 half; /* half of its size */
} lm_occluder_record;
static_assert(sizeof(lm_occluder_record) == 28, "stored layout");

enum lm_section {
    LM_SECTION_SCEN, /* lm_scene_record */
    LM_SECTION_OBJS, /* lm_object_record */
    LM_SECTION_TAGS, /* uint32_t */
    LM_SECTION_PROP, /* lm_property_record */
    LM_SECTION_CONS, /* lm_constraint_record */
    LM_SECTION_CAMS, /* lm_camera_record */
    LM_SECTION_LITE, /* lm_light_record */
    LM_SECTION_TRAK, /* lm_track_record */
    LM_SECTION_KEYS, /* float */
    LM_SECTION_CUTS, /* lm_cut_record */
    LM_SECTION_PORT, /* lm_portal_record */
    LM_SECTION_MESH, /* lm_mesh_record */
    LM_SECTION_BTCH, /* lm_batch_record */
    LM_SECTION_VERT, /* lm_vertex_pair */
    LM_SECTION_INDX, /* uint8_t */
    LM_SECTION_MATL, /* lm_material_record */
    LM_SECTION_TEXR, /* lm_texture_record */
    LM_SECTION_TEXL, /* uint8_t */
    LM_SECTION_PHYS, /* lm_physics_record */
    LM_SECTION_COLL, /* lm_collider_record */
    LM_SECTION_BODY, /* lm_body_record */
    LM_SECTION_PLYR, /* lm_player_record */
    LM_SECTION_WALK, /* lm_player_record */
    LM_SECTION_GAIT, /* lm_gait_record */
    LM_SECTION_WALL, /* lm_walls_record */
    LM_SECTION_WTAG, /* lm_wall_tag_record */
    LM_SECTION_TREE, /* lm_tree_record */
    LM_SECTION_NODE, /* lm_node_record */
    LM_SECTION_FACE, /* lm_face_record */
    LM_SECTION_PNTS, /* lm_point_record */
    LM_SECTION_VARS, /* uint32_t */
    LM_SECTION_RULE, /* lm_rule_record */
    LM_SECTION_COND, /* lm_condition_record */
    LM_SECTION_ACTN, /* lm_action_record */
    LM_SECTION_CLIP, /* lm_clip_record */
    LM_SECTION_PART, /* lm_clip_part_record */
    LM_SECTION_CRIG, /* lm_clip_rig_record */
    LM_SECTION_RIGS, /* lm_rig_record */
    LM_SECTION_BONE, /* lm_bone_record */
    LM_SECTION_MOTN, /* lm_motion_record */
    LM_SECTION_BKEY, /* int16_t */
    LM_SECTION_SKIN, /* lm_skin_record */
    LM_SECTION_VBON, /* uint8_t */
    LM_SECTION_CONE, /* lm_cone_record */
    LM_SECTION_SOCK, /* lm_socket_record */
    LM_SECTION_CHNG, /* lm_change_record */
    LM_SECTION_DRFT, /* lm_drift_record */
    LM_SECTION_FONT, /* lm_font_record */
    LM_SECTION_GLYP, /* lm_glyph_record */
    LM_SECTION_PICT, /* lm_picture_record */
    LM_SECTION_SNDS, /* lm_sound_record */
    LM_SECTION_AUDI, /* lm_audio_record */
    LM_SECTION_SPKR, /* lm_speaker_record */
    LM_SECTION_FOLY, /* lm_foley_record */
    LM_SECTION_ROOM, /* lm_rooms_record */
    LM_SECTION_CELL, /* lm_cell_record */
    LM_SECTION_OPEN, /* lm_opening_record */
    LM_SECTION_FIXT, /* uint32_t */
    LM_SECTION_HELD, /* lm_part_record */
    LM_SECTION_OCCL, /* lm_occluder_record */
    LM_SECTION_TEXT, /* char */
    LM_SECTION_COUNT
};

#endif
