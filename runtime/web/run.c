/* The browser owns the loop, so lm_game_run starts the game and leaves, and the page ticks it. */
#include "../core/backend.h"
#include "../core/game/play.h"
#include "../gl/render.h"
#include "page.h"

int lm_game_run(const lm_game *game)
{
    if (!lm_play_start(game)) return 1;
    lm_play_draw();
    lm_backend_poll(&(lm_pad){0}); /* from which the page learns the game's keys */
    lm_page_hand_over();
}

/* `milliseconds` is how long the game has been played, pauses left out. */
LM_EXPORT("tick") void lm_web_tick(double milliseconds)
{
    lm_play_tick((uint64_t)(milliseconds * 1000));
}

/* A context that has been lost comes back empty. */
LM_EXPORT("restore_graphics") void lm_web_restore_graphics(void)
{
    const char *error = lm_gl_open();
    if (error)
        lm_page_alert(error);
    else
        lm_play_draw();
}
