#include "clock.h"

#include "../base/arena.h"
#include "world.h"

/* Sixtieths do not add up exactly, and a step that is due on a frame must not land just short. */
#define SLACK 1e-6
#define LONGEST_TICK 0.25f /* seconds; a clock that goes further in a step has leapt */

lm_clock_state lm_clock;

const char *lm_clock_open(void)
{
    LM_ADOPT(lm_clock);
    lm_clock.rate = 1;
    return NULL;
}

void lm_clock_step(void)
{
    lm_world.step++;
    lm_clock_jump(lm_clock.time + lm_clock.rate / 60);
    float frames = fabsf(lm_clock.frame - lm_clock.stepped_frame);
    lm_clock.leapt = frames > LONGEST_TICK * lm_scene.settings->frames_per_second;
    lm_clock.stepped_frame = lm_clock.frame;
}

void lm_clock_jump(double time)
{
    lm_clock.time = time;
    lm_clock.frame = lm_clock_frame_at(time);
}

float lm_clock_frame_at(double time)
{
    const lm_scene_record *settings = lm_scene.settings;
    bool loops = settings->flags & LM_SCENE_LOOPS;
    double frame = time * (double)settings->frames_per_second;
    double count = (double)settings->frame_count;
    if (loops) frame -= count * floor((frame + SLACK) / count);
    return lm_clamp((float)frame, 0, settings->frame_count - (loops ? 0 : 1));
}

uint32_t lm_steps_in(float seconds) { return (uint32_t)lm_clamp(seconds * 60 + 0.5f, 1, 1e9f); }
