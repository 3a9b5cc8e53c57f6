/* Holds a frame's instances and draws, and puts each view's draws in order. */
#ifndef LM_QUEUE_H
#define LM_QUEUE_H

#include "plan.h"

#define LM_BANDS 12
#define LM_SKY_BAND (LM_BANDS + 1) /* for what is round the camera and follows it */

const char *lm_queue_open(void);
/* How many instances a frame can have. They lie in one array, from lm_queue_instances(). */
uint32_t lm_queue_capacity(void);
const lm_instance *lm_queue_instances(void);
/* Whether the frame still has room for so many more. */
bool lm_queue_has_room(uint32_t instances, uint32_t draws);
/* The draws that a mesh takes if its batches are not culled one by one: one for each material. */
uint32_t lm_queue_fewest_draws(const lm_mesh_record *mesh);

/* These two return NULL, and hit LM_BUDGET_MESHES, if there is no room. Of an instance, only
 * `lights` is set. */
lm_instance *lm_queue_instance(void);
lm_draw *lm_queue_draw(const lm_draw *draw);
/* Links the draws from number `from` on: floors, other opaque ones, skies, decals, and then the
 * blended ones from far to near. Of the opaque, those with a band come first, and the rest by
 * material. */
lm_draw *lm_queue_link(uint32_t from);

#endif
