/* Boxes, segments and triangles. Triangles have no back: both sides are solid. */
#ifndef LM_PHYSICS_GEOMETRY_H
#define LM_PHYSICS_GEOMETRY_H

#include "../world/world.h"

#define LM_ZERO ((lm_vec3){0, 0, 0})

/* Aligned with the axes. */
typedef struct {
    lm_vec3 center, half;
} lm_box;

typedef struct {
    lm_plane plane;
    lm_vec3 corners[3];
    lm_index object;
    bool beyond; /* it has been brought here from the far side of a portal */
} lm_triangle;

static inline float lm_square(lm_vec3 v) { return lm_dot(v, v); }
static inline lm_vec3 lm_negate(lm_vec3 v) { return lm_v3(-v.x, -v.y, -v.z); }
static inline lm_vec3 lm_times(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline lm_vec3 lm_lowest(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(lm_min(a.x, b.x), lm_min(a.y, b.y), lm_min(a.z, b.z));
}
static inline lm_vec3 lm_highest(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(lm_max(a.x, b.x), lm_max(a.y, b.y), lm_max(a.z, b.z));
}
/* What is left of `v` without its part along the unit vector `axis`. */
static inline lm_vec3 lm_flatten(lm_vec3 v, lm_vec3 axis)
{
    return lm_step_by(v, axis, -lm_dot(v, axis));
}
static inline lm_vec3 lm_limit(lm_vec3 v, float length)
{
    float squared = lm_square(v);
    return squared > length * length ? lm_mul(v, length / sqrtf(squared)) : v;
}
static inline lm_vec3 lm_confine(lm_vec3 v, lm_vec3 half)
{
    return lm_v3(lm_clamp(v.x, -half.x, half.x), lm_clamp(v.y, -half.y, half.y),
                 lm_clamp(v.z, -half.z, half.z));
}
/* A unit vector at right angles to the unit vector `v`. */
static inline lm_vec3 lm_perpendicular(lm_vec3 v)
{
    return lm_normalize(fabsf(v.z) < 0.7f ? lm_v3(v.y, -v.x, 0) : lm_v3(0, v.z, -v.y));
}

static inline bool lm_boxes_meet(const lm_box *a, const lm_box *b)
{
    return fabsf(a->center.x - b->center.x) <= a->half.x + b->half.x &&
           fabsf(a->center.y - b->center.y) <= a->half.y + b->half.y &&
           fabsf(a->center.z - b->center.z) <= a->half.z + b->half.z;
}
static inline bool lm_box_holds(const lm_box *outer, const lm_box *inner)
{
    lm_vec3 out = lm_add(lm_abs(lm_sub(inner->center, outer->center)), inner->half);
    return out.x <= outer->half.x && out.y <= outer->half.y && out.z <= outer->half.z;
}
static inline lm_box lm_box_grow(const lm_box *box, float by)
{
    return (lm_box){box->center, lm_add(box->half, lm_v3(by, by, by))};
}
/* How far the box extends from its centre along a unit vector. */
static inline float lm_box_reach(const lm_box *box, lm_vec3 direction)
{
    return lm_dot(box->half, lm_abs(direction));
}
static inline bool lm_box_meets_plane(const lm_box *box, const lm_plane *plane)
{
    return fabsf(lm_plane_distance(plane, box->center)) <= lm_box_reach(box, plane->normal);
}
/* The half size of the box round one of size `half`, once `m` has turned it. */
static inline lm_vec3 lm_half_transform(const lm_matrix *m, lm_vec3 half)
{
    return lm_step_by(lm_step_by(lm_mul(lm_abs(m->x), half.x), lm_abs(m->y), half.y), lm_abs(m->z),
                      half.z);
}
/* The box round `box` once `m` has moved it. */
lm_box lm_box_transform(const lm_matrix *m, const lm_box *box);

lm_vec3 lm_segment_nearest(lm_vec3 from, lm_vec3 to, lm_vec3 point);

/* Keeps the part of a convex polygon that is in front of the plane, and returns its number of
 * corners. `out` must have room for one more than `count`. */
int lm_polygon_clip(const lm_vec3 *corners, int count, const lm_plane *plane, lm_vec3 *out);

/* Sets the plane from the corners. False if they are in line. */
bool lm_triangle_finish(lm_triangle *triangle);
/* Whether the point is over or under the triangle. */
bool lm_triangle_covers(const lm_triangle *triangle, lm_vec3 point);
lm_vec3 lm_triangle_nearest_edge(const lm_triangle *triangle, lm_vec3 point);
/* If the segment pierces the triangle before `*fraction` of its length, lowers that to match. */
bool lm_triangle_stops(const lm_triangle *triangle, lm_vec3 from, lm_vec3 to, float *fraction);
/* The shortest way from the triangle to a segment that does not pierce it. */
lm_vec3 lm_triangle_to_segment(const lm_triangle *triangle, lm_vec3 from, lm_vec3 to);

#endif
