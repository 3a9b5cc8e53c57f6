/* An estimate of the time that a real console's RDP takes over a frame, for which ares charges
 * nothing. docs/performance.md has the method. */
#ifndef LM_FILL_H
#define LM_FILL_H

#include "../core/draw/plan.h"

/* Microseconds for a plan and the HUD over it, without what the game draws itself. */
uint32_t lm_fill_estimate(const lm_plan *plan);

#endif
