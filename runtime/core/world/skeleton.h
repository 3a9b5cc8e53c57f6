/* Works out where a rig's bones are. Any moment can be read directly. */
#ifndef LM_SKELETON_H
#define LM_SKELETON_H

#include "../base/matrix.h"
#include "../scene/rigs.h"

#define LM_MAX_LAYERS 3 /* motions that blend at once */

typedef struct {
    const lm_motion_record *motion;
    float frame, weight;
} lm_layer;

/* All that decides a rig's pose. The layers' weights add up to 1. */
typedef struct {
    const lm_rig_record *rig;
    uint32_t count;
    lm_layer layers[LM_MAX_LAYERS];
} lm_stance;

/* A stance's bones, as far as they have been worked out. Their space is the rig's, counted from
 * `center` in units of which `per_metre` make a metre. */
typedef struct {
    lm_stance stance;
    lm_matrix *bones;
    lm_vec3 center;
    float per_metre;
    uint32_t posed;                     /* how many of the bones, from the first */
    const int16_t *next[LM_MAX_LAYERS]; /* the keys of the bone after those */
} lm_skeleton;

/* Whether two stances give the same pose, even if they are of different copies of a rig. */
bool lm_stances_match(const lm_stance *a, const lm_stance *b);
/* Finds a box, in the rig's space, round the skins of a rig that has this layer alone. */
void lm_layer_box(const lm_layer *layer, lm_vec3 *center, lm_vec3 *half);

/* Starts again from the first bone. */
void lm_skeleton_rewind(lm_skeleton *skeleton);
/* Goes on until `count` bones are posed, which must be more than are already. */
void lm_skeleton_advance(lm_skeleton *skeleton, uint32_t count);
/* Fills in the matrices, in the rig's space, of only those bones that bear a socket. */
void lm_skeleton_pose_sockets(const lm_stance *stance, lm_matrix *bones);

#endif
