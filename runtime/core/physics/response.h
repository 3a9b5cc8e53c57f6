/* What an island's contacts do to its bodies in one step. */
#ifndef LM_PHYSICS_RESPONSE_H
#define LM_PHYSICS_RESPONSE_H

#include "islands.h"

const char *lm_response_open(void);
/* Changes the bodies' velocities and spins, and sets their `move` to what takes them out of any
 * overlap. */
void lm_response_solve(const lm_island *island);
/* Once their moves are settled, makes the same bodies rebound, and reports what they touch. */
void lm_response_conclude(void);

#endif
