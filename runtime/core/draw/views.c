/* A portal's window is its parent's, clipped by the plane through the eye and each edge of the
 * aperture. Nothing is projected, so it stays exact as the eye comes right up to the portal. */
#include "views.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "../world/pose.h"

#define SIDES 48        /* of the largest ellipse */
#define POINTS 1024     /* in all windows */
#define TOUCHING 1e-4f  /* a distance from a plane that counts as none, at a size of 1 */
#define SMALLEST_VIEW 1 /* square pixels */
#define HALF_WIDTH (LM_SCREEN_WIDTH / 2.0f)
#define HALF_HEIGHT (LM_SCREEN_HEIGHT / 2.0f)

static lm_point screen[4] = {
    {0, 0}, {LM_SCREEN_WIDTH, 0}, {LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT}, {0, LM_SCREEN_HEIGHT}};
static const lm_point square[4] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
static lm_point circle[SIDES]; /* clockwise, as the square is */

static struct {
    const lm_camera *camera;
    lm_view *views;
    lm_point *points; /* of all the windows */
    uint32_t view_count, point_count;
    uint32_t unplaced; /* portals that there was no room to look at */
} tree;

const char *lm_views_open(void)
{
    LM_ADOPT(tree);
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * LM_PI / SIDES * (float)i;
        circle[i] = (lm_point){sinf(angle), cosf(angle)};
    }
    bool any = lm_scene.portal_count > 0;
    return LM_TAKE(tree.views, any ? LM_MAX_VIEWS : 1) && LM_TAKE(tree.points, any ? POINTS : 0)
               ? NULL
               : LM_OUT_OF_MEMORY;
}

/* The picture holds all of Blender's frame, and more on two sides if that is not 4:3. */
static void aim(lm_view *view)
{
    const lm_frustum *f = &tree.camera->frustum;
    const lm_matrix *eye = &view->eye;
    float half =
        lm_max((f->top - f->bottom) / 2, (f->right - f->left) / 2 * HALF_HEIGHT / HALF_WIDTH);
    lm_vec3 shift =
        lm_matrix_vector(eye, lm_v3((f->left + f->right) / 2, (f->bottom + f->top) / 2, 0));
    lm_matrix *m = &view->from_view;
    *m = *eye;
    lm_matrix_scale(m, lm_v3(half * HALF_WIDTH / HALF_HEIGHT, half, -1));
    lm_vec3 *shifted = tree.camera->orthographic ? &m->origin : &m->z;
    *shifted = lm_add(*shifted, shift);
    view->to_view = lm_matrix_invert(m);
}

/* False if the view sees the plane's back. */
static bool find_nearness(const lm_view *view, const lm_plane *plane, lm_ramp *nearness)
{
    lm_vec3 n = lm_matrix_project(&view->from_view, plane->normal);
    float height = lm_plane_distance(plane, view->from_view.origin);
    float least = TOUCHING * lm_length(view->eye.x) + LM_TINY;
    lm_ramp slant = {n.x / HALF_WIDTH, -n.y / HALF_HEIGHT, n.y - n.x};
    if (tree.camera->orthographic) {
        if (!(n.z < -least)) return false;
        *nearness = lm_ramp_scale(&slant, 1 / n.z, height / n.z);
    } else {
        if (!(height > -least)) return false;
        float k = -1 / lm_max(height, least);
        *nearness = lm_ramp_scale(&slant, k, k * n.z);
    }
    return true;
}

/* A point of the aperture's outline, as a pixel times its w, and that w. */
static lm_vec3 outline_point(const lm_matrix *aperture, lm_point p)
{
    lm_vec3 v = lm_step_by(lm_step_by(aperture->origin, aperture->x, p.x), aperture->z, p.y);
    float w = tree.camera->orthographic ? 1 : v.z;
    return lm_v3(HALF_WIDTH * (w + v.x), HALF_HEIGHT * (w - v.y), w);
}

static bool clip_to_outline(lm_window *window, const lm_matrix *aperture, const lm_point *outline,
                            int count, int stride)
{
    lm_vec3 a = outline_point(aperture, outline[count - stride]);
    for (int i = 0; i < count; i += stride) {
        lm_vec3 b = outline_point(aperture, outline[i]), line = lm_cross(a, b);
        if (!lm_window_clip(window, &(lm_ramp){line.x, line.y, line.z})) return false;
        a = b;
    }
    return true;
}

/* Leaves out points of the circle while its sides stay within half a pixel of it. */
static int circle_stride(const lm_matrix *aperture)
{
    float radius = lm_max(lm_length(aperture->x), lm_length(aperture->z));
    float distance = tree.camera->orthographic ? 1 : aperture->origin.z - radius;
    int stride = 4;
    while (stride > 1 && radius * HALF_WIDTH * (float)(stride * stride) > 234 * distance) stride--;
    return stride;
}

