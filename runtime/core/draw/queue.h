/* Holds a frame's instances and draws, and puts each view's draws in order. */
#ifndef LM_QUEUE_H
#define LM_QUEUE_H

#include "plan.h"

const char *lm_queue_open(void);
/* How many instances a frame can have. They lie in one array, from lm_queue_instances(). */
uint32_t lm_queue_capacity(void);
const lm_instance *lm_queue_instances(void);

/* Empties the queue for a new frame. */
void lm_queue_reset(void);
/* NULL if there is no room. Only its `lights` is set. */
lm_instance *lm_queue_instance(void);
void lm_queue_draw(const lm_draw *draw);
/* Returns the draws since the last call: the opaque ones by material, the decals, and then the
 * blended ones from far to near. */
const lm_draw *lm_queue_take(void);
/* How many instances and draws of this frame found no room. */
uint32_t lm_queue_dropped(void);

#endif
