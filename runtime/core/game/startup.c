#include "startup.h"

#include "../backend.h"
#include "../base/arena.h"
#include "callbacks.h"
#include "level.h"
#include "rules/variables.h"

static const char *open_first_level(bool drawn)
{
    lm_level_source source = {.drawn = drawn};
    source.file = lm_backend_read("scene.l64", &source.size);
    if (source.file) return lm_level_open(&source);
    return source.size ? LM_OUT_OF_MEMORY : "filesystem/scene.l64 is missing. Export the scene.";
}

const char *lm_startup(const lm_game *game, lm_screen screen)
{
    lm_callbacks = game ? *game : (lm_game){0};
    bool drawn = screen != LM_SCREEN_NONE;
    const char *error = drawn ? lm_backend_open(screen == LM_SCREEN_HIDDEN) : NULL;
    if (!error) error = open_first_level(drawn);
    if (error)
        lm_game_log("@error %s", error);
    else
        lm_level_start();
    return error;
}

void lm_shutdown(void)
{
    lm_level_close();
    lm_variables_reset();
    lm_backend_close();
}
