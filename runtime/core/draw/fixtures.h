/* Which objects, and which batches of large ones, a view's walls leave in sight. A still object is
 * found from the cells that the view sees into. Any other is loose, and is looked for in them. */
#ifndef LM_FIXTURES_H
#define LM_FIXTURES_H

#include "sight.h"

const char *lm_fixtures_open(void);
/* Until the next call, the others answer for this view. */
void lm_fixtures_begin(const lm_view *view);
/* The first slot from `from` on that is loose or in sight, or else a number past the last slot. */
uint32_t lm_fixtures_next(uint32_t from);
/* Whether the walls may leave such an object in sight, where one of its appearances is. */
bool lm_fixtures_may_show(lm_index object, const lm_sphere *bounds);
/* A byte for each batch of the object, which is zero if that is hidden; or NULL if none is. */
const uint8_t *lm_fixtures_batches(lm_index object);

#define LM_EACH_SLOT_IN_SIGHT(slot)                                                                \
    for (uint32_t slot = lm_fixtures_next(0); slot < lm_world.slot_count;                          \
         slot = lm_fixtures_next(slot + 1))

#endif
