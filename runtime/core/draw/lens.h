/* Chooses how a view turns distance into depth. */
#ifndef LM_LENS_H
#define LM_LENS_H

#include "cull.h"
#include "plan.h"

/* The camera's whole range. */
lm_lens lm_lens_whole(const lm_camera *camera);
/* The range that gives the finest depth to what is `seen` in the view, and to its portals. */
lm_lens lm_lens_choose(const lm_view *view, const lm_camera *camera, const lm_culled *seen);
/* The depth of a child's portal under its parent's lens: just before the wall that it hangs on. */
lm_ramp lm_lens_portal_depth(const lm_lens *lens, const lm_view *child);

#endif
