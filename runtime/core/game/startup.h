/* What every way of running a game begins and ends with. */
#ifndef LM_STARTUP_H
#define LM_STARTUP_H

#include "../../liminal.h"

typedef enum { LM_SCREEN_NONE, LM_SCREEN_HIDDEN, LM_SCREEN_SHOWN } lm_screen;

/* Opens the back end and the first level, and calls the game's `start`. `game` may be NULL. Returns
 * NULL, or a sentence that says what is wrong, which it has logged. lm_backend_start comes first.
 */
const char *lm_startup(const lm_game *game, lm_screen screen);
/* Call it whether or not lm_startup worked. On the console it does not return. */
void lm_shutdown(void);

#endif
