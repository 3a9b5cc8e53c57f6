#include "shape.h"

typedef void (*emitter)(const lm_corner[3]);

/* On the RDP's grid of quarter pixels, so that shapes with an edge in common meet exactly. */
static lm_corner corner(lm_point p, const lm_ramp *depth)
{
    p.x = (float)(int32_t)(lm_clamp(p.x, 0, LM_SCREEN_WIDTH) * 4 + 0.5f) / 4;
    p.y = (float)(int32_t)(lm_clamp(p.y, 0, LM_SCREEN_HEIGHT) * 4 + 0.5f) / 4;
    return (lm_corner){p.x, p.y, lm_clamp(lm_ramp_at(depth, p), 0, 1)};
}

static void emit(lm_corner a, lm_corner b, lm_corner c, emitter triangle)
{
    if ((b.x - a.x) * (c.y - a.y) != (b.y - a.y) * (c.x - a.x)) triangle((lm_corner[3]){a, b, c});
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
static void inside(const lm_shape *shape, emitter triangle)
{
    lm_point room[LM_WINDOW_POINTS];
    lm_window part = lm_window_copy(shape->window, room);
    if (lm_window_clip(&part, &shape->depth)) fan(&part, &shape->depth, triangle);
    lm_ramp in_front = lm_ramp_scale(&shape->depth, -1, 0);
    part = lm_window_copy(shape->window, room);
    if (lm_window_clip(&part, &in_front)) fan(&part, &(lm_ramp){0, 0, 0}, triangle);
}

/* The region between the segment from a to b and the vertical line at x. */
static void slab(lm_corner a, lm_corner b, float x, emitter triangle)
{
    lm_corner beside_a = {x, a.y, a.depth}, beside_b = {x, b.y, b.depth};
    emit(a, b, beside_b, triangle);
    emit(a, beside_b, beside_a, triangle);
}

/* A slab joins each edge to the side of the box that it faces, and two more close top and bottom.
 */
static void surround(const lm_shape *shape, emitter triangle)
{
    const lm_window *window = shape->window;
    lm_rect box = lm_window_bounds(window);
    lm_corner a = corner(window->points[window->count - 1], &shape->depth);
    float top = a.y, bottom = a.y, depth = a.depth;
    for (uint32_t i = 0; i < window->count; i++) {
        lm_corner b = corner(window->points[i], &shape->depth);
        slab(a, b, b.y > a.y ? box.right : box.left, triangle);
        top = lm_min(top, b.y);
        bottom = lm_max(bottom, b.y);
        a = b;
    }
    slab((lm_corner){box.left, box.top, depth}, (lm_corner){box.left, top, depth}, box.right,
         triangle);
    slab((lm_corner){box.left, bottom, depth}, (lm_corner){box.left, box.bottom, depth}, box.right,
         triangle);
}

void lm_shape_triangulate(const lm_shape *shape, emitter triangle)
{
    (shape->surround ? surround : inside)(shape, triangle);
}
