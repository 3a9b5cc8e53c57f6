/* The scenery that a body meets in a portal's mouth, where two rooms are joined: what is in front
 * of the portal, what is in front of its partner as it appears through it, a rim round the
 * aperture, and a wall across any part of the aperture whose exit is buried. */
#ifndef LM_PHYSICS_DOORWAY_H
#define LM_PHYSICS_DOORWAY_H

#include "../world/portal.h"
#include "tree.h"

/* False if the box is so far in front of the portal that it holds only plain scenery. */
bool lm_doorway_reaches(const lm_portal *portal, const lm_box *box);
/* Visits those triangles, for a body whose origin is `origin`. `kinds` is as for lm_scenery_search,
 * and the rim and the wall are still. */
void lm_doorway_search(const lm_portal *portal, lm_vec3 origin, int kinds, lm_search *search);

#endif
