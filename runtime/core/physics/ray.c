#include "ray.h"

#include "../base/budget.h"
#include "crossing.h"
#include "scenery.h"

#define MAX_PORTALS 8 /* that one ray goes through */
#define LONGEST 1e5f

typedef struct {
    lm_search search;
    lm_ray *ray;
    lm_index ignore;
    const lm_portal *exit;
} ray_search;

LM_HOT bool lm_ray_meets_triangle(lm_ray *ray, const lm_triangle *triangle)
{
    if (!lm_triangle_stops(triangle, ray->from, ray->to, &ray->fraction)) return false;
    lm_vec3 normal = triangle->plane.normal;
    ray->normal = lm_dot(normal, lm_sub(ray->to, ray->from)) > 0 ? lm_negate(normal) : normal;
    ray->object = triangle->object;
    return true;
}

LM_HOT static void visit_cut(lm_search *search, const lm_triangle *triangle)
{
    ray_search *s = (ray_search *)search;
    lm_ray ray = *s->ray;
    if (triangle->object != s->ignore && lm_ray_meets_triangle(&ray, triangle) &&
        !lm_mouth_covers(lm_lerp(ray.from, ray.to, ray.fraction), ray.normal, s->exit))
        *s->ray = ray;
}

static void visit_uncut(lm_search *search, const lm_triangle *triangle)
{
    lm_ray_meets_triangle(((ray_search *)search)->ray, triangle);
}

lm_search lm_ray_search(const lm_ray *ray, void (*visit)(lm_search *, const lm_triangle *))
{
    lm_vec3 half = lm_mul(lm_sub(ray->to, ray->from), ray->fraction / 2);
    return (lm_search){{lm_add(ray->from, half), lm_abs(half)}, half, visit, false};
}

bool lm_ray_meets_scenery(lm_ray *ray, lm_index ignore, const lm_portal *exit)
{
    float fraction = ray->fraction;
    ray_search search = {lm_ray_search(ray, visit_cut), ray, ignore, exit};
    lm_scenery_search(LM_SCENERY_ALL, &search.search);
    return ray->fraction < fraction;
}

bool lm_ray_meets_uncut_scenery(lm_ray *ray)
{
    float fraction = ray->fraction;
    ray_search search = {.search = lm_ray_search(ray, visit_uncut), .ray = ray};
    lm_scenery_search(LM_SCENERY_ALL, &search.search);
    return ray->fraction < fraction;
}

bool lm_ray_meets_object(lm_ray *ray, lm_index object)
{
    float fraction = ray->fraction;
    ray_search search = {.search = lm_ray_search(ray, visit_uncut), .ray = ray};
    lm_tree_search(object, &search.search);
    return ray->fraction < fraction;
}

/* A ball round `center`, or with a unit `axis` an endless cylinder. Returns 1 for a miss. */
static float round_fraction(const lm_ray *ray, lm_vec3 center, lm_vec3 axis, float radius)
{
    lm_vec3 from = lm_flatten(lm_sub(ray->from, center), axis);
    lm_vec3 along = lm_flatten(lm_sub(ray->to, ray->from), axis);
    float length = lm_square(along), closing = -lm_dot(from, along);
    if (closing <= 0 || length < LM_TINY || lm_square(from) <= radius * radius) return 1;
    float nearest = closing / length;
    float inside = radius * radius - lm_square(lm_step_by(from, along, nearest));
    return inside < 0 ? 1 : nearest - sqrtf(inside / length);
}

static float capsule_fraction(const lm_ray *ray, const lm_body *body, lm_vec3 *normal)
{
    lm_vec3 top = body->frame.origin, base = body->shape == LM_SPHERE ? top : lm_capsule_base(body);
    float radius = body->inner, t = round_fraction(ray, top, LM_ZERO, radius);
    if (body->shape == LM_CAPSULE) {
        if (lm_length(lm_sub(ray->from, lm_segment_nearest(top, base, ray->from))) <= radius)
            return 1;
        t = lm_min(t, round_fraction(ray, base, LM_ZERO, radius));
        float side = lm_min(round_fraction(ray, top, body->frame.z, radius), 1);
        float depth = lm_dot(lm_sub(top, lm_lerp(ray->from, ray->to, side)), body->frame.z);
        if (depth >= 0 && depth <= body->half.z) t = lm_min(t, side);
    }
    if (t >= 1) return 1;
    lm_vec3 point = lm_lerp(ray->from, ray->to, t);
    *normal = lm_normalize(lm_sub(point, lm_segment_nearest(top, base, point)));
    return t;
}

static float box_fraction(const lm_ray *ray, const lm_body *body, lm_vec3 *normal)
{
    const lm_vec3 axes[3] = {body->frame.x, body->frame.y, body->frame.z};
    const float half[3] = {body->half.x, body->half.y, body->half.z};
    float enter = 0, leave = 1;
    for (int i = 0; i < 3; i++) {
        float from = lm_dot(axes[i], lm_sub(ray->from, body->frame.origin));
        float along = lm_dot(axes[i], lm_sub(ray->to, ray->from));
        if (along * along < LM_TINY) {
            if (fabsf(from) > half[i]) return 1;
            continue;
        }
        float side = along > 0 ? -1 : 1, t = (side * half[i] - from) / along;
        leave = lm_min(leave, (-side * half[i] - from) / along);
        if (t <= enter) continue;
        enter = t;
        *normal = lm_mul(axes[i], side);
    }
    return enter > 0 && enter <= leave ? enter : 1;
}

bool lm_ray_meets_body(lm_ray *ray, const lm_body *body)
{
    lm_vec3 normal = LM_ZERO;
    float t = (body->shape == LM_BOX ? box_fraction : capsule_fraction)(ray, body, &normal);
    if (t >= ray->fraction) return false;
    *ray = (lm_ray){ray->from, ray->to, t, body->object, normal};
    return true;
}

bool lm_ray_trace(lm_vec3 origin, lm_vec3 direction, float length, lm_index ignored, lm_hit *hit)
{
    lm_scenery_catch_up();
    length = lm_min(length, LONGEST);
    lm_path path = {origin, lm_step_by(origin, direction, length), 1, 1};
    const lm_portal *exit = NULL;
    float gone = 0;
    for (int leg = 0; leg <= MAX_PORTALS && lm_length(lm_sub(path.to, path.from)) < 16 * LONGEST;
         leg++) {
        lm_ray ray = {.from = path.from, .to = path.to};
        const lm_portal *entry = lm_crossing_find(&path, &ray.fraction);
        bool met = lm_ray_meets_scenery(&ray, ignored, exit);
        LM_EACH_BODY (body)
            if (body->state > LM_DORMANT && body->object != ignored)
                met |= lm_ray_meets_body(&ray, body);
        gone += (length - gone) * ray.fraction;
        if (met && hit)
            *hit = (lm_hit){lm_handle_of(ray.object),
                            -1,
                            lm_lerp(ray.from, ray.to, ray.fraction),
                            ray.normal,
                            gone,
                            0};
        if (met || !entry) return met;
        lm_crossing_follow(&path, entry, ray.fraction);
        exit = entry->partner;
        if (leg == MAX_PORTALS) lm_budget_hit(LM_BUDGET_RAY_PORTALS);
    }
    return false;
}
