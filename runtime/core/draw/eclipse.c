#include "eclipse.h"

#define SPECK 0.05f  /* square pixels */
#define FLUSH 0.003f /* a wall this near a portal, at a size of 1, is the wall that it hangs on */

const lm_view *lm_eclipse_find(const lm_view *view)
{
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (child->area >= view->area - SPECK) return child;
    return NULL;
}

lm_plane lm_eclipse_plane(const lm_view *child)
{
    lm_plane plane = lm_portal_plane(child->portal);
    plane.constant -= FLUSH * lm_length(lm_world.matrices[child->portal->object].x);
    return plane;
}
