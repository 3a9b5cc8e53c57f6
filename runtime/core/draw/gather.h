/* Finds what one view can see of the world as it is posed, and queues it. */
#ifndef LM_GATHER_H
#define LM_GATHER_H

#include "plan.h"
#include "views.h"

#define LM_FAR_AWAY 1e12f

typedef struct {
    const lm_draw *first;
    float nearest, farthest; /* the distances between which all of it lies */
    uint32_t dropped;        /* batches that there was no room to cut */
} lm_gathered;

const char *lm_gather_open(void);
/* Forgets the last frame. */
void lm_gather_reset(void);
lm_gathered lm_gather(const lm_view *view, const lm_camera *camera);

#endif
