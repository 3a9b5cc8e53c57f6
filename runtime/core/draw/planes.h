/* The planes that bound the view in hand, and the tests of spheres and boxes against them. */
#ifndef LM_PLANES_H
#define LM_PLANES_H

#include "../world/camera.h"
#include "pieces.h"
#include "view.h"

#define LM_VIEW_SIDES 6 /* left, right, far, top, bottom and near */

/* In the world's space or in a mesh's. */
typedef struct {
    lm_plane sides[LM_VIEW_SIDES];
    lm_clip_plane clips[LM_MAX_CLIP_PLANES];
    uint32_t side_count, clip_count;
    bool cuts_body; /* its last clip plane is the portal that a traveller is in */
} lm_planes;

void lm_planes_begin(const lm_view *view, const lm_camera *camera);
void lm_planes_add_exit(lm_clip_plane exit);
/* Whether any of a sphere in the world may be in view. */
bool lm_planes_see(const lm_sphere *sphere);
/* Keeps in `near` the planes that go through the sphere, and `cut`, if it is given. False if the
 * sphere is wholly out of sight. */
bool lm_planes_narrow(const lm_sphere *sphere, const lm_plane *cut, lm_planes *near);
/* `placed` takes a mesh's stored vertices to the world. */
void lm_planes_into_mesh(lm_planes *near, const lm_matrix *placed);

/* How far a batch's box reaches along a direction, from its centre. */
static inline float lm_batch_reach(const lm_batch_record *batch, lm_vec3 direction)
{
    return lm_dot(lm_abs(direction), batch->half);
}

/* Returns how many clip planes go through the batch, or -1 if none of it is seen. `cuts_body` says
 * whether the portal that a traveller is in is among them. */
static inline int lm_planes_classify(const lm_batch_record *batch, const lm_planes *v,
                                     lm_clip_plane *clips, bool *cuts_body)
{
    for (const lm_plane *side = v->sides; side < v->sides + v->side_count; side++)
        if (lm_plane_distance(side, batch->center) + lm_batch_reach(batch, side->normal) < 0)
            return -1;
    int count = 0;
    *cuts_body = false;
    for (const lm_clip_plane *clip = v->clips; clip < v->clips + v->clip_count; clip++) {
        float height = lm_plane_distance(&clip->plane, batch->center);
        float half = lm_batch_reach(batch, clip->plane.normal);
        if (height + half <= clip->flush) return -1;
        if (height - half > clip->flush) continue;
        clips[count++] = *clip;
        *cuts_body = v->cuts_body && clip == v->clips + v->clip_count - 1;
    }
    return count;
}

#endif
