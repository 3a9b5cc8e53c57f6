#include "overlap.h"

#include "touch.h"

static bool overlap_capsule(const lm_body *body, const lm_triangle *triangle, float margin,
                            lm_overlap *overlap)
{
    lm_vec3 top = body->frame.origin, base = lm_capsule_base(body);
    float a = lm_plane_distance(&triangle->plane, top);
    float b = lm_plane_distance(&triangle->plane, base);
    float range = body->inner + margin, fraction = 1;
    if (lm_min(a, b) >= range || lm_max(a, b) <= -range) return false;
    lm_vec3 facing = lm_mul(triangle->plane.normal, a < 0 ? -1 : 1);
    if (lm_triangle_stops(triangle, top, base, &fraction)) {
        *overlap = (lm_overlap){facing, body->inner + fabsf(b)};
        return true;
    }
    lm_vec3 way = lm_triangle_to_segment(triangle, top, base);
    float distance = lm_length(way);
    *overlap = (lm_overlap){distance > body->slop ? lm_mul(way, 1 / distance) : facing,
                            body->inner - distance};
    return distance < range;
}

bool lm_overlap_find(const lm_body *body, const lm_triangle *triangle, float margin,
                     lm_overlap *overlap)
{
    if (body->shape == LM_CAPSULE) return overlap_capsule(body, triangle, margin, overlap);
    lm_touch touch;
    if (!lm_touch_astride(body, triangle, margin, &touch)) return false;
    *overlap = (lm_overlap){touch.normal, -margin};
    for (int i = 0; i < touch.count; i++)
        overlap->depth = lm_max(overlap->depth, -touch.points[i].gap);
    return true;
}
