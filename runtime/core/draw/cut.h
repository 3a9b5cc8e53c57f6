/* Cuts a batch's triangles at planes: a portal's exit, or the portal that a body is halfway into.
 */
#ifndef LM_CUT_H
#define LM_CUT_H

#include "pieces.h"

const char *lm_cut_open(void);
/* Starts a frame, and tells the plan where the kept cuts are. */
void lm_cut_reset(lm_plan *plan);
/* Queues what the clip planes leave of a draw of one load, and takes the triangles that they cross
 * out of `allowance`. It queues nothing, and returns false, if those are more than that or there is
 * no room. `steady` says that the same cut is likely in the next frame. */
bool lm_cut_draw(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count, bool steady,
                 uint32_t *allowance);
/* Queues a draw of one load for the lens to clip, at the plane's overlap. It leaves out only what
 * lies flat in that gap, as the wall that an exit hangs on does, or hits LM_BUDGET_CUTS. */
void lm_cut_draw_for_lens(const lm_draw *draw, const lm_clip_plane *clip);

#endif
