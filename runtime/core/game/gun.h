/* The portal gun. */
#ifndef LM_GUN_H
#define LM_GUN_H

#include "../world/portal.h"

/* Finds where the portal would lie if the player shot it now. `tag` is as in an lm_site. */
bool lm_gun_aim(const lm_portal *portal, const char *tag, lm_matrix *matrix);
/* The portal is about to be taken away. Lifts out whatever is part of the way into it. */
void lm_gun_clear(const lm_portal *portal);

#endif
