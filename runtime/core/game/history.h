/* Where the player and the bodies have been, for views into the past and journeys to it. */
#ifndef LM_HISTORY_H
#define LM_HISTORY_H

#include "../world/world.h"

#define LM_MAX_SELVES 4

const char *lm_history_open(void);
/* Called after every step. */
void lm_history_record(void);
void lm_history_forget(void);

/* Writes into the world the matrices that the bodies had at `time`, if it is remembered. */
void lm_history_show(double time);
/* The player's matrices at `time`, one for each passage through it other than the present moment,
 * latest first. Returns how many. */
uint32_t lm_history_selves(double time, lm_matrix selves[LM_MAX_SELVES]);
/* Sets the clock, and puts the bodies back as they were then. The player and its load stay. */
void lm_history_travel(double time);

#endif
