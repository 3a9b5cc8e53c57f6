/* Keeps world matrices, visibility and bounds up to date, for the present and for each view. */
#ifndef LM_POSE_H
#define LM_POSE_H

#include "world.h"

/* Poses and measures every object, as still ones need only once. */
const char *lm_pose_open(void);

/* Poses, at the present time, the objects that have any flag in `mask`; or every live one, if the
 * order has to be rebuilt. Copy Camera is left out. */
void lm_pose_update(uint16_t mask);
/* Poses what the clock and the game's `update` have moved. */
void lm_pose_before_physics(void);
/* Poses what follows the bodies, and what the game's callbacks have moved since. */
void lm_pose_after_physics(void);

/* Drawing borrows the world: between save and restore it may be posed for any time and camera. */
void lm_pose_save(void);
/* `offset` is in seconds from the present. `camera` may be NULL, to leave Copy Camera out. */
void lm_pose_show(float offset, const lm_matrix *camera);
void lm_pose_restore(void);

#endif
