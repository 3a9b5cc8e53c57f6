/* Finds the contacts between bodies, and the islands that they join bodies into. */
#ifndef LM_PHYSICS_ISLANDS_H
#define LM_PHYSICS_ISLANDS_H

#include "body.h"

/* Bodies that are awake and touch, from the lowest to the highest. */
typedef struct {
    lm_body *const *bodies;
    uint32_t count;
} lm_island;

const char *lm_islands_open(void);
/* Wakes the bodies that others run into, and finds the contacts of every pair. Returns all the
 * bodies that are now awake. */
lm_island lm_islands_find_pairs(void);
/* Once all contacts have been found, gives each island in turn, and then returns false. */
bool lm_islands_next(lm_island *island);

#endif
