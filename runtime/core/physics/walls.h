/* The six half-spaces that keep bodies in shot. */
#ifndef LM_PHYSICS_WALLS_H
#define LM_PHYSICS_WALLS_H

#include "body.h"

/* Call it once the player, whose eye may be the camera, is in place. */
void lm_walls_open(void);
void lm_walls_follow(void);
/* Their planes, or NULL while they are down. */
const lm_plane *lm_walls_standing(void);
/* Moves a body inside the walls, without changing its velocity. */
void lm_walls_confine(lm_body *body);

#endif
