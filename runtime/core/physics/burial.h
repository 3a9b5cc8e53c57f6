/* The parts of an exit that lie under a floor, in a wall or above a ceiling. Nothing may go in
 * where it would come out there. */
#ifndef LM_PHYSICS_BURIAL_H
#define LM_PHYSICS_BURIAL_H

#include "../world/portal.h"

const char *lm_burial_open(void);
/* Whether what goes into `entry` at the spot nearest to `point` would come out buried. The pair
 * must be joined. If so, `edge` is the surface that buries it as it appears through the entry, with
 * the spot in front. `edge` may be NULL. */
bool lm_burial_find(const lm_portal *entry, lm_vec3 point, lm_plane *edge);

#endif
