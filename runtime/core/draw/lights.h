/* Chooses the lights of each instance, and its fog. */
#ifndef LM_LIGHTS_H
#define LM_LIGHTS_H

#include "plan.h"
#include "views.h"

/* Some batches of a mesh, which are to share their lights. */
typedef struct {
    lm_sphere bounds; /* in the world */
    lm_range batches;
    bool is_least; /* it cannot be lit in smaller parts */
} lm_lit_part;

/* Notes the lights of a view, as the world is posed. Fog is measured from its eye, in its scale. */
void lm_lights_begin(const lm_view *view);

/* Fills in an instance's lights and clearness. `placed` takes its stored vertices to the world,
 * where `whole` is round all of them. Returns false if smaller parts would get more of the lights.
 */
bool lm_lights_choose(lm_instance *instance, const lm_matrix *placed, const lm_sphere *whole,
                      const lm_lit_part *part);

#endif
