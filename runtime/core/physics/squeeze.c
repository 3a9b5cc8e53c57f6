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
#include "gauge.h"
#include "nearby.h"
#include "ray.h"
#include "scenery.h"

/* In the body's inner radii. */
#define GIVE 0.6f   /* how far a press may sink into a body that is on its way out */
#define SLIDE 0.25f /* the least that it slides in a step */

#define WAYS 8        /* directions in which a way out is looked for */
#define CLIMBING 3.0f /* a way up or down counts as this much longer again */
#define HALVINGS 4

typedef struct {
    lm_object press; /* what the body does not meet for now */
    bool is_passing; /* there was no way out */
    bool parity;     /* of the press's faces along `normal`, while the body was outside it */
    lm_vec3 normal;
} squeeze;

static struct {
    squeeze *by_body;
    bool any;
} squeezes;

const char *lm_squeeze_open(void)
{
    LM_ADOPT(squeezes);
    return LM_TAKE(squeezes.by_body, lm_bodies.capacity) ? NULL : LM_OUT_OF_MEMORY;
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

/* How far the body must go along `direction` to be clear, or 0 if that is further than `most`. */
static float distance_out(lm_gauge *g, const lm_body *body, lm_vec3 direction, float most)
{
    most = lm_gauge_room(g, body, direction, most, true);
    if (most <= 0) return 0;
    most *= part_before_portals(body, lm_mul(direction, most));
    float tight = 0, clear = lm_min(body->outer, most);
    while (!lm_gauge_fits(g, body, direction, clear)) {
        if (clear >= most) return 0;
        tight = clear;
        clear = lm_min(1.3f * clear + body->outer, most);
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (tight + clear) / 2;
        *(lm_gauge_fits(g, body, direction, middle) ? &clear : &tight) = middle;
    }
    return clear;
}

/* The shortest way along an anvil with this normal, or zero. Presses are mostly boxes, so the
 * directions follow the press's own axes. */
static lm_vec3 way_out(lm_gauge *g, const lm_body *body, lm_vec3 normal)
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

static bool has_passed(const squeeze *s, const lm_body *body)
{
    lm_gauge g;
    lm_gauge_begin(&g, body);
    g.press = lm_index_of(s->press);
    if (g.press == LM_NO_INDEX || !lm_boxes_meet(lm_scenery_box(g.press), &body->box)) return true;
    return !lm_gauge_is_pressed(&g, body) &&
           parity_of(g.press, body->frame.origin, s->normal) == s->parity;
}

/* ---- A step ---- */

/* `depth` is how far the press is in the body, once that lies against the anvil. */
static void escape(squeeze *s, lm_gauge *g, lm_body *body, lm_vec3 anvil, float depth)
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
    lm_gauge g;
    lm_mouth_update(body, sweep + body->inner, 0);
    lm_gauge_begin(&g, body);
    g.press = lm_index_of(s->press);
    s->press = LM_NO_OBJECT;
    if (!lm_gauge_find_press(&g, body, sweep)) return;

    float depth = g.deepest.depth, room = lm_gauge_room(&g, body, g.push, depth, false);
    bool on_anvil = lm_gauge_find_anvil(&g, body, room);
    if (on_anvil) room -= lm_max(g.deepest.depth, 0) / -lm_dot(g.deepest.normal, g.push);
    if (depth - room > LM_SLIGHT * body->inner) {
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
