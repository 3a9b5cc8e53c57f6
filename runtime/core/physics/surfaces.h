/* Finds bodies' contacts with scenery and with the walls. */
#ifndef LM_PHYSICS_SURFACES_H
#define LM_PHYSICS_SURFACES_H

#include "body.h"

const char *lm_surfaces_open(void);
/* Brings the contacts of the bodies that are awake up to date. */
void lm_surfaces_find(lm_body *const *bodies, uint32_t count);
/* The body has gone by `move` and `turn`, from where it had `margin`. Takes its contacts with
 * scenery along, if they still hold. */
void lm_surfaces_follow(lm_body *body, float margin, const lm_vec3 *move, const lm_vec3 *turn);

#endif
