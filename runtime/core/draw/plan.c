/* Views are gathered by rank, so that a larger one never loses room to a smaller, and then drawn
 * deepest first. Each finds its window with depth 1 and the background's colour, masks the rest of
 * its box with depth 0, seals each child's window with the portal's own depth, draws its meshes,
 * and takes the mask off again. */
#include "plan.h"

#include "../base/arena.h"
#include "../world/pose.h"
#include "appearances.h"
#include "cut.h"
#include "eclipse.h"
#include "gather.h"
#include "lamps.h"
#include "lens.h"
#include "materials.h"
#include "queue.h"
#include "seal.h"
#include "seams.h"
#include "skins.h"
#include "sphere_map.h"
#include "usage.h"
#include "vertex.h"
#include "view_pool.h"

#define COMMANDS_PER_VIEW 6
#define LARGE_WINDOW (LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT * 2 / 3) /* pixels */

static lm_plan plan;
static lm_command *commands;
static lm_gathered gathered[LM_MAX_PORTAL_VIEWS + 1]; /* by rank */

const char *lm_plan_open(void)
{
    LM_ADOPT(plan);
    LM_ADOPT(commands);
    const char *error = lm_views_open();
    if (!error) error = lm_seams_open();
    if (!error) error = lm_queue_open();
    if (!error) error = lm_gather_open();
    if (!error) error = lm_appearances_open();
    if (!error) error = lm_lamps_open();
    if (!error) error = lm_skins_open();
    if (!error) error = lm_cut_open();
    if (!error) error = lm_sphere_map_open();
    uint32_t most = lm_view_pool.capacity + COMMANDS_PER_VIEW * (LM_MAX_PORTAL_VIEWS + 1);
    if (!error && !LM_TAKE(commands, most)) error = LM_OUT_OF_MEMORY;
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
    add_shape((lm_shape){
        .mode = LM_SHAPE_DEPTH, .surround = true, .window = &view->window, .depth.base = depth});
}

/* The window's own depth is not needed again, so all of the box may be cleared. That spares the CPU
 * the mask's triangles, but is many more pixels than the thin mask of a large window. */
static void remove_mask(const lm_view *view)
{
    if (view->area > LARGE_WINDOW)
        add_mask(view, 1);
    else
        add_shape((lm_shape){.mode = LM_SHAPE_DEPTH,
                             .clears_far = true,
                             .clearing = lm_window_bounds(&view->window)});
}

static bool is_drawn(const lm_view *view) { return view->open && !gathered[view->rank].gave_way; }

/* What the game draws itself may be anywhere, so with `shares_depth` a seal has no clearing. */
static void add_seals(const lm_view *view, const lm_draw *draws, bool shares_depth)
{
    for (const lm_view *child = view->children; child; child = child->sibling) {
        if (!is_drawn(child)) continue;
        lm_shape seal = {.mode = LM_SHAPE_DEPTH,
                         .window = &child->window,
                         .depth = lm_lens_portal_depth(&plan.lens, child)};
        if (!shares_depth) seal.clearing = lm_seal_find_clearing(&plan.lens, child, draws);
        add_shape(seal);
    }
}

static void add_view(const lm_view *view, const lm_camera *camera, bool shares_depth)
{
    const lm_scene_record *settings = lm_scene.settings;
    plan.views++;
    if (view->overlaps) {
        add_scissor(view);
        add_shape((lm_shape){.mode = LM_SHAPE_PAINT,
                             .window = &view->window,
                             .depth.base = 1,
                             .color = settings->background});
    }
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (is_drawn(child)) add_view(child, camera, false);

    const lm_gathered *seen = &gathered[view->rank];
    plan.lens = shares_depth ? lm_lens_whole(camera) : lm_lens_choose(view, camera, &seen->culled);
    add_scissor(view);
    if (view->portal) add_mask(view, 0);
    const lm_view *eclipse = lm_eclipse_find(view);
    const lm_draw *draws =
        eclipse ? lm_seal_uncovered(&plan.lens, eclipse, seen->first) : seen->first;
    if (draws || shares_depth || (view->children && view->children->sibling))
        add_seals(view, draws, shares_depth);
    for (const lm_view *child = view->children; child; child = child->sibling)
        if (!is_drawn(child))
            add_shape((lm_shape){.mode = LM_SHAPE_SOLID,
                                 .window = &child->window,
                                 .depth = lm_lens_portal_depth(&plan.lens, child),
                                 .color = settings->portal_color});
    commands[plan.command_count++] =
        (lm_command){.type = LM_COMMAND_MESHES, .meshes = {plan.lens, draws, view->time_offset}};
    if (view->portal) remove_mask(view);
}

static void gather_view(const lm_view *view, const lm_camera *camera)
{
    lm_gathered *seen = &gathered[view->rank];
    if (view->parent && !is_drawn(view->parent)) {
        seen->gave_way = true;
        return;
    }
    lm_pose_show(view->time_offset, &view->followed);
    lm_materials_begin_view(view->time_offset);
    lm_gather(view, camera, seen);
    plan.dropped += seen->dropped;
}

const lm_plan *lm_plan_frame(const lm_camera *camera, bool shares_depth)
{
    lm_view_tree tree = lm_views_plan(camera);
    plan = (lm_plan){.clears = lm_scene.settings->flags & LM_SCENE_CLEARS,
                     .commands = commands,
                     .to_view = tree.open[0]->to_view,
                     .eye = tree.open[0]->from_view.origin,
                     .dropped = tree.dropped};
    lm_used = (lm_usage){.hit = tree.dropped ? LM_BUDGET_BIT(LM_BUDGET_PORTALS) : 0};
    lm_cut_reset(&plan);
    lm_appearances_reset();
    lm_lamps_reset();
    lm_skins_reset();
    for (uint32_t rank = 0; rank < tree.open_count; rank++) gather_view(tree.open[rank], camera);
    add_view(tree.open[0], camera, shares_depth);
    for (lm_budget i = 0; lm_used.hit >> i; i++)
        if (lm_used.hit & LM_BUDGET_BIT(i)) lm_budget_hit(i);
    return &plan;
}

uint32_t lm_plan_triangles(const lm_plan *p)
{
    uint32_t count = 0;
    for (const lm_command *c = p->commands; c < p->commands + p->command_count; c++) {
        if (c->type != LM_COMMAND_MESHES) continue;
        for (const lm_draw *draw = c->meshes.first; draw; draw = draw->next)
            LM_EACH_LOAD (load, draw)
                for (lm_strip_walk walk = lm_strip_start(load.indices, load.index_count);
                     lm_strip_next(&walk);)
                    count++;
    }
    return count;
}
