#include "clip.h"

#include <math.h>

#include "../core/draw/plan.h"
#include "../core/draw/window.h"

/* The near plane, and then the four sides. OpenGL is left the far one. */
enum { PLANE_COUNT = 5, GRID = 16 };
/* Each plane adds one corner at most, or with rounding errors, a few. */
enum { MOST_CORNERS = 16 };

typedef struct {
    lm_gl_vertex corners[MOST_CORNERS];
    int count;
} polygon;

static int lifted;

void lm_gl_clip_lift(int steps) { lifted = steps; }

/* Positive inside the plane. */
static float distance(const lm_gl_vertex *vertex, int plane)
{
    const float *p = vertex->position;
    return p[3] + (plane % 2 ? -1 : 1) * p[plane == 0 ? 2 : (plane - 1) / 2];
}

/* It always works outward, so that triangles that share an edge cut it at the same point. */
static lm_gl_vertex crossing(const lm_gl_vertex *inside, const lm_gl_vertex *outside, int plane)
{
    double depth = distance(inside, plane), share = depth / (depth - distance(outside, plane));
    lm_gl_vertex v = *inside;
    for (int i = 0; i < 4; i++) {
        v.position[i] += share * ((double)outside->position[i] - v.position[i]);
        v.color[i] += share * (outside->color[i] - v.color[i]);
    }
    for (int i = 0; i < 2; i++) v.texel[i] += share * (outside->texel[i] - v.texel[i]);
    return v;
}

static void clip(polygon *shape, int plane)
{
    const polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= MOST_CORNERS; i++) {
        const lm_gl_vertex *from = &whole.corners[i], *to = &whole.corners[(i + 1) % whole.count];
        bool is_inside = distance(from, plane) >= 0;
        if (is_inside) shape->corners[shape->count++] = *from;
        if (is_inside != (distance(to, plane) >= 0))
            shape->corners[shape->count++] =
                is_inside ? crossing(from, to, plane) : crossing(to, from, plane);
    }
}

/* Depth is rounded as on the console, so that faces that fight there do so here. */
static void snap(float position[4])
{
    const float steps[2] = {LM_SCREEN_WIDTH / 2 * GRID, LM_SCREEN_HEIGHT / 2 * GRID};
    for (int i = 0; i < 2 && position[3] > 0; i++)
        position[i] = rintf(position[i] / position[3] * steps[i]) / steps[i] * position[3];
    if (position[3] <= 0) return;
    float depth = floorf(position[2] / position[3] * (LM_DEPTH_STEPS / 2)) - (float)lifted;
    position[2] = fmaxf(depth / (LM_DEPTH_STEPS / 2), -1) * position[3];
}

void lm_gl_clip_triangle(const lm_gl_vertex *a, const lm_gl_vertex *b, const lm_gl_vertex *c)
{
    const lm_gl_vertex *corners[3] = {a, b, c};
    polygon shape;
    for (shape.count = 0; shape.count < 3; shape.count++)
        shape.corners[shape.count] = *corners[shape.count];
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        int outside = 0;
        for (int i = 0; i < 3; i++) outside += !(distance(corners[i], plane) >= 0);
        if (outside == 3) return;
        if (outside) clip(&shape, plane);
    }
    for (int i = 0; i < shape.count; i++) snap(shape.corners[i].position);
    for (int i = 2; i < shape.count; i++) {
        lm_gl_stream_add(&shape.corners[0]);
        lm_gl_stream_add(&shape.corners[i - 1]);
        lm_gl_stream_add(&shape.corners[i]);
    }
}
