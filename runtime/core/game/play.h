/* Plays in real time. run.c calls these in a loop, and web/run.c leaves that to the browser. */
#ifndef LM_PLAY_H
#define LM_PLAY_H

#include "../../liminal.h"

typedef enum { LM_TICK_IDLE, LM_TICK_DREW, LM_TICK_QUIT } lm_tick;

/* False if the game cannot be played, once the player has been told why. */
bool lm_play_start(const lm_game *game);
/* Takes the steps that are due after `played_us` of play, and if there were any, draws a frame. */
lm_tick lm_play_tick(uint64_t played_us);
/* Draws a frame without taking a step. */
void lm_play_draw(void);
/* Call it whether or not lm_play_start worked. */
void lm_play_stop(void);

#endif
