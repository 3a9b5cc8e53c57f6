/* What the player's hands can get at: a body to pick up, or an object that has a USE rule. */
#ifndef LM_REACH_H
#define LM_REACH_H

#include "../physics/body.h"

typedef struct {
    lm_body *liftable;       /* NULL if it is not a body that the player can lift */
    lm_index usable;         /* it, or the ancestor whose rule it uses; or LM_NO_INDEX */
    const lm_portal *portal; /* through which it is reached, or NULL */
} lm_reached;

/* Of the things in sight and within reach, finds the one that lies most nearly along `look`. */
lm_reached lm_reach(const lm_body *player, lm_vec3 look);

#endif
