/* Whether, and how deeply, a triangle lies in a body of any shape. */
#ifndef LM_PHYSICS_OVERLAP_H
#define LM_PHYSICS_OVERLAP_H

#include "body.h"

/* Moving the body by `depth` along the unit vector `normal` would leave it just touching. */
typedef struct {
    lm_vec3 normal;
    float depth;
} lm_overlap;

/* False if they are `margin` or more apart. Nearer than that, the depth may be negative. */
bool lm_overlap_find(const lm_body *body, const lm_triangle *triangle, float margin,
                     lm_overlap *overlap);

#endif
