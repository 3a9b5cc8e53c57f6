/* Sight starts in the cells that hold the near plane or the exit, with all of the view's window. It
 * floods from each cell into the next through the part of a glimpse that their opening is on. The
 * tree is walked from near to far, as any ray goes, so a cell has all its glimpses by the time it
 * is reached, and is reached once. Only cells with the view's stamp are entered, so the work does
 * not grow with what is out of sight. */
#include "sight.h"

#include "../base/arena.h"

#define MOST_GLIMPSES 384 /* in a frame; exporters/compile/memory.py repeats it */
#define MOST_IN_LEAF 4    /* past that many, a leaf's glimpses are added together */
#define NEAREST 0.05f     /* the least distance from which openings are projected */
/* Of a portal's distance: how far behind a wall it still shows (lens.c), and how far behind it its
 * view is clipped (exit.c). */
#define PORTAL_PLAY 0.02f
#define THIN_GAP 0.1f /* as in exit.c */

typedef struct {
    uint16_t first, count; /* of its glimpses */
    bool sees_all;
} view_sight;

static struct {
    const lm_camera *camera;
    lm_glimpse *glimpses;
    uint32_t used, capacity;
    uint16_t stamp;

    const lm_view *view;
    view_sight *sight;
    float start; /* the distance at which its rays do */
    lm_vec3 eye; /* with `eye_w`, in homogeneous coordinates */
    float eye_w;
    lm_aspect world;
    const lm_glimpse *flow; /* that `pour` adds to each leaf */
    lm_tile_box sought;
} state;

static view_sight sights[LM_MAX_PORTAL_VIEWS + 1]; /* by rank */

const char *lm_sight_open(void)
{
    LM_ADOPT(state);
    uint32_t views = 1 + (lm_scene.portal_count ? lm_scene.settings->portal_views : 0);
    uint32_t leaves = (lm_rooms.cell_count + 1) / 2;
    state.capacity = lm_fewest(2 * leaves * views, MOST_GLIMPSES);
    return LM_TAKE(state.glimpses, state.capacity) ? lm_cells_open() : LM_OUT_OF_MEMORY;
}

void lm_sight_reset(const lm_camera *camera)
{
    state.camera = camera;
    state.used = 0;
    if (lm_rooms.cell_count) lm_cells_update();
}

void lm_sight_aspect(const lm_matrix *space, lm_aspect *aspect)
{
    lm_matrix to_view = lm_matrix_mul(&state.view->to_view, space);
    lm_aspect_set(aspect, &to_view, state.camera->orthographic);
}

static void take_view(const lm_view *view)
{
    state.view = view;
    state.sight = &sights[view->rank];
    bool flat = state.camera->orthographic;
    state.start =
        flat ? state.camera->frustum.clip_start : lm_max(state.camera->frustum.clip_start, NEAREST);
    state.eye = flat ? lm_mul(view->from_view.z, -1) : view->from_view.origin;
    state.eye_w = !flat;
    lm_aspect_set(&state.world, &view->to_view, flat);
    if (++state.stamp) return;
    for (uint32_t i = 0; i < lm_rooms.cell_count; i++) lm_cells.cells[i].stamp = 0;
    state.stamp = 1;
}

/* Stamps a leaf and the cells that it is in. The root is its own parent. */
static void stamp(uint32_t glimpse)
{
    lm_cell *cell = &lm_cells.cells[state.glimpses[glimpse].leaf];
    cell->glimpse = (uint16_t)glimpse;
    for (; cell->stamp != state.stamp; cell = &lm_cells.cells[cell->parent])
        cell->stamp = state.stamp;
}

static uint32_t first_glimpse(uint32_t leaf)
{
    const lm_cell *cell = &lm_cells.cells[leaf];
    return cell->stamp == state.stamp ? cell->glimpse : LM_NO_GLIMPSE;
}

#define EACH_GLIMPSE(i, leaf)                                                                      \
    for (uint32_t i = first_glimpse(leaf); i != LM_NO_GLIMPSE; i = state.glimpses[i].next)

/* A leaf gets a further glimpse only while half the room is free, which leaves one for each leaf.
 * Returns true if there is no room. */
static bool pour(uint32_t leaf)
{
    uint32_t count = 0;
    EACH_GLIMPSE (i, leaf) {
        lm_glimpse *glimpse = &state.glimpses[i];
        if (glimpse->is_whole) return false;
        bool is_crowded = ++count == MOST_IN_LEAF || 2 * state.used >= state.capacity;
        if (is_crowded || lm_glimpses_match(glimpse, state.flow)) {
            lm_glimpse_add(glimpse, state.flow);
            return false;
        }
    }
    if (state.used == state.capacity) return state.sight->sees_all = true;
    lm_glimpse *glimpse = &state.glimpses[state.used];
    *glimpse = *state.flow;
    glimpse->leaf = (uint16_t)leaf;
    glimpse->next = (uint16_t)first_glimpse(leaf);
    stamp(state.used++);
    return false;
}

