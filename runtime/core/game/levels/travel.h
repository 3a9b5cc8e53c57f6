/* Going to another level: where to, and the curtain that hides the change. session.c carries it
 * out.
 */
#ifndef LM_TRAVEL_H
#define LM_TRAVEL_H

#include "checkpoint.h"

typedef struct {
    uint32_t level;
    uint32_t previous; /* the level that was left for it, or LM_NONE */
    lm_checkpoint checkpoint;
} lm_destination;

/* Play begins in `level`, with the curtain open. */
void lm_travel_begin(uint32_t level);
/* Starts to close the curtain. Of several requests, the last counts. */
void lm_travel_request(const lm_destination *destination);
bool lm_travel_is_leaving(void);
/* Where the player starts from: in the level that is being left for, or else in this one. */
lm_destination lm_travel_whereabouts(void);

/* Moves the curtain by a step. True once it is closed, and the destination is to be opened. */
bool lm_travel_step(void);
void lm_travel_arrive(void);
/* How much of the picture the curtain hides, from 0 to 1. */
float lm_travel_curtain(void);

#endif
