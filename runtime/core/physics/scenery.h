/* The objects that physics does not move, but that bodies, the player and rays run into. */
#ifndef LM_PHYSICS_SCENERY_H
#define LM_PHYSICS_SCENERY_H

#include "tree.h"

/* Moving scenery has moved, appeared or vanished within the last second. */
enum { LM_SCENERY_STILL = 1, LM_SCENERY_MOVING = 2, LM_SCENERY_ALL = 3 };

/* Goes up whenever still scenery is not as it was. */
extern uint32_t lm_scenery_version;

const char *lm_scenery_open(void);
/* Takes note of what has changed since the last step, and wakes the bodies near it. */
void lm_scenery_step(void);
/* With no body and no player, a step does nothing. This then finds where things are, for a ray. */
void lm_scenery_catch_up(void);
/* The object has been spawned or moved by game code. */
void lm_scenery_place(lm_index index);
void lm_scenery_destroy(lm_index index);

void lm_scenery_search(int kinds, lm_search *search);
bool lm_scenery_is_still(const lm_box *box);
/* Whether any scenery, anywhere, is not still. */
bool lm_scenery_is_moving(void);
/* Finds the box round an object that has a tree. Solid ones need no call. */
void lm_scenery_measure(lm_index index);
/* The box that was last found. */
const lm_box *lm_scenery_box(lm_index index);
/* Whether the object has moved in this step, other than by a leap of the clock. */
bool lm_scenery_has_travelled(lm_index index);
/* The furthest that scenery has come in this step on its way into or through the box. Negative if
 * none has. */
float lm_scenery_sweep(const lm_box *box);
/* How far the object has carried `point` in this step. */
lm_vec3 lm_scenery_travel(lm_index index, lm_vec3 point);
/* The greater of `least` and the furthest that any scenery extends along a unit vector. */
float lm_scenery_extent(lm_vec3 direction, float least);

#endif
