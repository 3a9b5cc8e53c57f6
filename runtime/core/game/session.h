/* A game from its start to its end, level after level. Every way of running one goes through this.
 */
#ifndef LM_SESSION_H
#define LM_SESSION_H

#include "../../liminal.h"

typedef enum { LM_SCREEN_NONE, LM_SCREEN_HIDDEN, LM_SCREEN_SHOWN } lm_screen;

/* Opens the back end and the level that play begins in. `game` may be NULL. Returns NULL, or a
 * sentence that says what is wrong, which it has logged. lm_backend_start comes first. */
const char *lm_session_open(const lm_game *game, lm_screen screen);
/* Advances by LM_STEP, which may bring another level. Returns as above. After an error, no level is
 * open, and only lm_session_close may follow. */
const char *lm_session_step(lm_pad pad);
/* Call it whether or not lm_session_open worked. On the console it does not return. */
void lm_session_close(void);

#endif
