/* Views are drawn deepest first. Each finds its window with depth 1 and the background's colour,
 * masks the rest of its box with depth 0, seals each child's window with the portal's own depth,
 * draws its meshes, and takes the mask off again. */
#include "plan.h"

#include "../base/arena.h"
#include "../world/pose.h"
#include "cut.h"
#include "gather.h"
#include "queue.h"
#include "sphere_map.h"
#include "vertex.h"

#define COMMANDS_PER_VIEW 6
/* A portal beats the wall that it hangs on by this much: a share of its distance, for the RSP's
 * rough division; two steps of the depth buffer; and part of a pixel's slope. */
#define BIAS_SHARE 0.004f
#define BIAS_STEPS (2.0f / 16384)
#define BIAS_PIXELS 0.75f

static lm_plan plan;
static lm_command *commands;

const char *lm_plan_open(void)
{
    LM_ADOPT(plan);
    LM_ADOPT(commands);
    const char *error = lm_views_open();
    if (!error) error = lm_queue_open();
    if (!error) error = lm_gather_open();
    if (!error) error = lm_cut_open();
    if (!error) error = lm_sphere_map_open();
    if (!error && !LM_TAKE(commands, LM_MAX_VIEWS + COMMANDS_PER_VIEW * (LM_MAX_PORTAL_VIEWS + 1)))
        error = LM_OUT_OF_MEMORY;
    return error;
}

static void add_scissor(const lm_view *view)
{
    commands[plan.command_count++] =
        (lm_command){.type = LM_COMMAND_SCISSOR, .scissor = lm_window_bounds(&view->window)};
}

static void add_shape(lm_shape shape)
{
    commands[plan.command_count++] = (lm_command){.type = LM_COMMAND_SHAPE, .shape = shape};
}

static void add_mask(const lm_view *view, float depth)
{
    if (view->portal) add_shape((lm_shape){LM_SHAPE_DEPTH, true, &view->window, {0, 0, depth}, 0});
}

/* The least distance at which anything is seen through the view's portal. */
static float threshold(const lm_view *view, bool orthographic)
{
    float most = -LM_FAR_AWAY;
    for (uint32_t i = 0; i < view->window.count; i++)
        most = lm_max(most, lm_ramp_at(&view->nearness, view->window.points[i]));
    return orthographic ? -most : 1 / lm_max(most, 1 / LM_FAR_AWAY);
}

static lm_lens whole_range(const lm_camera *camera)
{
    return (lm_lens){camera->orthographic, camera->frustum.clip_start, camera->frustum.clip_end};
}

/* Depth is finest just beyond the near plane, so that goes as far out as it can. */
static lm_lens choose_lens(const lm_view *view, const lm_camera *camera, const lm_gathered *seen)
{
    const lm_frustum *frustum = &camera->frustum;
    float nearest = seen->nearest, farthest = seen->farthest;
    if (view->portal) nearest = lm_max(nearest, threshold(view, camera->orthographic));
    for (const lm_view *child = view->children; child; child = child->sibling)
        nearest = lm_min(nearest, threshold(child, camera->orthographic));
    nearest = lm_clamp(nearest * 0.95f, frustum->clip_start, frustum->clip_end);
    return (lm_lens){camera->orthographic, nearest, lm_max(farthest, nearest) * 1.05f};
}

static lm_ramp portal_depth(const lm_view *view, const lm_lens *lens)
{
    lm_ramp depth;
    if (lens->orthographic) {
        float k = -1 / (lens->far_distance - lens->near_distance);
        depth = lm_ramp_scale(&view->nearness, k, k * lens->near_distance);
    } else {
        depth = lm_ramp_scale(&view->nearness, -lens->near_distance * (1 + BIAS_SHARE), 1);
    }
    depth.base -= BIAS_STEPS + BIAS_PIXELS * (fabsf(depth.per_x) + fabsf(depth.per_y));
    return depth;
}

static void add_view(const lm_view *view, const lm_camera *camera, bool shares_depth)
{
    const lm_scene_record *settings = lm_scene.settings;
    plan.views++;
    if (view->overlaps) {
        add_scissor(view);
        add_shape(
            (lm_shape){LM_SHAPE_PAINT, false, &view->window, {0, 0, 1}, settings->background});
    }
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (child->open) add_view(child, camera, false);

    lm_pose_show(view->time_offset, &view->followed);
    lm_gathered seen = lm_gather(view, camera);
    plan.dropped += seen.dropped;
    plan.lens = shares_depth ? whole_range(camera) : choose_lens(view, camera, &seen);
    add_scissor(view);
    add_mask(view, 0);
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (child->open)
            add_shape((lm_shape){LM_SHAPE_DEPTH, false, &child->window,
                                 portal_depth(child, &plan.lens), 0});
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (!child->open)
            add_shape((lm_shape){LM_SHAPE_SOLID, false, &child->window,
                                 portal_depth(child, &plan.lens), settings->portal_color});
    commands[plan.command_count++] =
        (lm_command){.type = LM_COMMAND_MESHES, .meshes = {plan.lens, seen.first}};
    add_mask(view, 1);
}

const lm_plan *lm_plan_frame(const lm_camera *camera, bool shares_depth)
{
    plan = (lm_plan){.clears = lm_scene.settings->flags & LM_SCENE_CLEARS, .commands = commands};
    lm_queue_reset();
    lm_cut_reset(&plan);
    lm_gather_reset();
    lm_sphere_map_reset();
    const lm_view *root = lm_views_plan(camera, &plan.dropped);
    add_view(root, camera, shares_depth);
    plan.to_view = root->to_view;
    plan.dropped += lm_queue_dropped();
    return &plan;
}

uint32_t lm_plan_triangles(const lm_plan *p)
{
    uint32_t count = 0;
    for (const lm_command *c = p->commands; c < p->commands + p->command_count; c++) {
        if (c->type != LM_COMMAND_MESHES) continue;
        for (const lm_draw *draw = c->meshes.first; draw; draw = draw->next)
            for (lm_strip_walk walk = lm_strip_start(draw->indices, draw->index_count);
                 lm_strip_next(&walk);)
                count++;
    }
    return count;
}

/* In perspective, z is a constant. The RSP's error in 1 / w then shrinks with distance, where the
 * usual matrix would let it swamp the depth of all that is far away. */
void lm_plan_project(const lm_lens *lens, const lm_matrix *to_view, float columns[4][4])
{
    const lm_vec3 *from[4] = {&to_view->x, &to_view->y, &to_view->z, &to_view->origin};
    float k = lens->orthographic ? 1 / (lens->far_distance - lens->near_distance) : 0;
    for (int i = 0; i < 4; i++) {
        float one = i == 3, distance = from[i]->z;
        columns[i][0] = from[i]->x;
        columns[i][1] = from[i]->y;
        columns[i][2] = lens->orthographic ? (distance - one * lens->far_distance) * k
                                           : -one * lens->near_distance;
        columns[i][3] = lens->orthographic ? one : distance;
    }
}
