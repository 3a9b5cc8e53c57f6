/* The character mover: turns what a character wants to do into the motion of its capsule. It knows
 * nothing of pads or cameras, so it can move any character. */
#ifndef LM_PHYSICS_MOVER_H
#define LM_PHYSICS_MOVER_H

#include "walk.h"

/* What a character wants to do in one step. */
typedef struct {
    float right, forward; /* shares of its walking speed, from -1 to 1 */
    float turn;           /* radians to the left */
    float speed;          /* its walking speed, at a size of 1 */
    bool jump;
} lm_intent;

/* Steers, jumps, falls and moves for one step. Returns the last portal entered, or NULL. After one,
 * the capsule may lean: stand it up, and then call lm_mover_emerge. */
const lm_portal *lm_mover_step(lm_body *body, lm_footing *footing, const lm_intent *intent);
/* Lifts a character clear of the partner of `entry`, if that lies in a floor. */
void lm_mover_emerge(lm_body *body, lm_footing *footing, const lm_portal *entry);

/* Whether the capsule is out of line with its gravity. If so, `up` is where it should point. */
bool lm_mover_leans(const lm_body *body, lm_vec3 *up);
/* Turns the capsule about its origin. `ahead` must be at right angles to `up`. */
void lm_mover_stand(lm_body *body, lm_vec3 up, lm_vec3 ahead);
/* Whether it is falling, far below all scenery, all portals and the point `home`. */
bool lm_mover_is_lost(const lm_body *body, lm_vec3 home);

#endif
