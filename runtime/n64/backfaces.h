/* The RSP takes a third as long to cull a back face as to draw a front one. In a frame of many
 * triangles the CPU only waits for it, so the CPU leaves most back faces out of the strips first.
 */
#ifndef LM_N64_BACKFACES_H
#define LM_N64_BACKFACES_H

#include "../core/draw/plan.h"

/* Indices in Tiny3D's form, where the RSP can read them. */
typedef struct {
    int16_t *indices;
    uint32_t count;
} lm_strips;

/* Returns NULL, or a sentence that says what is wrong. */
const char *lm_backfaces_open(void);
/* The RSP must have finished with the last frame. */
void lm_backfaces_begin_frame(const lm_plan *plan);
/* Whether the draw's loads are worth giving to lm_backfaces_sift, which then works for it. */
bool lm_backfaces_begin_draw(const lm_lens *lens, const lm_draw *draw);
/* Replaces a batch's own strips with shorter ones, if it can. They may be empty. */
void lm_backfaces_sift(uint32_t batch, lm_strips *strips);

#endif
