#include "view_pool.h"

#include <string.h>

#include "../base/arena.h"

#define FEWEST_VIEWS 96
#define FEWEST_POINTS 1024
/* What is left for portals within portals, however many the camera sees. */
#define INNER_VIEWS 32
#define INNER_POINTS 512
#define SIDES_OF_SCREEN 5 /* that can cut a window; one is the plane of an orthographic camera */

lm_view_pool_state lm_view_pool;

static lm_point screen[4] = {
    {0, 0}, {LM_SCREEN_WIDTH, 0}, {LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT}, {0, LM_SCREEN_HEIGHT}};

const char *lm_view_pool_open(void)
{
    LM_ADOPT(lm_view_pool);
    lm_view_pool_state *pool = &lm_view_pool;
    uint32_t portals = lm_scene.portal_count, sides = 4;
    LM_EACH_PORTAL (portal) /* linking can make any of them an ellipse too */
        if (portal->ellipse) sides = 4 + LM_ELLIPSE_SIDES;
    uint32_t enough = 1 + portals * (lm_scene.settings->portal_views + 1);
    pool->capacity = lm_fewest(enough, lm_most(FEWEST_VIEWS, 1 + portals + INNER_VIEWS));
    pool->point_capacity =
        lm_fewest((enough - 1) * LM_WINDOW_POINTS,
                  lm_most(FEWEST_POINTS, portals * (sides + SIDES_OF_SCREEN) + INNER_POINTS));
    bool taken =
        LM_TAKE(pool->views, pool->capacity) && LM_TAKE(pool->points, pool->point_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

lm_view *lm_view_pool_reset(void)
{
    lm_view_pool_state *pool = &lm_view_pool;
    pool->count = 1;
    pool->point_count = pool->dropped = 0;
    pool->largest_dropped = 0;
    pool->views[0] = (lm_view){.window = {screen, 4}, .area = LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT};
    return pool->views;
}

static bool may_give_way(const lm_view *view)
{
    return view->parent && view->depth > 1 && !view->open;
}

static void count_dropped(float area)
{
    lm_view_pool.dropped++;
    lm_view_pool.largest_dropped = lm_max(lm_view_pool.largest_dropped, area);
}

static void drop(lm_view *view)
{
    lm_view_pool_state *pool = &lm_view_pool;
    lm_window gone = view->window;
    count_dropped(view->area);
    view->parent = NULL;
    view->area = 0;
    pool->point_count -= gone.count;
    size_t after = (size_t)(pool->points + pool->point_count - gone.points);
    memmove(gone.points, gone.points + gone.count, after * sizeof *gone.points);
    LM_EACH_VIEW (other)
        if (other->parent && other->window.points > gone.points) other->window.points -= gone.count;
}

/* NULL if all are in use. */
static lm_view *vacant(void)
{
    lm_view_pool_state *pool = &lm_view_pool;
    for (uint32_t i = 1; pool->dropped && i < pool->count; i++)
        if (!pool->views[i].parent) return &pool->views[i];
    return pool->count < pool->capacity ? &pool->views[pool->count] : NULL;
}

static lm_view *smallest_below(float area)
{
    lm_view *smallest = NULL;
    LM_EACH_VIEW (view)
        if (may_give_way(view) && view->area < (smallest ? smallest->area : area)) smallest = view;
    return smallest;
}

lm_view *lm_view_pool_add(lm_view *parent, const lm_window *window, float area)
{
    lm_view_pool_state *pool = &lm_view_pool;
    lm_view *view;
    while (!(view = vacant()) || pool->point_count + window->count > pool->point_capacity) {
        lm_view *smallest = smallest_below(area);
        if (!smallest) {
            count_dropped(area);
            return NULL;
        }
        drop(smallest);
    }
    if (view == pool->views + pool->count) pool->count++;
    view->parent = parent;
    view->children = NULL;
    view->open = view->overlaps = false;
    view->depth = parent->depth + 1;
    view->window = lm_window_copy(window, pool->points + pool->point_count);
    view->area = area;
    pool->point_count += window->count;
    return view;
}

/* A small window may have slipped into a gap that a larger one left, by the luck of the order. */
uint32_t lm_view_pool_link(void)
{
    LM_EACH_VIEW (view) {
        if (may_give_way(view) && view->area <= lm_view_pool.largest_dropped) drop(view);
        if (!view->parent) continue;
        view->sibling = view->parent->children;
        view->parent->children = view;
    }
    return lm_view_pool.dropped;
}
