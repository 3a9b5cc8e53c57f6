/* What a view's own draws leave of the portals in it. Close to a portal, its seal and what fails
 * behind that would cost several screens of pixels. */
#ifndef LM_SEAL_H
#define LM_SEAL_H

#include "plan.h"
#include "view.h"

/* Returns the draws that may show in front of a child that fills the view. */
lm_draw *lm_seal_uncovered(const lm_lens *lens, const lm_view *child, lm_draw *first);
/* A box within a child's window where nothing is in front of the portal, so that any near depth
 * seals it. It is all zeros if there is none that is worth the trouble. */
lm_rect lm_seal_find_clearing(const lm_lens *lens, const lm_view *child, const lm_draw *first);

#endif
