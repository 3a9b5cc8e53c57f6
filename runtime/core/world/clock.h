/* The world clock. Time runs on without wrapping, so that history can tell one loop from the next;
 * only the frame that it stands for wraps. */
#ifndef LM_CLOCK_H
#define LM_CLOCK_H

void lm_clock_open(void);
void lm_clock_advance(void);
double lm_clock_time(void);
void lm_clock_jump(double time);
/* Frames since the scene's first, within its range. */
float lm_clock_frame(double time);

#endif
