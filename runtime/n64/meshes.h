/* Draws the plan's meshes with Tiny3D. */
#ifndef LM_N64_MESHES_H
#define LM_N64_MESHES_H

#include "../core/draw/plan.h"

/* Returns NULL, or a sentence that says what is wrong. */
const char *lm_meshes_open(void);
/* Waits until the RSP has finished with the level's memory. */
void lm_meshes_close(void);
/* The RSP must have finished with the last frame. */
void lm_meshes_begin_frame(const lm_plan *plan);
/* Comes before the draws of each view. */
void lm_meshes_begin_view(const lm_lens *lens);
void lm_meshes_draw(const lm_draw *draw);

#endif
