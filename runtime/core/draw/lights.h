/* Chooses the lights of each instance, and its fog. */
#ifndef LM_LIGHTS_H
#define LM_LIGHTS_H

#include "../world/world.h"
#include "plan.h"

/* Notes where the lights are now. Fog is measured from `eye`, in its scale. */
void lm_lights_begin(const lm_matrix *eye);

/* Fills in an instance's lights and clearness. `placed` takes its stored vertices to the world,
 * where `whole` is round all of them and `part` round those that are drawn. Returns false if some
 * light had to be left out. */
bool lm_lights_choose(lm_instance *instance, const lm_matrix *placed, const lm_sphere *whole,
                      const lm_sphere *part);

#endif
