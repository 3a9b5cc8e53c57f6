/* Finds what one view can see of the world as it is posed, and queues as much as there is room for.
 */
#ifndef LM_GATHER_H
#define LM_GATHER_H

#include "cull.h"
#include "plan.h"

typedef struct {
    lm_draw *first;
    lm_culled culled;
    uint32_t dropped; /* objects that there was no room for */
    bool gave_way;    /* one of those is large, so the view had better show the limit colour */
} lm_gathered;

const char *lm_gather_open(void);
void lm_gather(const lm_view *view, const lm_camera *camera, lm_gathered *result);

#endif
