/* Culls meshes and their batches to a view, and queues what is left. */
#ifndef LM_CULL_H
#define LM_CULL_H

#include "gather.h"

/* Until the next call, lm_cull_mesh works for this view and keeps `result` up to date. */
void lm_cull_begin(const lm_view *view, const lm_camera *camera, lm_gathered *result);
/* `bounds` is round the mesh in the world. If `cut` is given, what is behind it is left out. */
void lm_cull_mesh(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                  const lm_plane *cut);

#endif
