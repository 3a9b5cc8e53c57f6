/* The game's one save. The chip is left alone until a rule or the game's code has to do with it. */
#ifndef LM_SAVES_H
#define LM_SAVES_H

#include <stdbool.h>

/* As a level opens: gives has_save and can_save their values, if the game has those variables. */
const char *lm_saves_open(void);
/* Goes on writing. True while there is more to write. */
bool lm_saves_step(void);
/* Writes all that is left, however long that takes, and forgets the chip. */
void lm_saves_finish(void);

#endif
