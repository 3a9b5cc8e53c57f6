#include "eclipse.h"

#include "vertex.h"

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

bool lm_eclipse_hides(const lm_batch_record *batch, const lm_plane *planes, uint32_t count)
{
    const lm_vertex_pair *pairs = lm_scene.pairs + batch->pairs.first;
    uint8_t behind[LM_CACHE_VERTICES];
    for (uint32_t i = 0; i < 2 * batch->pairs.count; i++) {
        lm_vec3 position = lm_vertex_position(pairs, i);
        uint32_t bits = 0;
        for (uint32_t k = 0; k < count; k++)
            bits |= (uint32_t)(lm_plane_distance(&planes[k], position) < 0) << k;
        if (!(behind[i] = (uint8_t)bits)) return false;
    }
    for (lm_strip_walk walk =
             lm_strip_start(lm_scene.indices + batch->indices.first, batch->indices.count);
         lm_strip_next(&walk);)
        if (!(behind[walk.corners[0]] & behind[walk.corners[1]] & behind[walk.corners[2]]))
            return false;
    return true;
}
