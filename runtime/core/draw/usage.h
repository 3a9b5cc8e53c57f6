/* How much of each of its pools the frame has taken. Pools are filled from the front, so putting
 * back an earlier copy of lm_used undoes all that was queued since. */
#ifndef LM_USAGE_H
#define LM_USAGE_H

#include "../base/budget.h"

typedef struct {
    uint32_t instances, draws;       /* queue.c */
    uint32_t cut_pairs, cut_indices; /* pieces.c and cut.c */
    uint32_t reflecting_pairs;       /* sphere_map.c */
    lm_budget_set hit;               /* plan.c reports these once the frame is settled */
} lm_usage;

extern lm_usage lm_used;

static inline void lm_usage_hit(lm_budget budget) { lm_used.hit |= LM_BUDGET_BIT(budget); }

#endif
