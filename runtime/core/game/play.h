/* Plays in real time. run.c calls these in a loop; a platform that may not block calls them itself.
 */
#ifndef LM_PLAY_H
#define LM_PLAY_H

#include "../../liminal.h"

/* False if the game cannot be played, once the player has been told why. */
bool lm_play_start(const lm_game *game);
/* Takes the steps that are due, if any, and draws a frame. False once the player has left. */
bool lm_play_tick(void);
/* Call it whether or not lm_play_start worked. */
void lm_play_stop(void);

#endif
