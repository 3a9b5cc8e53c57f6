/* Cutting a box's face to each triangle of a tiled floor costs several times as much as this. If
 * nothing rises above the floor's plane, and there is floor under each corner that comes near it,
 * then those corners are the contact, whatever grooves and pits lie between them. */
#include "ground.h"

#define LEVEL 0.25f /* slops by which a corner of the ground may stray from its plane */

/* The triangle that lies most squarely across the body's gravity. */
static const lm_triangle *flattest(const lm_body *body, const lm_nearby *nearby)
{
    const lm_triangle *best = NULL;
    float most = -1;
    for (uint32_t i = 0; i < nearby->count; i++) {
        float facing = fabsf(lm_dot(nearby->triangles[i]->plane.normal, body->gravity));
        if (facing <= most) continue;
        most = facing;
        best = nearby->triangles[i];
    }
    return best;
}

/* Clears the bit of each point that lies in the triangle, as seen along the axis that is left out
 * of `u` and `v`. */
static uint32_t cover(const lm_triangle *triangle, int u, int v, float points[][2], uint32_t bare)
{
    const lm_axes *c = (const lm_axes *)triangle->corners;
    uint32_t left = bare, right = bare;
    for (int i = 0, last = 2; i < 3 && (left | right); last = i++) {
        float from_u = c[last].at[u], from_v = c[last].at[v];
        float along_u = c[i].at[u] - from_u, along_v = c[i].at[v] - from_v;
        for (uint32_t at = 0, open = left | right; open; at++, open >>= 1) {
            if (!(open & 1)) continue;
            float a = along_u * (points[at][1] - from_v), b = along_v * (points[at][0] - from_u);
            if (a < b) left &= ~(1u << at);
            if (a > b) right &= ~(1u << at);
        }
    }
    return bare & ~(left | right);
}

/* Lists the triangles that lie in the ground's plane, and returns how many. 0 if any rises above
 * it, or if they are not all of the ground's object. */
static uint32_t list_level(const lm_nearby *nearby, const lm_triangle *ground, lm_plane plane,
                           float stray, const lm_triangle **list)
{
    float top = stray - plane.constant, bottom = -stray - plane.constant;
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        const lm_triangle *triangle = nearby->triangles[i];
        bool level = true;
        for (int corner = 0; corner < 3; corner++) {
            float height = lm_dot(plane.normal, triangle->corners[corner]);
            if (height > top) return 0;
            level &= height > bottom;
        }
        if (!level) continue;
        if (triangle->object != ground->object || triangle->beyond != ground->beyond) return 0;
        list[count++] = triangle;
    }
    return count;
}

const lm_triangle *lm_ground_find(const lm_body *body, const lm_nearby *nearby, float *reach,
                                  lm_touch *touch)
{
    const lm_triangle *ground = flattest(body, nearby);
    if (!ground) return NULL;
    lm_plane plane = ground->plane;
    if (lm_plane_distance(&plane, body->frame.origin) < 0)
        plane = (lm_plane){lm_negate(plane.normal), -plane.constant};
    const lm_triangle *level[LM_MAX_NEARBY];
    uint32_t count = list_level(nearby, ground, plane, LEVEL * body->slop, level);
    if (count == 0) return NULL;
    if (!lm_touch_plane(body, &plane, *reach, touch)) touch->count = 0;

    int w = lm_longest_axis(plane.normal), u = w == 0, v = w == 2 ? 1 : 2;
    float points[4][2];
    for (int i = 0; i < touch->count; i++) {
        const lm_touch_point *p = &touch->points[i];
        lm_axes on = {lm_step_by(lm_add(body->frame.origin, p->arm), plane.normal, -p->gap)};
        points[i][0] = on.at[u];
        points[i][1] = on.at[v];
    }
    uint32_t bare = (1u << touch->count) - 1;
    for (uint32_t i = 0; i < count && bare; i++) bare = cover(level[i], u, v, points, bare);

    /* A corner that is over a hole does no harm until it comes down. */
    float trusted = *reach;
    for (int i = 0; i < touch->count; i++)
        if (bare >> i & 1) trusted = lm_min(trusted, touch->points[i].gap);
    if (trusted < body->reach) return NULL;
    *reach = trusted;
    return ground;
}
