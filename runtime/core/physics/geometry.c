#include "geometry.h"

/* Triangles overlap by this part of an edge's length, so that nothing slips between two. */
#define SEAM 2e-5f

static const uint8_t next[3] = {1, 2, 0};

LM_HOT lm_box lm_box_transform(const lm_matrix *m, const lm_box *box)
{
    return (lm_box){lm_matrix_point(m, box->center), lm_half_transform(m, box->half)};
}

/* top / bottom, kept between 0 and 1. `bottom` is not negative. */
static inline float ratio(float top, float bottom)
{
    return top <= 0 ? 0 : top >= bottom ? 1 : top / bottom;
}

LM_HOT lm_vec3 lm_segment_nearest(lm_vec3 from, lm_vec3 to, lm_vec3 point)
{
    lm_vec3 along = lm_sub(to, from);
    return lm_step_by(from, along, ratio(lm_dot(lm_sub(point, from), along), lm_square(along)));
}

int lm_polygon_clip(const lm_vec3 *corners, int count, const lm_plane *plane, lm_vec3 *out)
{
    int kept = 0;
    const lm_vec3 *last = &corners[count - 1];
    float before = lm_plane_distance(plane, *last);
    /* Rounding can bend a polygon that lies in the plane, so that it crosses more than twice. */
    for (const lm_vec3 *p = corners; p < corners + count && kept <= count; last = p++) {
        float distance = lm_plane_distance(plane, *p);
        if ((distance > 0) != (before > 0))
            out[kept++] = lm_lerp(*last, *p, before / (before - distance));
        if (distance > 0 && kept <= count) out[kept++] = *p;
        before = distance;
    }
    return kept;
}

LM_HOT bool lm_triangle_finish(lm_triangle *triangle)
{
    const lm_vec3 *c = triangle->corners;
    lm_vec3 normal = lm_cross(lm_sub(c[1], c[0]), lm_sub(c[2], c[0]));
    float squared = lm_square(normal);
    if (!(squared > LM_TINY)) return false;
    normal = lm_mul(normal, 1 / sqrtf(squared));
    triangle->plane = (lm_plane){normal, -lm_dot(normal, c[0])};
    return true;
}

LM_HOT bool lm_triangle_covers(const lm_triangle *triangle, lm_vec3 point)
{
    const lm_vec3 *c = triangle->corners;
    for (int i = 0; i < 3; i++) {
        lm_vec3 edge = lm_sub(c[next[i]], c[i]);
        float inside = lm_dot(lm_cross(edge, lm_sub(point, c[i])), triangle->plane.normal);
        if (inside < 0 && inside < -SEAM * lm_square(edge)) return false;
    }
    return true;
}

LM_HOT lm_vec3 lm_triangle_nearest_edge(const lm_triangle *triangle, lm_vec3 point)
{
    lm_vec3 best = LM_ZERO;
    float least = 0;
    for (int i = 0; i < 3; i++) {
        lm_vec3 on = lm_segment_nearest(triangle->corners[i], triangle->corners[next[i]], point);
        float squared = lm_square(lm_sub(point, on));
        if (i > 0 && squared >= least) continue;
        best = on;
        least = squared;
    }
    return best;
}

LM_HOT bool lm_triangle_stops(const lm_triangle *triangle, lm_vec3 from, lm_vec3 to,
                              float *fraction)
{
    float start = lm_plane_distance(&triangle->plane, from);
    float end = lm_plane_distance(&triangle->plane, to);
    if ((start > 0) == (end > 0)) return false;
    float t = ratio(fabsf(start), fabsf(start - end));
    if (t >= *fraction || !lm_triangle_covers(triangle, lm_lerp(from, to, t))) return false;
    *fraction = t;
    return true;
}

/* The shortest way from the segment a-b to the segment c-d. */
static lm_vec3 between_segments(lm_vec3 a, lm_vec3 b, lm_vec3 c, lm_vec3 d)
{
    lm_vec3 u = lm_sub(b, a), v = lm_sub(d, c), w = lm_sub(c, a);
    float uu = lm_square(u), uv = lm_dot(u, v), vv = lm_square(v);
    float uw = lm_dot(u, w), vw = lm_dot(v, w);
    float s = ratio(uw * vv - vw * uv, lm_max(uu * vv - uv * uv, 0));
    float t = ratio(s * uv - vw, vv);
    s = ratio(t * uv + uw, uu);
    return lm_step_by(lm_step_by(w, v, t), u, -s);
}

LM_HOT lm_vec3 lm_triangle_to_segment(const lm_triangle *triangle, lm_vec3 from, lm_vec3 to)
{
    const lm_vec3 *c = triangle->corners;
    float start = lm_plane_distance(&triangle->plane, from);
    float end = lm_plane_distance(&triangle->plane, to);
    bool starts_nearer = fabsf(start) < fabsf(end);
    lm_vec3 best = lm_mul(triangle->plane.normal, starts_nearer ? start : end);
    bool found = lm_triangle_covers(triangle, starts_nearer ? from : to);
    if (found && (start > 0) == (end > 0)) return best;
    if (!found && lm_triangle_covers(triangle, starts_nearer ? to : from)) {
        best = lm_mul(triangle->plane.normal, starts_nearer ? end : start);
        found = true;
    }
    for (int i = 0; i < 3; i++, found = true) {
        lm_vec3 way = between_segments(c[i], c[next[i]], from, to);
        if (!found || lm_square(way) < lm_square(best)) best = way;
    }
    return best;
}
