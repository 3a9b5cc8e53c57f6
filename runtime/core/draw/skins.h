/* The poses of one frame. A skin asks for its pose only once it may be in sight, and all the skins,
 * copies and views that have the same stance share one. A motion's keys give its box, so a bone
 * is worked out only when it is first drawn, while the console's RSP draws the bones before it. */
#ifndef LM_DRAW_SKINS_H
#define LM_DRAW_SKINS_H

#include "../world/rigs.h"
#include "plan.h"

/* Its space is the rig's, counted in the rig's steps from the middle of the pose. That is the
 * stored space of an instance that has it. */
typedef struct lm_pose {
    lm_skeleton skeleton; /* read its bones with lm_pose_bone */
    lm_vec3 half;         /* of a box round it */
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
/* Forgets the bones that drawing works out, so that drawing the frame again costs as much. */
void lm_skins_rewind(void);

/* Until it is called with NULL, skins show this cue, as an earlier self does, and not their own. */
void lm_skins_recall(const lm_cue *cue);
/* Poses a skin whose matrix is `world`, at a time that is so far from the present. The result
 * holds until the next call. */
const lm_placed_pose *lm_skins_pose(lm_index skin, float time_offset, const lm_matrix *world);
/* The batch with its box in this pose. The result holds until the next call. */
const lm_batch_record *lm_skins_batch(const lm_pose *pose, const lm_batch_record *batch);

/* The matrix from a bone's stored vertices. */
static inline const lm_matrix *lm_pose_bone(const lm_pose *pose, uint32_t bone)
{
    if (bone >= pose->skeleton.posed)
        lm_skeleton_advance(&lm_poses.items[pose - lm_poses.items].skeleton, bone + 1);
    return &pose->skeleton.bones[bone];
}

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
