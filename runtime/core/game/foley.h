/* The sounds of movement: a body's impacts, and the player's steps, jumps and landings. */
#ifndef LM_FOLEY_H
#define LM_FOLEY_H

#include "../world/world.h"

const char *lm_foley_open(void);
void lm_foley_step(void);
/* The body has begun to touch something, which it closed in on at `speed`. */
void lm_foley_touch(lm_index body, float speed);

#endif
