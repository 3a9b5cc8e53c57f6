/* The six half-spaces that keep bodies in shot. */
#ifndef LM_PHYSICS_WALLS_H
#define LM_PHYSICS_WALLS_H

#include "../world/camera.h"
#include "body.h"

/* Puts the walls up round `camera`, if the scene starts with them. */
void lm_walls_open(const lm_camera *camera);
/* Call the first in each step in which the walls are up, and the second in the others. */
void lm_walls_follow(const lm_camera *camera);
void lm_walls_idle(void);

/* The planes round `camera`, normals inward. A distance may be LM_WALLS_DEFAULT. False if far is
 * not beyond near. */
bool lm_walls_fit(const lm_camera *camera, float near_distance, float far_distance,
                  lm_plane planes[LM_WALL_COUNT]);
/* Puts the walls up, at those distances for this step. False as above, and then nothing changes. */
bool lm_walls_raise(const lm_camera *camera, float near_distance, float far_distance);
void lm_walls_lower(void);
bool lm_walls_are_up(void);

/* The walls' planes. One that is off is out of reach. NULL while they are down, and for a body that
 * carries the camera. */
const lm_plane *lm_walls_round(const lm_body *body);
/* How fast a wall is closing on a body, unless the camera has cut. */
float lm_walls_speed(const lm_body *body, int wall);
/* Moves a body inside the walls, without changing its velocity. */
void lm_walls_confine(lm_body *body);

#endif
