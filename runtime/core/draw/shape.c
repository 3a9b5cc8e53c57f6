#include "shape.h"

typedef void (*emitter)(const lm_corner[3]);

/* On the RDP's grid of quarter pixels, so that shapes with an edge in common meet exactly. */
static lm_corner corner(lm_point p, const lm_ramp *depth)
{
    p.x = (float)(int32_t)(lm_clamp(p.x, 0, LM_SCREEN_WIDTH) * 4 + 0.5f) / 4;
    p.y = (float)(int32_t)(lm_clamp(p.y, 0, LM_SCREEN_HEIGHT) * 4 + 0.5f) / 4;
    return (lm_corner){p.x, p.y, lm_clamp(lm_ramp_at(depth, p), 0, 1)};
}

/* Whether a span holds the middle of a pixel. */
static bool holds_pixel(float a, float b, float c)
{
    float low = lm_min(a, lm_min(b, c)), high = lm_max(a, lm_max(b, c));
    return (int32_t)(high + 0.5f) > (int32_t)(low + 0.25f);
}

static void emit(lm_corner a, lm_corner b, lm_corner c, emitter triangle)
{
    if ((b.x - a.x) * (c.y - a.y) != (b.y - a.y) * (c.x - a.x) && holds_pixel(a.x, b.x, c.x) &&
        holds_pixel(a.y, b.y, c.y))
        triangle((lm_corner[3]){a, b, c});
}

static void fan(const lm_window *window, const lm_ramp *depth, emitter triangle)
{
    lm_corner first = corner(window->points[0], depth), last = corner(window->points[1], depth);
    for (uint32_t i = 2; i < window->count; i++) {
        lm_corner next = corner(window->points[i], depth);
        emit(first, last, next, triangle);
        last = next;
    }
}

/* Depth stops at the near plane, so the part in front of it is a flat shape of its own. */
static void inside(const lm_window *window, const lm_ramp *depth, emitter triangle)
{
    bool is_beyond = true;
    for (uint32_t i = 0; i < window->count; i++)
        is_beyond &= lm_ramp_at(depth, window->points[i]) >= 0;
    if (is_beyond) {
        fan(window, depth, triangle);
        return;
    }
    lm_point room[LM_WINDOW_POINTS];
    lm_window part = lm_window_copy(window, room);
    if (lm_window_clip(&part, depth)) fan(&part, depth, triangle);
    lm_ramp in_front = lm_ramp_scale(depth, -1, 0);
    part = lm_window_copy(window, room);
    if (lm_window_clip(&part, &in_front)) fan(&part, &(lm_ramp){0, 0, 0}, triangle);
}

/* Clockwise from the top right. */
static lm_point corner_of(lm_rect box, uint32_t number)
{
    return (lm_point){number < 2 ? box.right : box.left, number % 3 ? box.bottom : box.top};
}

static uint32_t after(const lm_window *window, uint32_t i)
{
    return i + 1 < window->count ? i + 1 : 0;
}

/* The numbers of a window's outermost points, clockwise from the top. The right and the left one
 * are sought on their own sides, so that rounding cannot put the four out of order. */
static void find_outermost(const lm_window *window, uint32_t outermost[4])
{
    const lm_point *p = window->points;
    uint32_t top = 0, bottom = 0;
    for (uint32_t i = 1; i < window->count; i++) {
        if (p[i].y < p[top].y) top = i;
        if (p[i].y > p[bottom].y) bottom = i;
    }
    uint32_t right = bottom, left = top;
    for (uint32_t i = top; i != bottom; i = after(window, i))
        if (p[i].x > p[right].x) right = i;
    for (uint32_t i = bottom; i != top; i = after(window, i))
        if (p[i].x < p[left].x) left = i;
    outermost[0] = top, outermost[1] = right, outermost[2] = bottom, outermost[3] = left;
}

static void ring_part(const lm_shape *shape, lm_corner a, lm_corner b, lm_corner c,
                      emitter triangle)
{
    if (shape->surround || (a.depth > 0 && b.depth > 0 && c.depth > 0))
        emit(a, b, c, triangle);
    else
        inside(&(lm_window){(lm_point[]){{a.x, a.y}, {b.x, b.y}, {c.x, c.y}}, 3}, &shape->depth,
               triangle);
}

/* What lies between the window and a box that is round it or within it. The edges between two of
 * the window's outermost points are joined to a corner, and each of those points to a side. */
static void ring(const lm_shape *shape, lm_rect box, emitter triangle)
{
    const lm_window *window = shape->window;
    uint32_t outermost[4];
    find_outermost(window, outermost);
    uint32_t i = outermost[0];
    lm_corner at = corner(window->points[i], &shape->depth);
    lm_corner faced = corner(corner_of(box, 3), &shape->depth);
    for (uint32_t side = 0; side < 4; side++) {
        lm_corner before = faced;
        faced = corner(corner_of(box, side), &shape->depth);
        ring_part(shape, before, at, faced, triangle);
        while (i != outermost[(side + 1) % 4]) {
            before = at;
            i = after(window, i);
            at = corner(window->points[i], &shape->depth);
            ring_part(shape, before, at, faced, triangle);
        }
    }
}

void lm_shape_triangulate(const lm_shape *shape, emitter triangle)
{
    if (!shape->window) return;
    if (shape->surround)
        ring(shape, lm_window_bounds(shape->window), triangle);
    else if (lm_shape_has_clearing(shape))
        ring(shape, shape->clearing, triangle);
    else
        inside(shape->window, &shape->depth, triangle);
}

void lm_shape_triangulate_clearing(const lm_shape *shape, emitter triangle)
{
    if (!lm_shape_has_clearing(shape)) return;
    lm_point points[4];
    for (uint32_t i = 0; i < 4; i++) points[i] = corner_of(shape->clearing, i);
    fan(&(lm_window){points, 4}, &(lm_ramp){0, 0, shape->clears_far}, triangle);
}
