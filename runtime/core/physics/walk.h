/* Slides a character's capsule through the world, and keeps it on the ground. */
#ifndef LM_PHYSICS_WALK_H
#define LM_PHYSICS_WALK_H

#include "body.h"

#define LM_LEVEL 0.7f /* the cosine of the steepest slope that a character can stand on */

/* The highest stair that it climbs. */
static inline float lm_step_height(const lm_body *body)
{
    float share = body->character->step_share > 0 ? body->character->step_share : 0.2f;
    return share * (body->half.z + body->inner + body->inner);
}

/* What the last move ended on. */
typedef struct {
    bool grounded;
    uint8_t foothold;   /* steps for which it can still jump */
    lm_object platform; /* the scenery underfoot */
    lm_vec3 downhill;   /* level and of unit length while it touches a steep slope, or zero */
} lm_footing;

/* Moves the capsule by one step of its velocity and by `carried`. Returns the last portal entered.
 */
const lm_portal *lm_walk(lm_body *player, lm_vec3 carried, lm_footing *footing);

#endif
