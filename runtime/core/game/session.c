#include "session.h"

#include "../backend.h"
#include "../world/pose.h"
#include "audio.h"
#include "callbacks.h"
#include "level.h"
#include "levels/level_file.h"
#include "levels/manifest.h"
#include "levels/travel.h"
#include "rules/variables.h"
#include "saves/saves.h"
#include "screen/menu.h"

static bool is_drawn;

static const char *open_level(uint32_t number)
{
    lm_level_source source = {.number = number, .drawn = is_drawn};
    const char *error = lm_level_file_read(&source);
    lm_audio_feed();
    return error ? error : lm_level_open(&source);
}

static const char *logged(const char *error)
{
    lm_game_log("@error %s", error);
    lm_level_close();
    return error;
}

const char *lm_session_open(const lm_game *game, lm_screen screen)
{
    lm_callbacks = game ? *game : (lm_game){0};
    is_drawn = screen != LM_SCREEN_NONE;
    lm_audio_start(screen == LM_SCREEN_SHOWN);
    const char *error = is_drawn ? lm_backend_open(screen == LM_SCREEN_HIDDEN) : NULL;
    if (!error) error = lm_manifest_open();
    if (error) return logged(error);
    lm_manifest_each_variable(lm_variables_declare);
    lm_travel_begin(lm_manifest_start());
    if ((error = open_level(lm_manifest_start()))) return logged(error);
    if (lm_callbacks.start) lm_callbacks.start();
    lm_level_start();
    return NULL;
}

static const char *change_level(lm_pad pad)
{
    lm_destination to = lm_travel_whereabouts();
    lm_level_close();
    const char *error = open_level(to.level);
    if (error) return logged(error);
    lm_travel_arrive();
    lm_checkpoint_apply(&to.checkpoint);
    lm_pose_update(LM_LIVE);
    lm_menu_ignore_held(pad);
    lm_level_start();
    return NULL;
}

/* A level that is being left stands still, so nothing in it can undo the player's way out. */
const char *lm_session_step(lm_pad pad)
{
    lm_saves_step();
    lm_audio_feed();
    if (lm_travel_step()) return change_level(pad);
    if (!lm_travel_is_leaving()) lm_level_step(pad);
    return NULL;
}

void lm_session_close(void)
{
    lm_saves_finish();
    lm_level_close();
    lm_audio_stop();
    lm_variables_forget();
    lm_manifest_close();
    lm_backend_close();
}
