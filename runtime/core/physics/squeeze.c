/* Contacts cannot hold a body between two things that do not give way. So when moving scenery, the
 * press, drives a body into other scenery, the anvil, the body stops meeting the press. It is held
 * against the anvil, and slid along it by the shortest way out, fast enough to be clear before the
 * press has sunk far into it. If there is no way out, the press passes through it and leaves it
 * where it is.
 *
 * A press that is fast enough to overtake a body within a step is caught here too. */
#include "squeeze.h"

#include "../base/arena.h"
#include "crossing.h"
#include "nearby.h"
#include "overlap.h"
#include "ray.h"
#include "scenery.h"
#include "walk.h"

/* In the body's inner radii. */
#define SLIGHT 0.1f /* overlap that is no squeeze */
#define GIVE 0.6f   /* how far a press may sink into a body that is on its way out */
#define SLIDE 0.25f /* the least that it slides in a step */

#define OPPOSED (-0.5f) /* the cosine between the normals of a press and its anvil, at most */
#define WAYS 8          /* directions in which a way out is looked for */
#define CLIMBING 3.0f   /* a way up or down counts as this much longer again */
#define HALVINGS 4

typedef struct {
    lm_object press; /* what the body does not meet for now */
    bool is_passing; /* there was no way out */
    bool parity;     /* of the press's faces along `normal`, while the body was outside it */
    lm_vec3 normal;
} squeeze;

/* Finds the triangle that is deepest in a body. */
typedef struct {
    lm_search search;
    lm_body shape;  /* a copy that can be put anywhere; the player's stops a step above its feet */
    float stature;  /* from the player's eye to its feet, or 0 */
    lm_index press; /* LM_NO_INDEX until one has been found */
    lm_vec3 push;   /* the press's normal */
    lm_vec3 travel; /* of the press in this step */
    lm_overlap deepest;
    lm_index object;
    bool overtaken;
} gauge;

typedef struct {
    lm_search search;
    lm_ray ray;
    const gauge *gauge;
    bool meets_press;
} way_search;

static struct {
    squeeze *by_body;
    bool any;
} squeezes;

