/* Spawning and destroying objects, each with all its descendants. */
#ifndef LM_SPAWN_H
#define LM_SPAWN_H

#include "../world/world.h"

const char *lm_spawn_open(void);
/* Returns the copy, or LM_NO_INDEX if spare slots, constraints, tasks or bodies have run out. */
lm_index lm_spawn_copy(lm_index original);
void lm_spawn_destroy(lm_index root);

#endif
