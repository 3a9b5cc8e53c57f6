#include "gauge.h"

#include "nearby.h"
#include "ray.h"
#include "scenery.h"
#include "walk.h"

#define OPPOSED (-0.5f) /* the cosine between the normals of a press and its anvil, at most */

typedef struct {
    lm_search search;
    lm_ray ray;
    const lm_gauge *gauge;
    bool meets_press;
} way_search;

static bool note(lm_gauge *g, const lm_triangle *triangle, lm_overlap overlap)
{
    if (overlap.depth <= g->deepest.depth) return false;
    g->deepest = overlap;
    g->object = triangle->object;
    return true;
}

/* As lm_overlap_find, but ground that is above the player's feet counts too. Once a press has
 * caught it, it has to get its feet clear of the edge as well. */
static bool overlap_with_legs(const lm_gauge *g, const lm_triangle *triangle, lm_overlap *overlap)
{
    if (g->stature > 0 && triangle->object == g->press) {
        lm_body whole = g->shape;
        whole.half.z = g->stature - whole.inner;
        return lm_overlap_find(&whole, triangle, whole.slop, overlap);
    }
    lm_vec3 eye = g->shape.frame.origin, up = g->shape.frame.z;
    float fraction = 1;
    if (g->stature == 0 || fabsf(lm_dot(triangle->plane.normal, up)) < LM_LEVEL ||
        !lm_triangle_stops(triangle, eye, lm_step_by(eye, up, -g->stature), &fraction))
        return lm_overlap_find(&g->shape, triangle, g->shape.slop, overlap);
    *overlap = (lm_overlap){up, (1 - fraction) * g->stature};
    return true;
}

/* Whether a triangle that has come by `travel` has swept past the body's origin or its knees. */
static bool has_overtaken(const lm_gauge *g, const lm_triangle *triangle, lm_vec3 travel,
                          lm_overlap *overlap)
{
    const lm_body *shape = &g->shape;
    for (int end = 0; end < (shape->shape == LM_CAPSULE ? 2 : 1) && !triangle->beyond; end++) {
        lm_vec3 point = end ? lm_capsule_base(shape) : shape->frame.origin;
        /* A little longer at both ends, for a triangle that stops exactly on the point. */
        lm_ray ray = {.from = lm_step_by(point, travel, 1.01f),
                      .to = lm_step_by(point, travel, -0.01f),
                      .fraction = 1};
        if (!lm_ray_meets_triangle(&ray, triangle)) continue;
        float behind = lm_dot(ray.normal, lm_sub(triangle->corners[0], shape->frame.origin));
        *overlap = (lm_overlap){ray.normal, behind + lm_body_support(shape, lm_negate(ray.normal))};
        return true;
    }
    return false;
}

static void visit_presses(lm_search *search, const lm_triangle *triangle)
{
    lm_gauge *g = (lm_gauge *)search;
    if (triangle->object != g->press && !lm_scenery_has_travelled(triangle->object)) return;
    lm_vec3 travel =
        triangle->beyond ? LM_ZERO : lm_scenery_travel(triangle->object, g->shape.frame.origin);
    lm_overlap overlap;
    bool overtaken = has_overtaken(g, triangle, travel, &overlap);
    /* Only the face that has overtaken a body says which way is out, however deep the others are.
     */
    if (!overtaken && (g->overtaken || !overlap_with_legs(g, triangle, &overlap))) return;
    if (overtaken && !g->overtaken) g->deepest.depth = 0;
    if (!note(g, triangle, overlap)) return;
    g->overtaken = overtaken;
    g->travel = travel;
}

static void visit_anvils(lm_search *search, const lm_triangle *triangle)
{
    lm_gauge *g = (lm_gauge *)search;
    lm_overlap overlap;
    if (triangle->object != g->press && overlap_with_legs(g, triangle, &overlap) &&
        lm_dot(overlap.normal, g->push) < OPPOSED)
        note(g, triangle, overlap);
}

