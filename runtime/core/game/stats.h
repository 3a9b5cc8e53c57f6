/* What the game tells its author: the figures that L puts on the screen, and the budgets that were
 * hit. The log has each budget once in a level, as "Over budget (name): remedy". */
#ifndef LM_STATS_H
#define LM_STATS_H

#include "../draw/plan.h"

const char *lm_stats_open(void);
/* Notes and logs the budgets that were hit since the last call. */
void lm_stats_step(void);
/* `buttons` have gone down. */
void lm_stats_press(uint32_t buttons);
/* NULL while the figures are off. `busy_us` is what the last frame and its steps took. */
const char *lm_stats_caption(const lm_plan *plan, uint32_t busy_us);

#endif
