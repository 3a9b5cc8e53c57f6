#include "seal.h"

#include "foreground.h"
#include "lens.h"

#define SMALLEST_CLEARING (LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT / 3) /* pixels */
#define MOST_OBSTACLES 16 /* triangles that a clearing gives way to */
#define MARGIN 1          /* pixels, for rounding on the screen */
#define SLIGHT 0.1f       /* pixels that count as none */

static uint32_t obstacles; /* that the clearing in hand has given way to */

static int area_of(lm_rect box)
{
    return box.right > box.left && box.bottom > box.top
               ? (box.right - box.left) * (box.bottom - box.top)
               : 0;
}

static lm_rect larger(lm_rect a, lm_rect b) { return area_of(a) >= area_of(b) ? a : b; }

/* Shrinks the box to its largest part on one side of the obstacle. False if it is then no use. */
static bool give_way(lm_rect *box, const lm_window *obstacle)
{
    lm_rect in = lm_window_bounds(obstacle), parts[4] = {*box, *box, *box, *box};
    parts[0].right = in.left - MARGIN;
    parts[1].left = in.right + MARGIN;
    parts[2].bottom = in.top - MARGIN;
    parts[3].top = in.bottom + MARGIN;
    lm_rect best = larger(larger(parts[0], parts[1]), larger(parts[2], parts[3]));
    if (area_of(best) >= area_of(*box)) return true; /* it was clear of that already */
    *box = best;
    return ++obstacles <= MOST_OBSTACLES && area_of(*box) >= SMALLEST_CLEARING;
}

lm_draw *lm_seal_uncovered(const lm_lens *lens, const lm_view *child, lm_draw *first)
{
    lm_foreground all = {lens, lm_lens_portal_depth(lens, child), lm_window_bounds(&child->window),
                         NULL};
    for (lm_draw **link = &first; *link;) {
        if (lm_foreground_is_clear(&all, *link))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    return first;
}

enum { LEFT, TOP, RIGHT, BOTTOM, SIDES };

/* An edge of a window, as seen from a point in it. */
typedef struct {
    float height;        /* of the point, over the edge */
    float toward[SIDES]; /* the height that is lost with each pixel toward a side */
} edge;

static float height_lost(const edge *e, const float reach[SIDES])
{
    return e->toward[LEFT] * reach[LEFT] + e->toward[TOP] * reach[TOP] +
           e->toward[RIGHT] * reach[RIGHT] + e->toward[BOTTOM] * reach[BOTTOM];
}

/* The window's box is shrunk until it fits, and then each side goes out as far as it can. */
static lm_rect box_within(const lm_window *window)
{
    lm_rect box = lm_window_bounds(window);
    lm_point middle = {(float)(box.left + box.right) / 2, (float)(box.top + box.bottom) / 2};
    float half[2] = {middle.x - box.left, middle.y - box.top};
    float reach[SIDES] = {half[0], half[1], half[0], half[1]}, scale = 1;
    edge edges[LM_WINDOW_POINTS], *end = edges;
    for (uint32_t i = 0, before = window->count - 1; i < window->count; before = i++) {
        lm_point a = window->points[before], b = window->points[i];
        float x = a.y - b.y, y = b.x - a.x;
        if (fabsf(x) + fabsf(y) < SLIGHT) continue;
        *end = (edge){x * (middle.x - a.x) + y * (middle.y - a.y),
                      {lm_max(x, 0), lm_max(y, 0), lm_max(-x, 0), lm_max(-y, 0)}};
        float lost = height_lost(end, reach);
        if (scale * lost > end->height) scale = lm_max(end->height / lost, 0);
        end++;
    }
    for (int side = 0; side < SIDES; side++) reach[side] *= scale;
    for (int side = 0; side < SIDES; side++) {
        float more = half[side % 2] - reach[side];
        for (const edge *e = edges; e < end; e++) {
            if (e->toward[side] == 0) continue;
            float spare = lm_max(e->height - height_lost(e, reach), 0);
            if (more * e->toward[side] > spare) more = spare / e->toward[side];
        }
        reach[side] += more;
    }
    return (lm_rect){(int16_t)(middle.x - reach[LEFT] + 1 - SLIGHT),
                     (int16_t)(middle.y - reach[TOP] + 1 - SLIGHT),
                     (int16_t)(middle.x + reach[RIGHT] + SLIGHT),
                     (int16_t)(middle.y + reach[BOTTOM] + SLIGHT)};
}

/* Whether any of a window is nearer than the child's portal. */
static bool comes_before(const lm_view *other, const lm_view *child)
{
    for (uint32_t i = 0; i < other->window.count; i++) {
        lm_point p = other->window.points[i];
        if (lm_ramp_at(&other->nearness, p) >= lm_ramp_at(&child->nearness, p)) return true;
    }
    return false;
}

lm_rect lm_seal_find_clearing(const lm_lens *lens, const lm_view *child, const lm_draw *first)
{
    const lm_rect none = {0, 0, 0, 0};
    if (child->area < SMALLEST_CLEARING) return none;
    lm_foreground f = {lens, lm_lens_portal_depth(lens, child), box_within(&child->window),
                       give_way};
    if (area_of(f.box) < SMALLEST_CLEARING) return none;
    obstacles = 0;
    for (const lm_view *other = child->parent->children; other; other = other->sibling)
        if (other != child && comes_before(other, child) && !give_way(&f.box, &other->window))
            return none;
    for (const lm_draw *draw = first; draw; draw = draw->next)
        if (!lm_foreground_is_clear(&f, draw)) return none;
    return f.box;
}
