/* Where a character has been sent, and how it steers there. It goes straight, or straight through
 * one portal if that is the shorter way. */
#ifndef LM_ERRAND_H
#define LM_ERRAND_H

#include "../../physics/mover.h"

typedef struct {
    lm_object goal;        /* stale if there is none */
    float speed, distance; /* at a size of 1; it stops that far away */
    bool has_arrived;      /* it sets off again if the goal moves away */
} lm_errand;

static inline bool lm_errand_is_under_way(const lm_errand *errand)
{
    return !errand->has_arrived && lm_index_of(errand->goal) != LM_NO_INDEX;
}

/* What the character does in this step, to walk along its capsule's Y to the goal. */
lm_intent lm_errand_steer(lm_errand *errand, const lm_body *body);

#endif
