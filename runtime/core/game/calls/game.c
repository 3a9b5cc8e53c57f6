/* The calls for the log, the pad, the clock and the camera. */
#include <stdarg.h>
#include <stdio.h>

#include "../../backend.h"
#include "../../world/clock.h"
#include "../../world/timeline.h"
#include "../cameras.h"
#include "../input.h"
#include "calls.h"

void lm_game_log(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    lm_backend_print(line);
}

lm_pad lm_pad_get(void) { return lm_input_pad(); }

float lm_clock_get(void)
{
    LM_REQUIRE_LEVEL();
    if (!(lm_scene.settings->flags & LM_SCENE_LOOPS)) return (float)lm_clock.time;
    return lm_clock.frame / lm_scene.settings->frames_per_second;
}

void lm_clock_set(float seconds)
{
    if (!lm_scene.settings) return;
    lm_clock_jump((double)seconds);
    lm_timeline_forget();
}

void lm_clock_set_rate(float rate) { lm_clock.rate = (double)rate; }

lm_object lm_camera_get(void)
{
    LM_REQUIRE_LEVEL();
    lm_index index = lm_cameras_viewer();
    return lm_world.slots[index].flags & LM_ALIVE ? lm_handle_of(index) : LM_NO_OBJECT;
}

bool lm_camera_set(lm_object camera)
{
    lm_index index = lm_index_of(camera);
    if (camera != LM_NO_OBJECT && (index == LM_NO_INDEX || lm_record_of(index)->camera == LM_NONE))
        return false;
    lm_cameras_choose(camera);
    return true;
}
