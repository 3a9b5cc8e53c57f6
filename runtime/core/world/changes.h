/* Materials and lights as they are at a moment. Each follows the world clock until a clip changes
 * it. Nothing here keeps state, so any time can be shown. */
#ifndef LM_WORLD_CHANGES_H
#define LM_WORLD_CHANGES_H

#include "../scene/changes.h"
#include "world.h"

/* `offset` is in seconds from the present. A material is one with LM_MATERIAL_CHANGES. */

/* The material that stands in for one of the meshes' materials. */
uint32_t lm_changes_variant(uint32_t material, float offset);
/* A material or a variant with its colours, and with its tiles slid unless it is warped. */
lm_material_record lm_changes_material(uint32_t material, float offset);
/* The 2x3 matrix, by rows, that takes a material's stored coordinates to those shown, in texels. */
void lm_changes_mapping(uint32_t material, float offset, float mapping[6]);

/* The light of an object that has one. */
lm_light_record lm_changes_light(lm_index object, float offset);

#endif
