/* Works out the texture coordinates of materials that show a reflection, or are warped. */
#ifndef LM_SPHERE_MAP_H
#define LM_SPHERE_MAP_H

#include "plan.h"

/* The flags of the materials whose vertices get new coordinates in each frame. */
#define LM_REMAPPED (LM_MATERIAL_SPHERE_MAP | LM_MATERIAL_WARPED)

const char *lm_sphere_map_open(void);
/* How many pairs of vertices it can make in one frame. */
uint32_t lm_sphere_map_capacity(void);
/* Gives new vertices to the first load of a draw whose material is LM_REMAPPED, or hits
 * LM_BUDGET_REFLECTIONS. */
void lm_sphere_map_apply(lm_draw *draw);

#endif
