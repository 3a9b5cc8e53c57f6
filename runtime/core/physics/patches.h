/* Turns a body's touches with many triangles into a few flat patches. */
#ifndef LM_PHYSICS_PATCHES_H
#define LM_PHYSICS_PATCHES_H

#include "touch.h"

#define LM_MAX_PATCHES 6
#define LM_PATCH_TRIANGLES 4

typedef struct {
    lm_touch touch;
    lm_index object;
    bool beyond;
    float level;        /* along the normal from the body, a little in front of the surface */
    int triangle_count; /* it may be more than are listed */
    const lm_triangle *triangles[LM_PATCH_TRIANGLES];
} lm_patch;

typedef struct {
    int count;
    float reach;         /* within which they hold, which may be less than was asked for */
    float lost_gap;      /* the least of any touch that found no room */
    uint32_t work;       /* that finding them took, in triangles checked against a plane */
    uint32_t whole_work; /* the same, or what it would have been if not given up */
    lm_patch items[LM_MAX_PATCHES];
} lm_patches;

/* Finds the patches within `reach` of the body, and sets `pressed`. It may give up and return
 * false, once it sees that the work would be more than `limit`. */
bool lm_patches_find(lm_body *body, float reach, uint32_t limit, lm_patches *patches);

/* Leaves the four points, at most, that bear a body best. */
void lm_touch_reduce(lm_touch *touch);
/* The least gap of any point. */
float lm_touch_gap(const lm_touch *touch);

#endif
