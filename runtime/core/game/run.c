/* The loop of a shipped game. harness/simulation.c and web/run.c each take this file's place. */
#include "../backend.h"
#include "play.h"

static void loop(void)
{
    uint64_t start_us = lm_backend_microseconds();
    for (lm_tick tick; (tick = lm_play_tick(lm_backend_microseconds() - start_us)) != LM_TICK_QUIT;)
        if (tick == LM_TICK_IDLE) lm_backend_rest();
}

int lm_game_run(const lm_game *game)
{
    volatile char gap[lm_backend_stack_gap()];
    (void)(gap[0] = 0);
    bool started = lm_play_start(game);
    if (started) loop();
    lm_play_stop();
    return !started;
}
