/* The loop of a shipped game. A simulation links harness/simulation.c in place of this file. */
#include "play.h"

int lm_game_run(const lm_game *game)
{
    bool started = lm_play_start(game);
    while (started && lm_play_tick()) continue;
    lm_play_stop();
    return !started;
}
