/* Works out the texture coordinates of materials that show a reflection. */
#ifndef LM_SPHERE_MAP_H
#define LM_SPHERE_MAP_H

#include "plan.h"

const char *lm_sphere_map_open(void);
/* How many pairs of vertices it can make in one frame. */
uint32_t lm_sphere_map_capacity(void);
/* Frees all that was made for the last frame. */
void lm_sphere_map_reset(void);
/* Gives a draw whose material is a sphere map new vertices, if there is room. */
void lm_sphere_map_apply(lm_draw *draw);

#endif
