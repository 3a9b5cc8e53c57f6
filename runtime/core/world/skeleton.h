/* Works out where a rig's bones are. Any moment can be read directly: nothing here keeps state. */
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

/* Whether two stances give the same pose, even if they are of different copies of a rig. */
bool lm_stances_match(const lm_stance *a, const lm_stance *b);
/* Fills in the bones' matrices in the rig's space: all, or only those that bear a socket. */
void lm_skeleton_pose(const lm_stance *stance, bool sockets_only, lm_matrix *bones);

#endif
