/* A frame, as a list of commands. The core decides all that is in it, and a back end only carries
 * the commands out, in order. docs/architecture.md explains how they make portals. */
#ifndef LM_PLAN_H
#define LM_PLAN_H

#include "../world/camera.h"
#include "shape.h"

#define LM_INSTANCE_LIGHTS 6
#define LM_CUT_PAIRS 1024 /* room for the triangles that are cut in one frame */
#define LM_CUT_INDICES 8192
#define LM_CUT_DRAWS (LM_CUT_PAIRS / 2) /* since each takes at least two pairs */
#define LM_KEPT_INDICES 8192
#define LM_DEPTH_STEPS 16384 /* that the console has at a vertex, from 0 to 1 */
#define LM_KEPT (LM_NONE - 1)

/* In the space of a mesh's stored vertices. */
typedef struct {
    uint32_t color;
    lm_vec3 place; /* or the unit vector toward it, if it has no radius */
    float radius;  /* its strength is min(1, (radius / distance)^2) */
} lm_light;

/* A mesh in one place, in one view. */
typedef struct {
    lm_matrix to_view;       /* from stored vertices; see lm_lens */
    float nearest, farthest; /* the distances between which its drawn vertices lie */
    float widest;            /* none of their x and y is larger */
    /* The strength of this light at a vertex is the share that fog leaves visible there. If it has
     * no radius, the share is its colour's alpha. */
    lm_light clearness;
    lm_light *lights;
    const struct lm_pose *pose; /* of a skin; NULL for any other mesh */
    uint8_t light_count;
    uint8_t band;  /* of distance, from 1, if it looks so large that it is drawn near to far */
    bool mirrored; /* so that its triangles wind the other way */
} lm_instance;

/* Strips over one load of the vertex cache, and then over the scene's next batches, if it has more
 * than one load. LM_EACH_LOAD takes it apart. */
typedef struct lm_draw {
    struct lm_draw *next;
    const lm_instance *instance;
    const lm_vertex_pair *pairs;
    const uint8_t *indices;
    uint32_t batch; /* or LM_NONE if its indices are for this frame alone, or LM_KEPT */
    float distance; /* to its middle, or if its material has a layer, to its far end */
    uint16_t material, pair_count, index_count, load_count;
} lm_draw;

/* Points a draw's first load at one of the scene's batches. */
static inline void lm_draw_set_batch(lm_draw *draw, uint32_t number)
{
    const lm_batch_record *batch = &lm_scene.batches[number];
    draw->batch = number;
    draw->pairs = lm_scene.pairs + batch->pairs.first;
    draw->indices = lm_scene.indices + batch->indices.first;
    draw->pair_count = (uint16_t)batch->pairs.count;
    draw->index_count = (uint16_t)batch->indices.count;
}

static inline void lm_draw_advance(lm_draw *draw)
{
    if (--draw->load_count) lm_draw_set_batch(draw, draw->batch + 1);
}

/* Runs the lm_draw `load` through the loads of `draw`. */
#define LM_EACH_LOAD(load, draw)                                                                   \
    for (lm_draw load = *(draw); load.load_count; lm_draw_advance(&load))

/* In view space z is the distance ahead. The screen spans -1 to 1 in x / z and y / z, or in x and
 * y if the lens is orthographic. */
typedef struct {
    bool orthographic;
    bool oblique; /* its near plane lies along an exit, and must clip exactly */
    float near_distance, far_distance; /* where depth is 0, and, if orthographic, 1 */
    lm_vec3 tilt; /* if oblique, depth is less by tilt . (x, y, 1) at that place on the screen */
} lm_lens;

typedef enum { LM_COMMAND_SCISSOR, LM_COMMAND_SHAPE, LM_COMMAND_MESHES } lm_command_type;

typedef struct {
    lm_command_type type;
    union {
        lm_rect scissor;
        lm_shape shape;
        struct {
            lm_lens lens;
            const lm_draw *first;
            float time_offset; /* for lm_materials_begin_view */
        } meshes;
    };
} lm_command;

/* A frame starts with all its depth at 1, and if `clears`, with the background's colour. */
typedef struct {
    bool clears;
    const lm_command *commands;
    uint32_t command_count;
    lm_matrix to_view; /* from the world, for the game's own drawing, with `eye` and `lens` */
    lm_vec3 eye;
    lm_lens lens;
    /* The indices of LM_KEPT draws start in here, at multiples of four. They stay as they are for
     * as long as the generation does. */
    const uint8_t *kept_indices;
    uint32_t kept_generation;
    uint32_t views;   /* the camera's own included */
    uint32_t dropped; /* objects and portals that there was no room for */
} lm_plan;

const char *lm_plan_open(void);
/* Plans the world as `camera` sees it, between lm_pose_save and lm_pose_restore. The plan holds
 * until the next call. `shares_depth` keeps the camera's whole range, for what the game will draw
 * itself. */
const lm_plan *lm_plan_frame(const lm_camera *camera, bool shares_depth);
uint32_t lm_plan_triangles(const lm_plan *plan);

/* The matrix from an instance's stored vertices to clip space, by columns. Depth is z / w + 1.
 *
 * In perspective, z is a constant. The RSP's error in 1 / w then shrinks with distance, where the
 * usual matrix would let it swamp the depth of all that is far away. */
static inline void lm_plan_project(const lm_lens *lens, const lm_matrix *to_view,
                                   float columns[4][4])
{
    const lm_vec3 *from[4] = {&to_view->x, &to_view->y, &to_view->z, &to_view->origin};
    float k = lens->orthographic ? 1 / (lens->far_distance - lens->near_distance) : 0;
    for (int i = 0; i < 4; i++) {
        float one = i == 3, distance = from[i]->z;
        columns[i][0] = from[i]->x;
        columns[i][1] = from[i]->y;
        columns[i][2] = lens->orthographic ? (distance - one * lens->far_distance) * k
                                           : -one * lens->near_distance;
        columns[i][3] = lens->orthographic ? one : distance;
        if (lens->oblique)
            columns[i][2] -= lm_dot(lens->tilt, lm_v3(from[i]->x, from[i]->y, columns[i][3]));
    }
}

/* The steps by which a draw's depth is brought nearer, so that it beats the face that it lies on.
 */
int lm_lens_lift(const lm_lens *lens, const lm_draw *draw);

/* The RSP reads indices in fours. */
static inline uint32_t lm_padded_indices(uint32_t count) { return (count + 3) & ~3u; }

static inline bool lm_draw_culls(const lm_draw *draw, bool front)
{
    uint32_t side =
        front != draw->instance->mirrored ? LM_MATERIAL_CULL_FRONT : LM_MATERIAL_CULL_BACK;
    return lm_scene.materials.records[draw->material].flags & side;
}

#endif
