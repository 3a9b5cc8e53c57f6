/* Calls the game's own code, and answers the step's events. */
#ifndef LM_CALLBACKS_H
#define LM_CALLBACKS_H

#include "../../liminal.h"

/* The game's callbacks. They are the process's, and outlast each level. */
extern lm_game lm_callbacks;

/* Opens the event queue, and asks for the events that the game has callbacks for. */
const char *lm_callbacks_open(void);
void lm_callbacks_update(void);
/* Empties the queue, and then finds each body's triggers in turn. Each event goes to the game's own
 * code first, and then to the rules. */
void lm_callbacks_deliver(void);

#endif
