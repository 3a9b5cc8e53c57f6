/* Loads the scene, and plays it in real time or by a script. */
#include <stdarg.h>
#include <stdio.h>

#include "../backend.h"
#include "../base/arena.h"
#include "../world/world.h"
#include "simulation.h"
#include "stats.h"

#define MOST_STEPS 4 /* between frames; a game that needs more slows down */
#define SECOND 1000000

void lm_game_log(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    lm_backend_print(line);
}

static const char *load(void)
{
    size_t size;
    void *data = lm_backend_read("scene.l64", &size);
    if (!data)
        return size ? LM_OUT_OF_MEMORY : "filesystem/scene.l64 is missing. Export the scene.";
    const char *error = lm_world_open(data, size);
    return error ? error : lm_plan_open();
}

/* Steps follow a timer and not the screen, so they come at 60 Hz on a 50 Hz console too. */
static void play(void)
{
    uint64_t start = lm_backend_microseconds(), stepped = 0;
    uint32_t busy_us = 0;
    bool warned = false;
    for (lm_pad pad; lm_backend_poll(&pad);) {
        uint64_t now = lm_backend_microseconds(), due = (now - start) * 60 / SECOND;
        if (due == stepped) {
            lm_backend_rest();
            continue;
        }
        if (due - stepped > MOST_STEPS) stepped = due - MOST_STEPS;
        for (; stepped < due; stepped++) {
            lm_world_step(pad);
            lm_stats_step();
        }
        const lm_plan *plan = lm_plan_frame();
        if (plan->dropped && !warned) {
            lm_game_log("A frame had no room for all that is in view. Raise Spare Objects.");
            warned = true;
        }
        uint32_t planning_us = (uint32_t)(lm_backend_microseconds() - now);
        busy_us = planning_us +
                  lm_backend_draw(plan, lm_world.game.draw, lm_stats_caption(plan, busy_us));
    }
}

int lm_game_run(const lm_game *game)
{
    lm_backend_start();
    bool scripted = lm_simulation_open();
    const char *error = load();
    bool draws = !scripted || lm_simulation_draws();
    if (!error && draws) error = lm_backend_open(scripted);
    if (error) {
        lm_game_log("@error %s", error);
        if (!scripted) lm_backend_alert(error);
    } else {
        lm_world_start(game);
        (scripted ? lm_simulation_run : play)();
    }
    lm_backend_close();
    lm_world_close();
    return error != NULL;
}