/* Fills in the window and nearness of `child`, or returns false if `view` cannot see the portal. */
static bool look_at(const lm_view *view, const lm_portal *portal, lm_view *child)
{
    lm_plane plane = lm_portal_plane(portal);
    if (!find_nearness(view, &plane, &child->nearness)) return false;
    lm_matrix aperture = lm_world.matrices[portal->object];
    lm_matrix_scale(&aperture, lm_v3(portal->half_width, 1, portal->half_height));
    if (view->portal) {
        lm_vec3 tilt = lm_abs(lm_matrix_project(&aperture, view->exit.normal));
        float height = lm_plane_distance(&view->exit, aperture.origin) + tilt.x + tilt.z;
        if (height < 10 * TOUCHING * view->exit_size) return false;
    }
    aperture = lm_matrix_mul(&view->to_view, &aperture);
    float reach = fabsf(aperture.x.z) + fabsf(aperture.z.z);
    if (aperture.origin.z - reach > tree.camera->frustum.clip_end || aperture.origin.z + reach < 0)
        return false;

    lm_window *window = &child->window;
    *window = lm_window_copy(&view->window, tree.points + tree.point_count);
    if (!clip_to_outline(window, &aperture, square, 4, 1)) return false;
    if (portal->ellipse &&
        !clip_to_outline(window, &aperture, circle, SIDES, circle_stride(&aperture)))
        return false;
    if (view->portal ||
        tree.camera->orthographic) { /* it must lie beyond the exit, or the camera */
        const lm_ramp *outer = &view->nearness, *inner = &child->nearness;
        lm_ramp beyond = {outer->per_x - inner->per_x, outer->per_y - inner->per_y,
                          outer->base - inner->base};
        if (!lm_window_clip(window, &beyond)) return false;
    }
    child->area = lm_window_area(window);
    return child->area > 0;
}

static void find_children(lm_view *view)
{
    lm_pose_show(view->time_offset, NULL);
    LM_EACH_PORTAL (portal) {
        if (!lm_portal_can_enter(portal)) continue;
        if (tree.view_count == LM_MAX_VIEWS || tree.point_count + LM_WINDOW_POINTS > POINTS) {
            tree.unplaced++;
            lm_budget_hit(LM_BUDGET_PORTALS);
            continue;
        }
        lm_view *child = &tree.views[tree.view_count];
        if (!look_at(view, portal, child)) continue;
        tree.view_count++;
        tree.point_count += child->window.count;
        child->portal = portal;
        child->open = child->overlaps = false;
        child->depth = view->depth + 1;
        child->children = NULL;
        child->sibling = view->children;
        view->children = child;

        lm_matrix through = lm_portal_matrix(portal);
        child->eye = lm_matrix_mul(&through, &view->eye);
        child->followed = lm_matrix_mul(&through, &view->followed);
        child->time_offset = view->time_offset + portal->time_offset;
        child->exit = lm_portal_plane(portal->partner);
        child->exit_size = lm_length(lm_world.matrices[portal->partner->object].x);
    }
}

static lm_view *largest_unopened(void)
{
    lm_view *largest = NULL;
    for (lm_view *view = tree.views; view < tree.views + tree.view_count; view++) {
        bool may = !view->open && view->depth <= lm_scene.settings->portal_depth;
        if (may && view->area >= SMALLEST_VIEW && (!largest || view->area > largest->area))
            largest = view;
    }
    return largest;
}

/* 1 if `a` covers part of `b`, -1 if `b` covers part of `a`, and otherwise 0. */
static int compare(const lm_view *a, const lm_view *b)
{
    if (!a->open || !b->open) return 0;
    lm_point room[LM_WINDOW_POINTS];
    lm_window shared = lm_window_copy(&a->window, room);
    if (!lm_window_intersect(&shared, &b->window)) return 0;
    lm_point middle = lm_window_middle(&shared);
    return lm_ramp_at(&a->nearness, middle) > lm_ramp_at(&b->nearness, middle) ? 1 : -1;
}

static bool covers_any(const lm_view *view, const lm_view *list)
{
    for (; list; list = list->sibling)
        if (list != view && compare(view, list) > 0) return true;
    return false;
}

/* Takes, each time, a child that covers none of the rest; or the last, if they cover in a ring. */
static void sort_children(lm_view *view)
{
    lm_view *rest = view->children;
    view->children = NULL;
    for (lm_view **end = &view->children; rest; end = &(*end)->sibling) {
        lm_view **link = &rest;
        while ((*link)->sibling && covers_any(*link, rest)) link = &(*link)->sibling;
        lm_view *taken = *link;
        *link = taken->sibling;
        taken->sibling = NULL;
        for (const lm_view *earlier = view->children; earlier; earlier = earlier->sibling)
            taken->overlaps = taken->overlaps || compare(taken, earlier);
        *end = taken;
    }
}

const lm_view *lm_views_plan(const lm_camera *from, uint32_t *dropped)
{
    tree.camera = from;
    tree.view_count = 1;
    tree.point_count = tree.unplaced = 0;
    tree.views[0] = (lm_view){.window = {screen, 4},
                              .area = LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT,
                              .eye = tree.camera->eye,
                              .followed = tree.camera->followed};
    lm_view *next = tree.views;
    for (uint32_t opened = 0; next && opened <= lm_scene.settings->portal_views; opened++) {
        next->open = true;
        aim(next);
        find_children(next);
        next = largest_unopened();
    }
    for (uint32_t i = 0; i < tree.view_count; i++) sort_children(&tree.views[i]);
    *dropped += tree.unplaced;
    return tree.views;
}
