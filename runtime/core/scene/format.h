/* The records of scene.l64, which docs/format.md specifies. A string is an offset into the text
 * section, and any other reference is an index, with LM_NONE for nothing. */
#ifndef LM_FORMAT_H
#define LM_FORMAT_H

#include "../base/none.h"
#include "../base/vector.h"
#include "format_material.h"

#define LM_MAX_OBJECTS 8192 /* spare ones included */
#define LM_MAX_CONSTRAINTS 8192
#define LM_MAX_MATERIALS 1024
#define LM_MAX_LIGHTS 32
#define LM_MAX_PORTALS 128
#define LM_MAX_PORTAL_DEPTH 4
#define LM_MAX_PORTAL_VIEWS 15
#define LM_MAX_HISTORY 120.0f /* seconds */

/* A batch's vertices and indices share Tiny3D's vertex cache. */
#define LM_CACHE_VERTICES 70
#define LM_CACHE_VERTEX_SIZE 36
#define LM_STRIP_RESTART 0x80

/* How many indices fit beside `pairs` pairs of vertices, less what aligning them may waste. */
static inline uint32_t lm_cache_room(uint32_t pairs)
{
    return pairs < LM_CACHE_VERTICES / 2
               ? (LM_CACHE_VERTICES - 2 * pairs) * LM_CACHE_VERTEX_SIZE / 2 - 4
               : 0;
}

enum { LM_SCENE_LOOPS = 1, LM_SCENE_CLEARS = 2 };

typedef struct {
    uint32_t title, flags, camera;
    uint32_t background, ambient; /* 0xRRGGBBAA; the background is also the fog's colour */
    uint32_t spare_objects, spare_constraints;
    uint32_t portal_depth, portal_views, portal_color;
    float frames_per_second, frame_count;
    float fog_start; /* 0 for no fog */
    float history;   /* seconds */
} lm_scene_record;

/* Shears first (x += y * shear.x + z * shear.y, y += z * shear.z), then applies the transform. */
typedef struct {
    lm_transform transform;
    lm_vec3 shear;
} lm_placement;

typedef struct {
    uint32_t first, count;
} lm_range;

enum { LM_OBJECT_HIDDEN = 1, LM_OBJECT_INSTANCE = 2 };

typedef struct {
    uint32_t name, flags, parent, mesh, light, camera;
    lm_range tags, properties, constraints, tracks;
    lm_placement placement; /* in the parent's space */
} lm_object_record;

enum { LM_PROPERTY_INT, LM_PROPERTY_FLOAT, LM_PROPERTY_VEC3, LM_PROPERTY_TEXT };

typedef struct {
    uint32_t name, type;
    int32_t integer; /* or the string */
    lm_vec3 vector;  /* a float is in x */
} lm_property_record;

typedef struct {
    uint32_t type, channels, target;
    lm_transform offset;
} lm_constraint_record;

/* The camera's frame at unit distance, or at any distance if it is orthographic. */
typedef struct {
    float left, right, bottom, top, clip_start, clip_end;
} lm_frustum;

typedef struct {
    uint32_t orthographic;
    lm_frustum frustum;
} lm_camera_record;

typedef struct {
    uint32_t color;
    float radius; /* within which a point light is at full strength; 0 for a sun */
} lm_light_record;

enum lm_track_channel {
    LM_TRACK_POSITION,
    LM_TRACK_ROTATION,
    LM_TRACK_SCALE,
    LM_TRACK_SHEAR,
    LM_TRACK_VISIBLE,
    LM_TRACK_FRAME,
    LM_TRACK_CHANNELS
};

/* Floats in one key: its frame, the channel's values, and, unless it is visibility, their first and
 * then their second bends. At a share t of the way to the next key, a value is
 * a + (b - a) * t + (first + second * t) * t * (1 - t). A rotation is then normalized. */
static inline uint32_t lm_track_stride(uint32_t channel)
{
    static const uint8_t strides[LM_TRACK_CHANNELS] = {10, 13, 10, 10, 2, 19};
    return strides[channel];
}

typedef struct {
    uint32_t channel, first_float, key_count;
} lm_track_record;

typedef struct {
    uint32_t camera;
    float frame;
} lm_cut_record;

/* A stored vertex q lies at origin + q * step in its object, and within `radius` of q = 0. */
typedef struct {
    lm_range batches;
    lm_vec3 origin, step;
    float radius;
} lm_mesh_record;

/* Triangle strips of one material, over one load of the vertex cache. */
typedef struct {
    uint32_t material;
    lm_range pairs, indices;
    lm_vec3 center, half; /* a box round the stored vertices */
} lm_batch_record;

/* Two vertices, as the RSP reads them. They stay big-endian on every machine; see draw/vertex.h. */
typedef struct {
    _Alignas(8) uint8_t bytes[32];
} lm_vertex_pair;

enum { LM_PORTAL_ELLIPSE = 1, LM_PORTAL_CARRIES_GRAVITY = 2, LM_PORTAL_EXIT_ONLY = 4 };

typedef struct {
    uint32_t object, partner, flags; /* the partner is a portal's index */
    float width, height, time_offset;
} lm_portal_record;

static_assert(sizeof(lm_scene_record) == 56, "stored layout");
static_assert(sizeof(lm_object_record) == 108, "stored layout");
static_assert(sizeof(lm_property_record) == 24, "stored layout");
static_assert(sizeof(lm_constraint_record) == 52, "stored layout");
static_assert(sizeof(lm_camera_record) == 28, "stored layout");
static_assert(sizeof(lm_light_record) == 8, "stored layout");
static_assert(sizeof(lm_track_record) == 12, "stored layout");
static_assert(sizeof(lm_cut_record) == 8, "stored layout");
static_assert(sizeof(lm_mesh_record) == 36, "stored layout");
static_assert(sizeof(lm_batch_record) == 44, "stored layout");
static_assert(sizeof(lm_vertex_pair) == 32, "stored layout");
static_assert(sizeof(lm_portal_record) == 24, "stored layout");

#endif
