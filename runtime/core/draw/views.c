/* A portal's window is its parent's, clipped by the plane through the eye and each edge of the
 * aperture. Nothing is projected, so it stays exact as the eye comes right up to the portal. */
#include "views.h"

#include "../world/pose.h"
#include "sight.h"
#include "view_pool.h"

#define SIDES LM_ELLIPSE_SIDES
#define TOUCHING 1e-4f  /* a distance from a plane that counts as none, at a size of 1 */
#define SMALLEST_VIEW 1 /* square pixels */
/* The pixels by which a window laps over a floor or a wall that ends at its edge. The two are
 * rounded apart, and would leave a crack. */
#define LAP 0.25f
#define HALF_WIDTH (LM_SCREEN_WIDTH / 2.0f)
#define HALF_HEIGHT (LM_SCREEN_HEIGHT / 2.0f)

static const lm_point square[4] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
static lm_point circle[SIDES]; /* clockwise, as the square is */

static const lm_camera *camera;

const char *lm_views_open(void)
{
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * LM_PI / SIDES * (float)i;
        circle[i] = (lm_point){sinf(angle), cosf(angle)};
    }
    const char *error = lm_sight_open();
    return error ? error : lm_view_pool_open();
}

/* The picture holds all of Blender's frame, and more on two sides if that is not 4:3. */
static void aim(lm_view *view)
{
    const lm_frustum *f = &camera->frustum;
    const lm_matrix *eye = &view->eye;
    float half =
        lm_max((f->top - f->bottom) / 2, (f->right - f->left) / 2 * HALF_HEIGHT / HALF_WIDTH);
    lm_vec3 shift =
        lm_matrix_vector(eye, lm_v3((f->left + f->right) / 2, (f->bottom + f->top) / 2, 0));
    lm_matrix *m = &view->from_view;
    *m = *eye;
    lm_matrix_scale(m, lm_v3(half * HALF_WIDTH / HALF_HEIGHT, half, -1));
    lm_vec3 *shifted = camera->orthographic ? &m->origin : &m->z;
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
    if (camera->orthographic) {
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
    float w = camera->orthographic ? 1 : v.z;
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
    float distance = camera->orthographic ? 1 : aperture->origin.z - radius;
    int stride = 4;
    while (stride > 1 && radius * HALF_WIDTH * (float)(stride * stride) > 234 * distance) stride--;
    return stride;
}

/* A quick test for half of all portals. find_nearness settles those that the eye is close behind.
 */
static bool is_turned_away(const lm_view *view, const lm_matrix *portal)
{
    float behind = lm_dot(portal->y, lm_sub(view->eye.origin, portal->origin));
    float squared = lm_dot(portal->y, portal->y) * lm_dot(view->eye.x, view->eye.x);
    return !camera->orthographic && behind > 0 && behind * behind > TOUCHING * squared;
}

/* Fills in the window, area and nearness of `child`, whose window must have room for its points, or
 * returns false if `view` cannot see the portal. */
static bool look_at(const lm_view *view, const lm_portal *portal, lm_view *child)
{
    if (is_turned_away(view, &lm_world.matrices[portal->object])) return false;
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
    if (aperture.origin.z - reach > camera->frustum.clip_end || aperture.origin.z + reach < 0)
        return false;

    lm_window *window = &child->window;
    *window = lm_window_copy(&view->window, window->points);
    if (!clip_to_outline(window, &aperture, square, 4, 1)) return false;
    if (portal->ellipse &&
        !clip_to_outline(window, &aperture, circle, SIDES, circle_stride(&aperture)))
        return false;
    if (view->portal || camera->orthographic) { /* it must lie beyond the exit, or the camera */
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
    LM_EACH_PORTAL (portal) {
        lm_point room[LM_WINDOW_POINTS];
        lm_view found;
        found.window.points = room;
        if (!lm_portal_can_enter(portal) || !look_at(view, portal, &found)) continue;
        if (!lm_sight_sees_portal(portal, &found.window)) continue;
        lm_view *child = lm_view_pool_add(view, &found.window, found.area);
        if (!child) continue;
        child->portal = portal;
        child->nearness = found.nearness;
    }
}

/* Takes the parent's eye through the portal, and leaves the world posed at the view's time. As for
 * a traveller, the exit is where it is at that time, unless game code moves it. */
static void look_through(lm_view *view)
{
    const lm_view *parent = view->parent;
    const lm_portal *portal = view->portal;
    lm_index exit = portal->partner->object;
    view->time_offset = parent->time_offset + portal->time_offset;
    lm_pose_show(parent->time_offset, NULL);
    lm_matrix into = lm_matrix_invert(&lm_world.matrices[portal->object]);
    if (!(lm_world.slots[exit].flags & LM_DRIVEN)) lm_pose_show(view->time_offset, NULL);
    lm_matrix turned = lm_world.matrices[exit];
    lm_matrix_scale(&turned, lm_v3(-1, -1, 1));
    lm_matrix through = lm_matrix_mul(&turned, &into);
    view->eye = lm_matrix_mul(&through, &parent->eye);
    view->followed = lm_matrix_mul(&through, &parent->followed);
    view->exit = lm_portal_plane(portal->partner);
    view->exit_size = lm_length(turned.x);
    lm_pose_show(view->time_offset, NULL);
}

/* Of two windows that are just as large, the one further left, or else further up, comes first. */
static bool comes_before(const lm_view *a, const lm_view *b)
{
    if (a->area != b->area) return a->area > b->area;
    lm_point p = lm_window_middle(&a->window), q = lm_window_middle(&b->window);
    return p.x != q.x ? p.x < q.x : p.y < q.y;
}

static lm_view *largest_unopened(void)
{
    lm_view *largest = NULL;
    LM_EACH_VIEW (view) {
        bool may = !view->open && view->depth <= lm_scene.settings->portal_depth;
        if (may && view->area >= SMALLEST_VIEW && (!largest || comes_before(view, largest)))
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

lm_view_tree lm_views_plan(const lm_camera *from)
{
    camera = from;
    lm_view_tree tree = {.open_count = 0};
    lm_view *next = lm_view_pool_reset();
    next->eye = camera->eye;
    next->followed = camera->followed;
    next->time_offset = camera->time_offset;
    lm_pose_show(next->time_offset, NULL);
    lm_sight_reset(camera);
    for (; next && tree.open_count <= lm_scene.settings->portal_views; next = largest_unopened()) {
        next->open = true;
        next->rank = (uint8_t)tree.open_count;
        tree.open[tree.open_count++] = next;
        if (next->portal) look_through(next);
        aim(next);
        lm_sight_find(next);
        find_children(next);
    }
    tree.dropped = lm_view_pool_link();
    LM_EACH_VIEW (view) sort_children(view);
    LM_EACH_VIEW (view)
        if (view->parent && !view->portal->ellipse) lm_window_grow(&view->window, LAP);
    return tree;
}
