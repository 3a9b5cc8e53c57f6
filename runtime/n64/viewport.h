/* Tiny3D's viewport and the scissor: as the plan needs them, and as the game's own drawing does. */
#ifndef LM_N64_VIEWPORT_H
#define LM_N64_VIEWPORT_H

#include "../core/draw/plan.h"

/* Starts a frame. The RSP keeps its settings from the last, unless the game has drawn too. */
void lm_viewport_reset(void);
void lm_viewport_scissor(lm_rect box);
/* Attaching a viewport or a picture opens the scissor wide. */
void lm_viewport_restore_scissor(void);
/* Makes the RSP clip as the lens needs. */
void lm_viewport_suit(const lm_lens *lens);
/* Brings the depth of the vertices that are loaded next nearer by so many steps. */
void lm_viewport_lift(int steps);
/* Calls `draw` with Tiny3D looking at the world, in LM_DRAW_UNITS. */
void lm_viewport_hand_over(const lm_plan *plan, void (*draw)(void));

#endif