/* Returns how many corners a quadrilateral has on the screen, where the rays have started. */
static uint32_t project(const lm_vec3 around[4], lm_point corners[8])
{
    uint32_t count = 0;
    float start = state.camera->orthographic ? 1 : state.start;
    for (const lm_vec3 *a = around + 3, *b = around; b < around + 4; a = b++) {
        if ((a->z >= start) != (b->z >= start)) {
            lm_vec3 cut = lm_lerp(*a, *b, (start - a->z) / (b->z - a->z));
            corners[count++] = (lm_point){cut.x / start, cut.y / start};
        }
        if (!(b->z >= start)) continue;
        float k = 1 / b->z;
        corners[count++] = (lm_point){b->x * k, b->y * k};
    }
    return count;
}

static void pour_through(const lm_opening_record *opening, const lm_glimpse *glimpse)
{
    lm_vec3 around[4]; /* as x, y and w */
    for (int i = 0; i < 4; i++)
        around[i] = lm_v3(lm_plane_distance(&state.world.x, opening->corners[i]),
                          lm_plane_distance(&state.world.y, opening->corners[i]),
                          lm_plane_distance(&state.world.w, opening->corners[i]));
    lm_point corners[8];
    uint32_t count = project(around, corners);
    lm_glimpse through;
    if (!count || !lm_glimpse_through(glimpse, corners, count, &through)) return;
    if (opening->is_sliver && !through.is_sliver) lm_glimpse_narrow(&through, around);
    state.flow = &through;
    pour(opening->cell);
    state.flow = NULL;
}

static void pour_into(const lm_solid *breach, const lm_glimpse *glimpse)
{
    lm_vec3 half = {breach->box.x.x, breach->box.y.y, breach->box.z.z};
    lm_tile_box box = lm_sight_project(&state.world, breach->box.origin, half);
    lm_glimpse through = *glimpse;
    through.is_whole = false;
    through.is_ragged = true;
    state.flow = &through;
    if (lm_tiles_of_box(box, &glimpse->tiles, &through.tiles)) lm_cells_search(breach, 0, pour);
    state.flow = NULL;
}

static bool is_outside(const lm_opening_record *opening, const lm_plane sides[4])
{
    for (const lm_plane *plane = sides; plane < sides + 4; plane++) {
        int outside = 0;
        while (outside < 4 && lm_plane_distance(plane, opening->corners[outside]) < 0) outside++;
        if (outside == 4) return true;
    }
    return false;
}

static void flood_from(const lm_glimpse *glimpse)
{
    lm_plane sides[4];
    lm_glimpse_sides(glimpse, &state.world, sides);
    lm_range range = lm_rooms.cells[glimpse->leaf].openings;
    const lm_opening_record *opening = lm_rooms.openings + range.first;
    for (const lm_opening_record *end = opening + range.count; opening < end; opening++) {
        lm_vec3 to_eye = lm_step_by(state.eye, opening->corners[0], -state.eye_w);
        if (!(lm_dot(to_eye, opening->normal) > 0) && !is_outside(opening, sides))
            pour_through(opening, glimpse);
    }
    for (uint32_t i = 0, bits = lm_cells.cells[glimpse->leaf].breaches; bits; i++, bits >>= 1)
        if (bits & 1) pour_into(&lm_cells.breaches[i], glimpse);
}

static void flood(void)
{
    uint32_t stack[LM_MAX_CELL_DEPTH + 1], depth = 0;
    for (stack[depth++] = 0; depth > 0 && !state.sight->sees_all;) {
        uint32_t number = stack[--depth];
        if (lm_cells.cells[number].stamp != state.stamp) continue;
        const lm_cell_record *cell = &lm_rooms.cells[number];
        if (lm_cell_is_leaf(cell)) {
            EACH_GLIMPSE (i, number) flood_from(&state.glimpses[i]);
            continue;
        }
        bool in_front = lm_dot(cell->normal, state.eye) + cell->constant * state.eye_w > 0;
        stack[depth++] = in_front ? cell->back : cell->front;
        stack[depth++] = in_front ? cell->front : cell->back;
    }
}

/* An aperture, and the space on both sides of it from which something may show as if it were on it.
 */
