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

/* Finds the patches, and returns how many, within `reach` of the body. They last until the next
 * call. */
int lm_patches_find(lm_body *body, float reach, lm_patch **found);

/* Leaves the four points, at most, that bear a body best. */
void lm_touch_reduce(lm_touch *touch);
/* The least gap of any point. */
float lm_touch_gap(const lm_touch *touch);

#endif