const char *lm_squeeze_open(void)
{
    LM_ADOPT(squeezes);
    return LM_TAKE(squeezes.by_body, lm_bodies.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

/* ---- Measuring ---- */

static bool note(gauge *g, const lm_triangle *triangle, lm_overlap overlap)
{
    if (overlap.depth <= g->deepest.depth) return false;
    g->deepest = overlap;
    g->object = triangle->object;
    return true;
}

/* As lm_overlap_find, but ground that is above the player's feet counts too. Once a press has
 * caught it, it has to get its feet clear of the edge as well. */
static bool overlap_with_legs(const gauge *g, const lm_triangle *triangle, lm_overlap *overlap)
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
static bool has_overtaken(const gauge *g, const lm_triangle *triangle, lm_vec3 travel,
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
    gauge *g = (gauge *)search;
    if (triangle->object != g->press && !lm_scenery_has_travelled(triangle->object)) return;
    lm_vec3 travel =
        triangle->beyond ? LM_ZERO : lm_scenery_travel(triangle->object, g->shape.frame.origin);
    lm_overlap overlap;
    bool overtaken = has_overtaken(g, triangle, travel, &overlap);
    if (!(overtaken || overlap_with_legs(g, triangle, &overlap)) || !note(g, triangle, overlap))
        return;
    g->overtaken = overtaken;
    g->travel = travel;
}

static void visit_anvils(lm_search *search, const lm_triangle *triangle)
{
    gauge *g = (gauge *)search;
    lm_overlap overlap;
    if (triangle->object != g->press && overlap_with_legs(g, triangle, &overlap) &&
        lm_dot(overlap.normal, g->push) < OPPOSED)
        note(g, triangle, overlap);
}

/* The player can step up onto anything but the press. */
static void visit_obstacles(lm_search *search, const lm_triangle *triangle)
{
    gauge *g = (gauge *)search;
    lm_overlap overlap;
    bool met = triangle->object == g->press ? has_overtaken(g, triangle, g->travel, &overlap) ||
                                                  overlap_with_legs(g, triangle, &overlap)
                                            : lm_overlap_find(&g->shape, triangle, 0, &overlap);
    search->done |= met && overlap.depth > SLIGHT * g->shape.inner;
}

static void set_up(gauge *g, const lm_body *body)
{
    *g = (gauge){.shape = *body, .press = LM_NO_INDEX};
    if (body->shape != LM_CAPSULE) return;
    g->stature = body->half.z + body->inner;
    g->shape.half.z = lm_max(body->half.z - lm_step_height(body), 0);
}

/* Visits what is within `margin` of the body, were it `offset` from where it is. */
static void measure(gauge *g, const lm_body *body, lm_vec3 offset, float margin, int kinds,
                    void (*visit)(lm_search *, const lm_triangle *))
{
    lm_box box = {lm_add(body->box.center, offset), body->box.half};
    g->search = (lm_search){.box = lm_box_grow(&box, margin + body->slop), .visit = visit};
    g->shape.frame.origin = lm_add(body->frame.origin, offset);
    g->deepest.depth = -body->slop;
    g->object = LM_NO_INDEX;
    lm_nearby_search(body, kinds, &g->search);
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

/* How far, up to `most`, the body can go before scenery that is in line with its origin. */
static float room_along(const gauge *g, const lm_body *body, lm_vec3 direction, float most,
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

/* The part of `move` that the body can make without going into a portal, which only its own motion
 * may take it through. */
static float part_before_portals(const lm_body *body, lm_vec3 move)
{
    float fraction;
    lm_path path = {body->frame.origin, lm_add(body->frame.origin, move), 1, 1};
    return lm_crossing_find(&path, &fraction) ? 0.9f * fraction : 1;
}

static void shift(lm_body *body, lm_vec3 move)
{
    body->frame.origin = lm_step_by(body->frame.origin, move, part_before_portals(body, move));
    lm_body_moved(body);
}

/* ---- The way out ---- */

static bool fits(gauge *g, const lm_body *body, lm_vec3 direction, float distance)
{
    measure(g, body, lm_mul(direction, distance), lm_length(g->travel), LM_SCENERY_ALL,
            visit_obstacles);
    return !g->search.done;
}

/* How far the body must go along `direction` to be clear, or 0 if that is further than `most`. */
static float distance_out(gauge *g, const lm_body *body, lm_vec3 direction, float most)
{
    most = room_along(g, body, direction, most, true);
    if (most <= 0) return 0;
    most *= part_before_portals(body, lm_mul(direction, most));
    float tight = 0, clear = lm_min(body->outer, most);
    while (!fits(g, body, direction, clear)) {
        if (clear >= most) return 0;
        tight = clear;
        clear = lm_min(1.3f * clear + body->outer, most);
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (tight + clear) / 2;
        *(fits(g, body, direction, middle) ? &clear : &tight) = middle;
    }
    return clear;
}

/* The shortest way along an anvil with this normal, or zero. Presses are mostly boxes, so the
 * directions follow the press's own axes. */
static lm_vec3 way_out(gauge *g, const lm_body *body, lm_vec3 normal)
{
    const lm_matrix *m = &lm_world.matrices[g->press];
    lm_vec3 x = lm_flatten(lm_normalize(m->x), normal), y = lm_flatten(lm_normalize(m->y), normal);
    lm_vec3 first = lm_normalize(lm_square(x) > lm_square(y) ? x : y), best = LM_ZERO;
    if (lm_square(first) == 0) first = lm_perpendicular(normal);
    lm_vec3 second = lm_cross(normal, first), down = lm_normalize(body->gravity);
    float span = 2 * (lm_length(lm_scenery_box(g->press)->half) + lm_length(body->box.half));
    float least = (1 + CLIMBING) * span;
    for (int i = 0; i < WAYS; i++) {
        float angle = 2 * LM_PI * (float)i / WAYS;
        lm_vec3 direction = lm_step_by(lm_mul(first, cosf(angle)), second, sinf(angle));
        float cost = 1 + CLIMBING * fabsf(lm_dot(direction, down));
        float distance = distance_out(g, body, direction, lm_min(span, least / cost));
        if (distance == 0) continue;
        least = distance * cost;
        best = lm_mul(direction, distance);
    }
    return best;
}

/* ---- Letting a press pass ---- */

/* Whether an odd number of the object's faces lie from `point` along `direction`. */
static bool parity_of(lm_index object, lm_vec3 point, lm_vec3 direction)
{
    const lm_box *box = lm_scenery_box(object);
    float length = lm_length(lm_sub(box->center, point)) + 1.01f * lm_length(box->half);
    lm_ray ray = {.from = point, .to = lm_step_by(point, direction, length), .fraction = 1};
    bool odd = false;
    for (float gone = 0; gone < 1 && lm_ray_meets_object(&ray, object); odd = !odd) {
        /* The gap counts two triangles once, where the ray meets the edge between them. */
        gone += (1 - gone) * ray.fraction + 1e-3f;
        ray.from = lm_step_by(point, direction, lm_min(gone, 1) * length);
        ray.fraction = 1;
    }
    return odd;
}

static void visit_press(lm_search *search, const lm_triangle *triangle)
{
    if (triangle->object == ((gauge *)search)->press) visit_obstacles(search, triangle);
}

static bool has_passed(const squeeze *s, const lm_body *body)
{
    gauge g;
    set_up(&g, body);
    g.press = lm_index_of(s->press);
    if (g.press == LM_NO_INDEX || !lm_boxes_meet(lm_scenery_box(g.press), &body->box)) return true;
    measure(&g, body, LM_ZERO, 0, LM_SCENERY_ALL, visit_press);
    return !g.search.done && parity_of(g.press, body->frame.origin, s->normal) == s->parity;
}

/* ---- A step ---- */

/* `depth` is how far the press is in the body, once that lies against the anvil. */
static void escape(squeeze *s, gauge *g, lm_body *body, lm_vec3 anvil, float depth)
{
    float pace = lm_max(lm_dot(g->travel, g->push), body->slop);
    float steps_left = (GIVE * body->inner - depth) / pace;
    lm_vec3 way = way_out(g, body, anvil);
    if (lm_square(way) > 0) {
        float distance = lm_length(way) / lm_max(floorf(steps_left), 1);
        shift(body, lm_limit(way, lm_max(distance, SLIDE * body->inner)));
    } else if (steps_left < 1) {
        s->is_passing = true;
        s->normal = g->push;
        s->parity = parity_of(g->press, lm_step_by(body->frame.origin, g->travel, 1.02f), g->push);
    }
}

/* `sweep` is the furthest that any scenery near the body has come in this step. */
static void relieve(squeeze *s, lm_body *body, float sweep)
{
    gauge g;
    lm_mouth_update(body, sweep + body->inner, 0);
    set_up(&g, body);
    g.press = lm_index_of(s->press);
    s->press = LM_NO_OBJECT;
    measure(&g, body, LM_ZERO, sweep, LM_SCENERY_MOVING, visit_presses);
    if (g.object == LM_NO_INDEX) return;
    g.press = g.object;
    g.push = g.deepest.normal;

    float depth = g.deepest.depth, room = room_along(&g, body, g.push, depth, false);
    measure(&g, body, lm_mul(g.push, room), 0, LM_SCENERY_ALL, visit_anvils);
    bool on_anvil = g.object != LM_NO_INDEX;
    if (on_anvil) room -= lm_max(g.deepest.depth, 0) / -lm_dot(g.deepest.normal, g.push);
    if (depth - room > SLIGHT * body->inner) {
        s->press = lm_handle_of(g.press);
        shift(body, lm_mul(g.push, room));
        body->velocity = lm_flatten(body->velocity, g.push);
        lm_body_rouse(body);
        escape(s, &g, body, on_anvil ? g.deepest.normal : g.push, depth - room);
    } else if (g.overtaken) {
        shift(body, lm_mul(g.push, room));
        float lag = lm_dot(lm_step_by(lm_negate(body->velocity), g.travel, 1 / LM_STEP), g.push);
        if (body->shape != LM_CAPSULE)
            lm_body_assign_velocity(body, lm_step_by(body->velocity, g.push, lm_max(lag, 0)));
    }
}

void lm_squeeze_step(void)
{
    if (!squeezes.any && !lm_scenery_is_moving()) return;
    squeezes.any = false;
    LM_EACH_BODY (body) {
        squeeze *s = &squeezes.by_body[lm_body_number(body)];
        float sweep = body->state > LM_DORMANT ? lm_scenery_sweep(&body->box) : -1;
        if (sweep < 0 && s->press == LM_NO_OBJECT) continue;
        lm_nearby_ignore(body, LM_NO_INDEX);
        if (body->state > LM_DORMANT && !s->is_passing)
            relieve(s, body, lm_max(sweep, 0));
        else if (body->state <= LM_DORMANT || has_passed(s, body))
            *s = (squeeze){0};
        lm_nearby_ignore(body, lm_index_of(s->press));
        squeezes.any |= s->press != LM_NO_OBJECT;
    }
}