static lm_solid aperture_of(const lm_portal *portal)
{
    lm_solid solid = {lm_world.matrices[portal->object], 0};
    lm_matrix_scale(&solid.box, lm_v3(portal->half_width, 0, portal->half_height));
    float distance = lm_length(lm_sub(solid.box.origin, state.view->from_view.origin));
    solid.margin = PORTAL_PLAY * (distance + lm_length(solid.box.x) + lm_length(solid.box.z));
    return solid;
}

static void start_in(const lm_solid *solid)
{
    if (lm_cells_hold(solid))
        lm_cells_search(solid, 0, pour);
    else
        state.sight->sees_all = true;
}

/* A wall that is nearer than the near plane is clipped away, and so is one behind the exit. */
static void start_rays(const lm_view *view)
{
    float start = state.start;
    lm_solid near = {view->from_view, 0};
    bool flat = state.camera->orthographic;
    near.box.origin = lm_step_by(near.box.origin, near.box.z, flat ? start : start / 2);
    lm_matrix_scale(&near.box, flat ? lm_v3(1, 1, 0) : lm_v3(start, start, start / 2));
    if (view->portal) {
        lm_solid exit = aperture_of(view->portal->partner);
        start_in(&exit);
        lm_vec3 tilt = lm_abs(lm_matrix_project(&near.box, view->exit.normal));
        float height = lm_plane_distance(&view->exit, near.box.origin) + tilt.x + tilt.y + tilt.z;
        near.margin = THIN_GAP * lm_length(view->eye.x);
        if (height + near.margin < 0) return;
    }
    start_in(&near);
}

void lm_sight_find(const lm_view *view)
{
    take_view(view);
    view_sight *sight = state.sight;
    *sight = (view_sight){.first = (uint16_t)state.used, .sees_all = lm_rooms.cell_count == 0};
    if (sight->sees_all) return;
    lm_glimpse window;
    lm_glimpse_of_window(&view->window, &window);
    state.flow = &window;
    start_rays(view);
    state.flow = NULL;
    flood();
    if (sight->sees_all) state.used = sight->first;
    sight->count = (uint16_t)(state.used - sight->first);
}

void lm_sight_recall(const lm_view *view)
{
    if (view == state.view) return;
    take_view(view);
    for (uint32_t i = 0; i < state.sight->count; i++) stamp(state.sight->first + i);
}

const lm_glimpse *lm_sight_glimpses(uint32_t *count)
{
    *count = state.sight->count;
    return state.sight->sees_all ? NULL : state.glimpses + state.sight->first;
}

lm_tile_box lm_sight_project(const lm_aspect *aspect, lm_vec3 center, lm_vec3 half)
{
    const lm_plane *x = &aspect->x, *y = &aspect->y, *z = &aspect->w;
    center = lm_v3(lm_plane_distance(x, center), lm_plane_distance(y, center),
                   lm_plane_distance(z, center));
    half = lm_v3(lm_dot(lm_abs(x->normal), half), lm_dot(lm_abs(y->normal), half),
                 lm_dot(lm_abs(z->normal), half));
    lm_vec3 low = lm_sub(center, half), high = lm_add(center, half);
    if (state.camera->orthographic) return lm_tile_box_of(low.x, high.x, low.y, high.y);
    if (!(high.z > state.start)) return (lm_tile_box){0, 0, 0};
    float near = 1 / lm_max(low.z, state.start), far = 1 / high.z;
    return lm_tile_box_of(low.x * (low.x < 0 ? near : far), high.x * (high.x > 0 ? near : far),
                          low.y * (low.y < 0 ? near : far), high.y * (high.y > 0 ? near : far));
}

static bool shows_sought(uint32_t leaf)
{
    EACH_GLIMPSE (i, leaf) {
        const lm_glimpse *glimpse = &state.glimpses[i];
        if (glimpse->is_whole || lm_tiles_meet(&glimpse->tiles, state.sought)) return true;
    }
    return false;
}

static bool sees(const lm_solid *solid, lm_tile_box on_screen)
{
    state.sought = on_screen;
    return lm_cells_search(solid, state.stamp, shows_sought) || !lm_cells_hold(solid);
}

bool lm_sight_sees_sphere(const lm_sphere *sphere)
{
    float r = sphere->radius;
    return state.sight->sees_all ||
           sees(&(lm_solid){{.origin = sphere->center}, r},
                lm_sight_project(&state.world, sphere->center, lm_v3(r, r, r)));
}

bool lm_sight_sees_portal(const lm_portal *portal, const lm_window *window)
{
    if (state.sight->sees_all) return true;
    lm_solid aperture = aperture_of(portal);
    return sees(&aperture, lm_tile_box_of_window(window));
}
