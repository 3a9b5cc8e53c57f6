/* Steps follow a timer and not the screen, so they come at 60 Hz on a 50 Hz console too. */
#include "play.h"

#include "../backend.h"
#include "callbacks.h"
#include "level.h"
#include "startup.h"
#include "stats.h"

#define MOST_STEPS 4 /* between frames; a game that needs more slows down */
#define SECOND 1000000

static struct {
    uint64_t start_us, steps;
    uint32_t busy_us; /* with the last frame and its steps */
    bool warned;
} play;

bool lm_play_start(const lm_game *game)
{
    lm_backend_start();
    const char *error = lm_startup(game, LM_SCREEN_SHOWN);
    if (error) lm_backend_alert(error);
    play.start_us = lm_backend_microseconds();
    play.steps = 0;
    return !error;
}

static void draw(uint64_t since_us)
{
    const lm_plan *plan = lm_level_plan();
    if (plan->dropped && !play.warned) {
        lm_game_log("A frame had no room for all that is in view. Raise Spare Objects.");
        play.warned = true;
    }
    uint32_t planning_us = (uint32_t)(lm_backend_microseconds() - since_us);
    const char *caption = lm_stats_caption(plan, play.busy_us);
    play.busy_us = planning_us + lm_backend_draw(plan, lm_callbacks.draw, caption);
}

bool lm_play_tick(void)
{
    lm_pad pad;
    if (!lm_backend_poll(&pad)) return false;
    uint64_t now = lm_backend_microseconds(), due = (now - play.start_us) * 60 / SECOND;
    if (due == play.steps) {
        lm_backend_rest();
        return true;
    }
    if (due - play.steps > MOST_STEPS) play.steps = due - MOST_STEPS;
    for (; play.steps < due; play.steps++) lm_level_step(pad);
    draw(now);
    return true;
}

void lm_play_stop(void) { lm_shutdown(); }
