/* Culls meshes and their batches to a view, and queues what is left. */
#ifndef LM_CULL_H
#define LM_CULL_H

#include "../world/world.h"
#include "views.h"

/* What has been queued for a view so far. */
typedef struct {
    float nearest, farthest; /* the distances between which all of it lies */
    uint32_t cut_triangles;  /* that the CPU has cut at the exit */
    bool oblique;            /* the lens must clip the rest, at lm_exit_lens_plane */
} lm_culled;

/* Until the next call, the others work for this view, and keep `result` up to date. */
void lm_cull_begin(const lm_view *view, const lm_camera *camera, lm_culled *result);
/* `bounds` is round the mesh in the world. If `cut` is given, what is behind it is left out. */
void lm_cull_mesh(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                  const lm_plane *cut);
/* The same, but in one instance and as few draws as can be. The batches then share their lights,
 * and are neither sorted nor culled at the sides of the view. */
void lm_cull_mesh_coarsely(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                           const lm_plane *cut);

#endif
