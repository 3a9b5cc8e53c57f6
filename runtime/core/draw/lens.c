#include "lens.h"

#include "exit.h"

/* A portal beats the wall that it hangs on by this much: a share of its distance, for the RSP's
 * rough division; two steps of the depth buffer; and part of a pixel's slope. */
#define BIAS_SHARE 0.004f
#define BIAS_STEPS (2.0f / LM_DEPTH_STEPS)
#define BIAS_PIXELS 0.75f
/* Each layer of decals beats the last likewise. Their corners are rounded too, so they need more.
 */
#define LIFT_SHARE 0.006f
#define LIFT_STEPS 2
/* An orthographic lens does not divide, so only its corners are off. */
#define FLAT_NEARNESS 0.25f
#define BEYOND 1.05f /* the far plane, over the farthest distance */

lm_lens lm_lens_whole(const lm_camera *camera)
{
    return (lm_lens){.orthographic = camera->orthographic,
                     .near_distance = camera->frustum.clip_start,
                     .far_distance = camera->frustum.clip_end};
}

/* The least distance at which anything is seen through the view's portal. */
static float threshold(const lm_view *view, bool orthographic)
{
    float most = -LM_FAR_AWAY;
    for (uint32_t i = 0; i < view->window.count; i++)
        most = lm_max(most, lm_ramp_at(&view->nearness, view->window.points[i]));
    return orthographic ? -most : 1 / lm_max(most, 1 / LM_FAR_AWAY);
}

/* An ordinary lens that starts where the plane comes nearest on the screen, less the plane's own
 * depth under it. So depth is 0 all along the plane, and stays below 1 all over the screen. */
static lm_lens oblique_lens(const lm_view *view, bool orthographic, float farthest)
{
    lm_plane plane = lm_exit_lens_plane(view);
    lm_vec3 n = lm_matrix_project(&view->from_view, plane.normal);
    float ahead = -lm_plane_distance(&plane, view->from_view.origin);
    float slant = fabsf(n.x) + fabsf(n.y);
    if (orthographic) {
        float k = 1 / lm_max(n.z, 1e-4f * slant + LM_TINY), nearest = (ahead - slant) * k;
        float range = BEYOND * lm_max(lm_max(farthest - nearest, 2 * slant * k), 1e-3f);
        return (lm_lens){true, true, nearest, nearest + range,
                         lm_mul(lm_v3(-n.x, -n.y, slant), k / range)};
    }
    float k = 1 / (slant + fabsf(n.z) + LM_TINY);
    return (lm_lens){false, true, ahead * k, farthest, {-n.x * k, -n.y * k, 1 - n.z * k}};
}

/* An orthographic lens spreads depth evenly, so every pixel's would round anew with what the walls
 * hide. It is therefore fitted round all the objects in view, hidden or not. */
static void include_hidden(const lm_view *view, float limit, float *nearest, float *farthest)
{
    const lm_matrix *m = &view->to_view;
    lm_vec3 per_metre = lm_matrix_lengths(&(lm_matrix){.x = {m->x.x, m->y.x, m->z.x},
                                                       .y = {m->x.y, m->y.y, m->z.y},
                                                       .z = {m->x.z, m->y.z, m->z.z}});
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!lm_is_shown(i) || !(lm_world.bounds[i].radius > 0)) continue;
        lm_vec3 center = lm_matrix_point(m, lm_world.bounds[i].center);
        lm_vec3 half = lm_mul(per_metre, BEYOND * lm_world.bounds[i].radius);
        if (fabsf(center.x) - half.x > 1 || fabsf(center.y) - half.y > 1) continue;
        if (center.z + half.z < 0 || center.z - half.z > limit) continue;
        *nearest = lm_min(*nearest, center.z - half.z);
        *farthest = lm_max(*farthest, center.z + half.z);
    }
}

/* Depth is finest just beyond the near plane, so that goes as far out as it can. */
lm_lens lm_lens_choose(const lm_view *view, const lm_camera *camera, const lm_culled *seen)
{
    bool orthographic = camera->orthographic;
    float nearest = seen->nearest, farthest = seen->farthest;
    if (orthographic) include_hidden(view, camera->frustum.clip_end, &nearest, &farthest);
    if (seen->oblique) return oblique_lens(view, orthographic, farthest);
    if (view->portal) nearest = lm_max(nearest, threshold(view, orthographic));
    for (const lm_view *child = view->children; child; child = child->sibling)
        nearest = lm_min(nearest, threshold(child, orthographic));
    nearest = lm_clamp(nearest * 0.95f, camera->frustum.clip_start, camera->frustum.clip_end);
    return (lm_lens){.orthographic = orthographic,
                     .near_distance = nearest,
                     .far_distance = lm_max(farthest, nearest) * BEYOND};
}

int lm_lens_lift(const lm_lens *lens, const lm_draw *draw)
{
    uint32_t layer = lm_material_layer(&lm_scene.materials.records[draw->material]);
    if (!layer) return 0;
    float distance = lm_max(lm_max(draw->distance, lens->near_distance), LM_TINY);
    float nearness = lens->orthographic ? FLAT_NEARNESS : lens->near_distance / distance;
    return (int)layer * (LIFT_STEPS + (int)(LIFT_SHARE * LM_DEPTH_STEPS * nearness));
}

lm_ramp lm_lens_portal_depth(const lm_lens *lens, const lm_view *child)
{
    lm_ramp depth;
    if (lens->orthographic) {
        float k = -1 / (lens->far_distance - lens->near_distance);
        depth = lm_ramp_scale(&child->nearness, k, k * lens->near_distance);
    } else {
        depth = lm_ramp_scale(&child->nearness, -lens->near_distance * (1 + BIAS_SHARE), 1);
    }
    if (lens->oblique) {
        lm_vec3 tilt = lens->tilt;
        depth.per_x -= tilt.x * (2.0f / LM_SCREEN_WIDTH);
        depth.per_y += tilt.y * (2.0f / LM_SCREEN_HEIGHT);
        depth.base -= tilt.y - tilt.x + tilt.z * (lens->orthographic ? 1 : 1 + BIAS_SHARE / 2);
    }
    depth.base -= BIAS_STEPS + BIAS_PIXELS * (fabsf(depth.per_x) + fabsf(depth.per_y));
    return depth;
}
