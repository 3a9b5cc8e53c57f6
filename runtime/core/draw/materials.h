/* The materials of the view in hand, as they are at its time. */
#ifndef LM_DRAW_MATERIALS_H
#define LM_DRAW_MATERIALS_H

#include "plan.h"

/* Call it before the draws of each view are queued, and again before they are carried out. */
void lm_materials_begin_view(float time_offset);

/* The material that a draw has in the end. */
uint32_t lm_materials_variant(uint32_t material);
/* A back end sets a material from this record. It holds until the next call. */
const lm_material_record *lm_materials_record(uint32_t material);
/* Moves the texture coordinates of copies of a warped material's vertices. */
void lm_materials_warp(uint32_t material, lm_vertex_pair *pairs, uint32_t pair_count);

#endif
