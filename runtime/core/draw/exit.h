/* Queues the batches that lie across a view's exit, or across the portal that a traveller is in. */
#ifndef LM_EXIT_H
#define LM_EXIT_H

#include "cull.h"
#include "pieces.h"

/* Starts a portal's view, and returns the plane to cut at, in the world. */
lm_clip_plane lm_exit_begin(const lm_view *view, const lm_camera *camera, lm_culled *result);
/* Each takes a draw of one load, and planes in the space of its mesh. */
void lm_exit_queue(const lm_draw *draw, const lm_clip_plane *exit, lm_index object);
void lm_exit_queue_traveller(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count);
/* The oblique near plane of a portal's view: a little behind its exit, in the world. */
lm_plane lm_exit_lens_plane(const lm_view *view);

#endif
