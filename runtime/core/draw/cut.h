/* Cuts a batch's triangles at planes: a portal's exit, or the portal that a body is halfway into.
 */
#ifndef LM_CUT_H
#define LM_CUT_H

#include "plan.h"

#define LM_MAX_BLADES 2

typedef struct {
    lm_plane plane; /* gives metres from stored vertices; what is in front stays */
    float flush;    /* a triangle with no corner further in front goes whole */
    float overlap;  /* the cut is made this far behind */
} lm_blade;

const char *lm_cut_open(void);
/* Frees all that was made for the last frame. */
void lm_cut_reset(void);
/* Queues what the blades leave of `draw`. False if there was no room for some of it. */
bool lm_cut_draw(const lm_draw *draw, const lm_blade *blades, uint32_t blade_count);

#endif
