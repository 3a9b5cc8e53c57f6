/* The body that the player holds, lm_world.carried. It stays a body, and is steered toward a point
 * in front of the eye. `look` is the unit vector along which the player looks. */
#ifndef LM_PHYSICS_CARRY_H
#define LM_PHYSICS_CARRY_H

#include "body.h"

const char *lm_carry_open(void);
/* Whether the body is loose, and neither too heavy nor too large. */
bool lm_carry_can_lift(const lm_body *player, const lm_body *body);
/* Picks the body up, in place of any other. `through` is the portal that the player reaches into
 * for it, or NULL. */
void lm_carry_take(const lm_body *body, const lm_portal *through);
/* Steers the carried body for one step, or drops it if it has been torn away. */
void lm_carry_hold(const lm_body *player, lm_vec3 look);
void lm_carry_drop(void);
/* Any body, or the player, has gone into `entry`. */
void lm_carry_crossed(const lm_body *body, const lm_portal *entry);

#endif
