/* Just before a crossing, a portal fills the whole of a view. All that is behind it is then hidden,
 * such as the sky and the wall that it hangs on, and would cost a screen of pixels each. */
#ifndef LM_ECLIPSE_H
#define LM_ECLIPSE_H

#include "view.h"

/* The child whose window is all of the view's, or NULL. */
const lm_view *lm_eclipse_find(const lm_view *view);
/* The plane in front of which something can still be seen, for the world as it is posed. */
lm_plane lm_eclipse_plane(const lm_view *child);

#endif
