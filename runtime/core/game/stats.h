/* The line of figures that L puts on the screen. */
#ifndef LM_STATS_H
#define LM_STATS_H

#include "../draw/plan.h"

/* `buttons` have gone down. */
void lm_stats_press(uint32_t buttons);
/* NULL while the figures are off. `busy_us` is what the last frame and its steps took. */
const char *lm_stats_caption(const lm_plan *plan, uint32_t busy_us);

#endif
