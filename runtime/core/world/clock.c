#include "clock.h"

#include "../game/history.h"
#include "../scene/scene.h"

/* Sixtieths do not add up exactly, and a step that is due on a frame must not land just short. */
#define SLACK 1e-6

static double now, speed;

static bool loops(void) { return lm_scene.settings->flags & LM_SCENE_LOOPS; }

void lm_clock_open(void)
{
    now = 0;
    speed = 1;
}

void lm_clock_advance(void) { now += speed / 60; }
double lm_clock_time(void) { return now; }
void lm_clock_jump(double time) { now = time; }

float lm_clock_frame(double time)
{
    const lm_scene_record *settings = lm_scene.settings;
    double frame = time * (double)settings->frames_per_second;
    double count = (double)settings->frame_count;
    if (loops()) frame -= count * floor((frame + SLACK) / count);
    return lm_clamp((float)frame, 0, settings->frame_count - (loops() ? 0 : 1));
}

float lm_clock_get(void)
{
    if (!loops()) return (float)now;
    return lm_clock_frame(now) / lm_scene.settings->frames_per_second;
}

void lm_clock_set(float seconds)
{
    now = (double)seconds;
    lm_history_forget();
}

void lm_clock_set_rate(float rate) { speed = (double)rate; }
