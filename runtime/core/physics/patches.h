/* Turns a body's touches with many triangles into a few flat patches. */
#ifndef LM_PHYSICS_PATCHES_H
#define LM_PHYSICS_PATCHES_H

#include "touch.h"

#define LM_PATCH_TRIANGLES 4

typedef struct {
    lm_touch touch;
    lm_index object;
    bool beyond;
    int triangle_count; /* it may be more than are listed */
    const lm_triangle *triangles[LM_PATCH_TRIANGLES];
} lm_patch;

/* Returns how many there are within the body's reach. They last until the next call. */
int lm_patches_find(lm_body *body, lm_patch **found);

/* Leaves the four points, at most, that bear a body best. */
void lm_touch_reduce(lm_touch *touch);
/* The least gap of any point. */
float lm_touch_gap(const lm_touch *touch);

#endif
