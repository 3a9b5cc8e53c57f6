/* The world clock. Time runs on without wrapping, so that history can tell one loop from the next;
 * only the frame that it stands for wraps. */
#ifndef LM_CLOCK_H
#define LM_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double time, rate;
    float frame;         /* that `time` stands for */
    float stepped_frame; /* that the last step began on */
    bool leapt;          /* it was set, or wrapped round, between that step and the one before */
} lm_clock_state;

/* Only `rate` may be written from outside. */
extern lm_clock_state lm_clock;

const char *lm_clock_open(void);
void lm_clock_step(void);
void lm_clock_jump(double time);
/* Frames since the scene's first, within its range. */
float lm_clock_frame_at(double time);

/* The whole number of steps that is nearest to a time, but one at least. */
uint32_t lm_steps_in(float seconds);

#endif
