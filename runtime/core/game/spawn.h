/* Spawning and destroying objects, each with all its descendants. */
#ifndef LM_SPAWN_H
#define LM_SPAWN_H

const char *lm_spawn_open(void);

#endif
