/* The physics sections of scene.l64, which docs/format-physics.md specifies. */
#ifndef LM_SCENE_PHYSICS_H
#define LM_SCENE_PHYSICS_H

#include <assert.h>

#include "scene.h"

#define LM_MAX_BODIES 256 /* spare ones included */
#define LM_MAX_TREE_DEPTH 16
#define LM_GRID 32767.0f /* stored coordinates reach this far each way */

typedef struct {
    uint32_t spare_bodies;
    lm_vec3 gravity;
} lm_physics_record;

enum { LM_COLLIDE_NEVER, LM_COLLIDE_WHEN_SHOWN, LM_COLLIDE_ALWAYS, LM_COLLIDE_TRIGGER };

/* One for each object. It has a tree or a body, or neither. */
typedef struct {
    uint32_t mode, tree, body;
    float friction, restitution;
} lm_collider_record;

enum lm_shape { LM_SPHERE, LM_BOX, LM_CAPSULE };
enum { LM_BODY_STARTS_ASLEEP = 1, LM_BODY_WOKEN_BY_WALLS = 2 };

typedef struct {
    uint32_t shape, flags;
    float mass;
    float velocity_kept, spin_kept; /* after one step's damping */
    lm_vec3 center, half;           /* in the object's own space */
} lm_body_record;

typedef struct {
    uint32_t object;
    float height, radius, speed, jump;
} lm_player_record;

typedef struct {
    uint32_t enabled, names[LM_WALL_COUNT];
    float near_distance, far_distance; /* negative for the camera's own */
    float friction, restitution, epsilon;
} lm_walls_record;

typedef struct {
    uint32_t wall, text;
} lm_wall_tag_record;

/* A complete binary tree of boxes. Node i has the children 2i + 1 and 2i + 2, and the leaves share
 * the triangles out evenly, in order. A stored point q lies at origin + q * step. */
typedef struct {
    uint32_t first_node, depth;
    lm_range faces, points;
    lm_vec3 origin, step;
} lm_tree_record;

typedef struct {
    int16_t low[3], high[3];
} lm_node_record;

typedef struct {
    uint16_t points[3];
} lm_face_record;

typedef struct {
    int16_t at[3];
} lm_point_record;

static_assert(sizeof(lm_physics_record) == 16, "stored layout");
static_assert(sizeof(lm_collider_record) == 20, "stored layout");
static_assert(sizeof(lm_body_record) == 44, "stored layout");
static_assert(sizeof(lm_player_record) == 20, "stored layout");
static_assert(sizeof(lm_walls_record) == 48, "stored layout");
static_assert(sizeof(lm_wall_tag_record) == 8, "stored layout");
static_assert(sizeof(lm_tree_record) == 48, "stored layout");
static_assert(sizeof(lm_node_record) == 12, "stored layout");
static_assert(sizeof(lm_face_record) == 6, "stored layout");
static_assert(sizeof(lm_point_record) == 6, "stored layout");

typedef struct {
    const lm_physics_record *settings;
    const lm_collider_record *colliders;
    const lm_body_record *bodies;
    const lm_player_record *player;
    const lm_walls_record *walls;
    const lm_wall_tag_record *wall_tags;
    const lm_tree_record *trees;
    const lm_node_record *nodes;
    const lm_face_record *faces;
    const lm_point_record *points;
    uint32_t body_count, player_count, wall_tag_count, tree_count, node_count, face_count,
        point_count;
} lm_physics_sections;

extern lm_physics_sections lm_physics;

/* Returns NULL, or a sentence that says what is wrong with the file. */
const char *lm_physics_read(void);

#endif
