/* An exit is its view's near plane, and there are two ways to clip there. The CPU cuts exactly and
 * leaves depth its precision, so it takes the first triangles of a view. Past its allowance the
 * lens turns oblique and the RSP clips the rest, which spares the CPU and needs no room. */
#include "exit.h"

#include "cut.h"
#include "planes.h"
#include "queue.h"
#include "usage.h"

#define FLUSH 0.001f  /* a wall this near an exit, at a size of 1, is the wall that it hangs on */
#define OVERLAP 0.01f /* of the exit's distance, so that no crack shows along the threshold */
/* Likewise. It is more, so that the lens spares what the CPU has cut. */
#define LENS_OVERLAP 0.015f
#define CPU_TRIANGLES 64 /* that the CPU cuts at one exit */
/* The RSP's clipper may miss by this share of an edge. A batch so long that this could show as a
 * crack is cut on the CPU, up to a larger allowance. */
#define CLIPPER_ERROR 0.002f
#define CPU_TRIANGLES_IF_LONG 192
/* An eye this near its exit, at a size of 1, would leave an oblique lens no depth to speak of. The
 * gap between them is then so thin that it serves as the overlap, and the lens stays as it is. */
#define THIN_GAP 0.1f

static lm_culled *result;
static uint32_t exit_flags; /* LM_LIVE, if the exit may move */
static float lens_gap;      /* from the exit back to where an oblique lens clips, or to the eye */
static bool gap_is_thin;

static float exit_distance(const lm_view *v)
{
    return fabsf(lm_plane_distance(&v->exit, v->eye.origin));
}

lm_plane lm_exit_lens_plane(const lm_view *v)
{
    return (lm_plane){v->exit.normal, v->exit.constant + LENS_OVERLAP * exit_distance(v)};
}

lm_clip_plane lm_exit_begin(const lm_view *view, const lm_camera *camera, lm_culled *into)
{
    result = into;
    exit_flags = lm_world.slots[view->portal->partner->object].flags & LM_LIVE;
    float distance = exit_distance(view);
    float thin = lm_min(THIN_GAP, camera->frustum.clip_start) * lm_length(view->eye.x);
    gap_is_thin = !camera->orthographic && distance < thin;
    lens_gap = gap_is_thin ? distance : LENS_OVERLAP * distance;
    return (lm_clip_plane){view->exit, FLUSH * view->exit_size, OVERLAP * distance};
}

static void queue_for_lens(const lm_draw *draw, lm_clip_plane exit)
{
    exit.overlap = lens_gap;
    lm_cut_draw_for_lens(draw, &exit);
    result->oblique = !gap_is_thin;
}

void lm_exit_queue(const lm_draw *draw, const lm_clip_plane *exit, lm_index object)
{
    bool steady = !((lm_world.slots[object].flags | exit_flags) & (LM_LIVE | LM_RIGGED));
    float length = 2 * lm_batch_reach(&lm_scene.batches[draw->batch], exit->plane.normal);
    bool is_long = CLIPPER_ERROR * length > exit->overlap;
    uint32_t most = is_long ? CPU_TRIANGLES_IF_LONG : result->oblique ? 0 : CPU_TRIANGLES;
    uint32_t allowance = most - lm_fewest(most, result->cut_triangles), left = allowance;
    if (allowance && lm_cut_draw(draw, exit, 1, steady, &left))
        result->cut_triangles += allowance - left;
    else
        queue_for_lens(draw, *exit);
}

/* Only the CPU can cut a traveller. With no room for that it stays whole, since most of what should
 * go is hidden behind its portal. */
void lm_exit_queue_traveller(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count)
{
    if (lm_cut_draw(draw, clips, clip_count, false, &(uint32_t){UINT32_MAX})) return;
    lm_usage_hit(LM_BUDGET_CUTS);
    if (clip_count > 1)
        queue_for_lens(draw, clips[0]);
    else
        lm_queue_draw(draw);
}
