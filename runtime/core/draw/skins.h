/* The poses of one frame. A skin asks for its pose only once it may be in sight, and all the skins,
 * copies and views that have the same stance share one. */
#ifndef LM_DRAW_SKINS_H
#define LM_DRAW_SKINS_H

#include "../world/rigs.h"
#include "plan.h"

/* Its space is the rig's, counted in the rig's steps from the middle of the pose. That is the
 * stored space of an instance that has it. */
typedef struct lm_pose {
    lm_stance stance;
    lm_matrix *bones; /* from a bone's stored vertices */
    lm_vec3 center;   /* in the rig's own space */
    lm_vec3 half;     /* of a box round it */
} lm_pose;

typedef struct {
    lm_pose *items;
    lm_matrix *bones;
    uint32_t count, capacity, bone_count, bone_capacity;
} lm_pose_pool;

/* A pose, somewhere in the world. */
typedef struct {
    const lm_pose *pose;
    lm_matrix placed; /* from the pose's space */
    lm_sphere bounds;
    uint32_t serial; /* skins that follow each other with the same one are of one character */
} lm_placed_pose;

extern lm_pose_pool lm_poses;

const char *lm_skins_open(void);
/* Forgets the last frame. */
void lm_skins_reset(void);

/* Until it is called with NULL, skins show this cue, as an earlier self does, and not their own. */
void lm_skins_recall(const lm_cue *cue);
/* Poses a skin whose matrix is `world`, at a time that is so far from the present. The result
 * holds until the next call. */
const lm_placed_pose *lm_skins_pose(lm_index skin, float time_offset, const lm_matrix *world);
/* The batch with its box in this pose. The result holds until the next call. */
const lm_batch_record *lm_skins_batch(const lm_pose *pose, const lm_batch_record *batch);

/* The bone of each pair of a draw's first load. NULL if it is no skin's, or is posed already. */
static inline const uint8_t *lm_draw_bones(const lm_draw *draw)
{
    uintptr_t first = ((uintptr_t)draw->pairs - (uintptr_t)lm_scene.pairs) / sizeof *draw->pairs;
    return draw->instance->pose && first < lm_rigs.skinned_pairs ? lm_rigs.pair_bones + first
                                                                 : NULL;
}

const lm_vertex_pair *lm_skins_deform(const lm_draw *draw);

/* The vertices of a draw's first load, in its instance's stored space. A skin's are posed on the
 * CPU, and hold until another's are asked for. */
static inline const lm_vertex_pair *lm_draw_vertices(const lm_draw *draw)
{
    return lm_draw_bones(draw) ? lm_skins_deform(draw) : draw->pairs;
}

#endif