/* The player can step up onto anything but the press. */
static void visit_obstacles(lm_search *search, const lm_triangle *triangle)
{
    lm_gauge *g = (lm_gauge *)search;
    lm_overlap overlap;
    bool met = triangle->object == g->press ? has_overtaken(g, triangle, g->travel, &overlap) ||
                                                  overlap_with_legs(g, triangle, &overlap)
                                            : lm_overlap_find(&g->shape, triangle, 0, &overlap);
    search->done |= met && overlap.depth > LM_SLIGHT * g->shape.inner;
}

static void visit_press(lm_search *search, const lm_triangle *triangle)
{
    if (triangle->object == ((lm_gauge *)search)->press) visit_obstacles(search, triangle);
}

void lm_gauge_begin(lm_gauge *g, const lm_body *body)
{
    *g = (lm_gauge){.shape = *body, .press = LM_NO_INDEX};
    if (body->shape != LM_CAPSULE) return;
    g->stature = body->half.z + body->inner;
    g->shape.half.z = lm_max(body->half.z - lm_step_height(body), 0);
}

/* Visits what is within `margin` of the body, were it `offset` from where it is. */
static void measure(lm_gauge *g, const lm_body *body, lm_vec3 offset, float margin, int kinds,
                    void (*visit)(lm_search *, const lm_triangle *))
{
    lm_box box = {lm_add(body->box.center, offset), body->box.half};
    g->search = (lm_search){.box = lm_box_grow(&box, margin + body->slop), .visit = visit};
    g->shape.frame.origin = lm_add(body->frame.origin, offset);
    g->deepest.depth = -body->slop;
    g->object = LM_NO_INDEX;
    lm_nearby_search(body, kinds, &g->search);
}

bool lm_gauge_find_press(lm_gauge *g, const lm_body *body, float sweep)
{
    measure(g, body, LM_ZERO, sweep, LM_SCENERY_MOVING, visit_presses);
    g->press = g->object;
    g->push = g->deepest.normal;
    return g->press != LM_NO_INDEX;
}

bool lm_gauge_find_anvil(lm_gauge *g, const lm_body *body, float distance)
{
    measure(g, body, lm_mul(g->push, distance), 0, LM_SCENERY_ALL, visit_anvils);
    return g->object != LM_NO_INDEX;
}

bool lm_gauge_is_pressed(lm_gauge *g, const lm_body *body)
{
    measure(g, body, LM_ZERO, 0, LM_SCENERY_ALL, visit_press);
    return g->search.done;
}

bool lm_gauge_fits(lm_gauge *g, const lm_body *body, lm_vec3 direction, float distance)
{
    measure(g, body, lm_mul(direction, distance), lm_length(g->travel), LM_SCENERY_ALL,
            visit_obstacles);
    return !g->search.done;
}

/* The press is met where it was before this step, when the body's origin was still outside it. */
static void visit_way(lm_search *search, const lm_triangle *triangle)
{
    way_search *way = (way_search *)search;
    if (triangle->object != way->gauge->press) {
        lm_ray_meets_triangle(&way->ray, triangle);
    } else if (way->meets_press) {
        lm_vec3 travel = lm_mul(way->gauge->travel, 1.02f);
        lm_triangle_stops(triangle, lm_add(way->ray.from, travel), lm_add(way->ray.to, travel),
                          &way->ray.fraction);
    }
}

float lm_gauge_room(const lm_gauge *g, const lm_body *body, lm_vec3 direction, float most,
                    bool meets_press)
{
    float support = lm_body_support(body, direction), length = lm_max(most, 0) + support;
    lm_vec3 from = body->frame.origin, half = lm_mul(direction, length / 2);
    lm_box box = lm_box_grow(&(lm_box){lm_add(from, half), lm_abs(half)}, lm_length(g->travel));
    way_search way = {{.box = box, .visit = visit_way},
                      {.from = from, .to = lm_step_by(from, direction, length), .fraction = 1},
                      g,
                      meets_press};
    lm_nearby_search(body, LM_SCENERY_ALL, &way.search);
    return lm_min(most, way.ray.fraction * length - support);
}
