/* The line of figures that L puts on the screen. */
#ifndef LM_STATS_H
#define LM_STATS_H

#include "../draw/plan.h"

/* Call it after every step. */
void lm_stats_step(void);
/* NULL while the figures are off. `busy_us` is what the last frame and its steps took. */
const char *lm_stats_caption(const lm_plan *plan, uint32_t busy_us);

#endif
