/* The characters that rules and code send walking. Each is a capsule on the player's own mover. */
#ifndef LM_WALKERS_H
#define LM_WALKERS_H

#include "errand.h"

const char *lm_walkers_open(void);
void lm_walkers_step(void);

/* The errand of a walker or of the player. NULL for any other object, or for LM_NO_INDEX. */
lm_errand *lm_walkers_errand(lm_index object);
/* Goes up whenever an errand has ended, in whatever way. */
uint32_t lm_walkers_revision(void);

#endif
