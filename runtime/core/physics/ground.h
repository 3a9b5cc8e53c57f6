/* A shortcut for a body over open ground, where it need only meet one plane. */
#ifndef LM_PHYSICS_GROUND_H
#define LM_PHYSICS_GROUND_H

#include "nearby.h"
#include "touch.h"

/* If one plane stands for all the triangles, returns a triangle in it and sets `touch`, which may
 * have no points. `*reach` may come back shorter: it is how far the plane can be trusted. */
const lm_triangle *lm_ground_find(const lm_body *body, const lm_nearby *nearby, float *reach,
                                  lm_touch *touch);

#endif
