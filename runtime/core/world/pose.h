/* Works out world matrices and visibility from keyframes, parents and constraints. */
#ifndef LM_POSE_H
#define LM_POSE_H

#include "world.h"

const char *lm_pose_open(void);

/* Poses and measures every object in the order from scratch, as still ones need only once. */
void lm_pose_settle(void);
/* Poses, at the present time, the objects that have any flag in `mask`; or every live one, if the
 * order has to be rebuilt. Copy Camera is left out. */
void lm_pose_update(uint16_t mask);

/* Drawing borrows the world: between save and restore it may be posed for any time and camera. */
void lm_pose_save(void);
/* `offset` is in seconds from the present. `camera` may be NULL, to leave Copy Camera out. */
void lm_pose_show(float offset, const lm_matrix *camera);
void lm_pose_restore(void);

#endif
