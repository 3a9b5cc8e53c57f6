/* The triangles that a body may touch. In a portal's mouth these are the ones in front of the
 * portal, the ones in front of its partner as they appear through it, and a rim. */
#ifndef LM_PHYSICS_NEARBY_H
#define LM_PHYSICS_NEARBY_H

#include "body.h"

#define LM_MAX_NEARBY 256

typedef struct {
    uint32_t count;
    bool incomplete; /* there were too many */
    const lm_triangle *triangles[LM_MAX_NEARBY];
} lm_nearby;

const char *lm_nearby_open(void);
/* The triangles that may meet `box`, which is round the body. The result lasts until the next call.
 */
const lm_nearby *lm_nearby_find(const lm_body *body, const lm_box *box);

#endif
