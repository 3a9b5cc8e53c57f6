/* Steps follow a timer and not the screen, so they come at 60 Hz on a 50 Hz console too. */
#include "play.h"

#include "../backend.h"
#include "callbacks.h"
#include "level.h"
#include "session.h"
#include "stats.h"

#define MOST_STEPS 4 /* between frames; a game that needs more slows down */
#define SECOND 1000000
#define EARLINESS (SECOND / 60 / 4) /* by which a tick that would take no step takes the next */

static struct {
    uint64_t steps;
    uint32_t busy_us; /* with the last frame and its steps */
} play;

bool lm_play_start(const lm_game *game)
{
    lm_backend_start();
    const char *error = lm_session_open(game, LM_SCREEN_SHOWN);
    if (error) lm_backend_alert(error);
    play.steps = 0;
    return !error;
}

static void draw(uint64_t since_us)
{
    const lm_plan *plan = lm_level_plan();
    uint32_t planning_us = (uint32_t)(lm_backend_microseconds() - since_us);
    const char *caption = lm_stats_caption(plan, play.busy_us);
    play.busy_us = planning_us + lm_backend_draw(plan, lm_callbacks.draw, caption);
}

void lm_play_draw(void) { draw(lm_backend_microseconds()); }

/* On a 60 Hz display, ticks may fall where steps do. Without EARLINESS, the least jitter would then
 * give some frames no step and others two. */
static uint64_t steps_due(uint64_t played_us)
{
    uint64_t due = played_us * 60 / SECOND;
    return due > play.steps ? due : (played_us + EARLINESS) * 60 / SECOND;
}

lm_tick lm_play_tick(uint64_t played_us)
{
    uint64_t due = steps_due(played_us);
    if (due <= play.steps) return LM_TICK_IDLE;
    lm_pad pad;
    if (!lm_backend_poll(&pad)) return LM_TICK_QUIT;
    uint64_t start_us = lm_backend_microseconds();
    if (due - play.steps > MOST_STEPS) play.steps = due - MOST_STEPS;
    for (; play.steps < due; play.steps++) {
        const char *error = lm_session_step(pad);
        if (!error) continue;
        lm_backend_alert(error);
        return LM_TICK_QUIT;
    }
    draw(start_us);
    return LM_TICK_DREW;
}

void lm_play_stop(void) { lm_session_close(); }
