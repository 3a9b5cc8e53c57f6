/* Cuts a batch's triangles at planes: a portal's exit, or the portal that a body is halfway into.
 */
#ifndef LM_CUT_H
#define LM_CUT_H

#include "pieces.h"

const char *lm_cut_open(void);
/* Frees all that was made for the last frame alone, and tells the plan where the rest is. */
void lm_cut_reset(lm_plan *plan);
/* Queues what the clip planes leave of `draw`. False if there was no room for some of it.
 * `steady` says that the same cut is likely in the next frame. */
bool lm_cut_draw(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count, bool steady);

#endif
