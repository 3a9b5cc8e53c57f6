/* Finds room for a portal on flat scenery. */
#ifndef LM_PHYSICS_FITTING_H
#define LM_PHYSICS_FITTING_H

#include "../world/portal.h"

/* Where a portal is wanted. */
typedef struct {
    lm_vec3 point, normal; /* on a surface */
    lm_vec3 up;            /* a unit vector along it */
    bool stands;           /* it is a doorway in a wall, which a floor close below draws down */
    const char *tag;       /* that the scenery must have, unless it is empty */
} lm_site;

/* Finds the world matrix nearest to the site, and still covering its point, at which the portal has
 * unmoving scenery all behind it, and no scenery or other portal in front. False if there is none.
 */
bool lm_fitting_find(const lm_portal *portal, const lm_site *site, lm_matrix *matrix);

#endif
