/* The six half-spaces that keep bodies in shot. */
#ifndef LM_PHYSICS_WALLS_H
#define LM_PHYSICS_WALLS_H

#include "body.h"

/* Call it once the player, whose eye may be the camera, is in place. */
void lm_walls_open(void);
void lm_walls_follow(void);
/* Their planes. NULL while they are down, and for a body that carries the camera. */
const lm_plane *lm_walls_round(const lm_body *body);
/* How fast a wall is closing on a body, unless the camera has cut. */
float lm_walls_speed(const lm_body *body, int wall);
/* Moves a body inside the walls, without changing its velocity. */
void lm_walls_confine(lm_body *body);

#endif
