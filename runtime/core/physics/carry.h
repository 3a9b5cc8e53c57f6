/* The body that the player holds. It stays a body, steered toward a point in front of the eye. */
#ifndef LM_PHYSICS_CARRY_H
#define LM_PHYSICS_CARRY_H

#include "body.h"

/* Picks up, holds or drops, as the pad says. */
void lm_carry_step(const lm_body *player);
void lm_carry_drop(void);
/* Any body, or the player, has gone into `entry`. */
void lm_carry_crossed(const lm_body *body, const lm_portal *entry);

#endif
