/* Turns a body's touches with many triangles into a few flat patches. */
#ifndef LM_PHYSICS_PATCHES_H
#define LM_PHYSICS_PATCHES_H

#include "touch.h"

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
    lm_patch *items;
    int count;
    float reach;   /* within which they hold, which may be less than was asked for */
    uint32_t work; /* that finding them took, in triangles checked against a plane */
} lm_patches;

/* Finds the patches within `reach` of the body, and sets `pressed`. They last until the next call.
 */
lm_patches lm_patches_find(lm_body *body, float reach);

/* Leaves the four points, at most, that bear a body best. */
void lm_touch_reduce(lm_touch *touch);
/* The least gap of any point. */
float lm_touch_gap(const lm_touch *touch);

#endif
