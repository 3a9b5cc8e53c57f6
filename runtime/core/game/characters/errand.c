#include "errand.h"

#include "../../physics/crossing.h"

#define TURN_SPEED 7.0f /* radians a second */
#define BRAKING 0.12f   /* seconds from the goal at which it slows down */
#define CRAWL 0.25f     /* of its speed, below which it does not brake */
/* In its radii: how near counts as there, and how far the goal must go before it follows. */
#define NEAR 0.1f
#define SLACK 1.0f

/* A way to the goal: the point to head for, and the level distance to the goal by way of it. */
typedef struct {
    lm_vec3 aim;
    float length, scale; /* of things at the goal, as they seem from here */
} route;

static float level_distance(const lm_body *body, lm_vec3 point)
{
    return lm_length(lm_flatten(lm_sub(point, body->frame.origin), body->frame.z));
}

/* Takes the way through the portal, if it is within reach and shorter than `best`. */
static void consider(const lm_portal *portal, const lm_body *body, lm_vec3 goal, route *best)
{
    lm_vec3 from = lm_mouth_local(portal, body->frame.origin);
    lm_vec3 beyond = lm_mouth_local(portal->partner, goal);
    if (from.y > 0 || beyond.y > 0) return;
    const lm_matrix *m = &lm_world.matrices[portal->object];
    lm_vec3 to = lm_v3(-beyond.x, -beyond.y, beyond.z);
    lm_vec3 door = lm_lerp(from, to, from.y / lm_min(from.y - to.y, -1e-6f));
    float size = lm_length(m->y), radius = body->inner / size;
    float share = portal->ellipse ? 0.7f : 1,
          width = lm_max(portal->half_width - radius, 0) * share;
    door = lm_v3(lm_clamp(door.x, -width, width), 0,
                 lm_clamp(door.z, -portal->half_height * share, portal->half_height * share));
    lm_vec3 point = lm_matrix_point(m, door), image = lm_matrix_point(m, to);
    float rise = lm_dot(lm_sub(point, body->frame.origin), body->frame.z);
    float nearest =
        rise - portal->half_height * size * fabsf(lm_dot(lm_normalize(m->z), body->frame.z));
    float length =
        level_distance(body, point) + lm_length(lm_flatten(lm_sub(image, point), body->frame.z));
    if (length >= best->length || nearest > body->inner) return;
    door.y = radius; /* a little way in, so that it never stops on the threshold */
    *best = (route){lm_matrix_point(m, door), length,
                    size / lm_length(lm_world.matrices[portal->partner->object].y)};
}

static route find_route(const lm_body *body, lm_vec3 goal)
{
    route direct = {goal, level_distance(body, goal), 1}, best = direct;
    /* A goal on another floor is as far as its height makes it. */
    float rise = fabsf(lm_dot(lm_sub(goal, body->frame.origin), body->frame.z));
    best.length += lm_max(rise - 2 * (body->half.z + body->inner), 0);
    float longest = best.length;
    LM_EACH_PORTAL (portal)
        if (!portal->exit_only && lm_mouth_is_joined(portal)) consider(portal, body, goal, &best);
    return best.length < longest ? best : direct;
}

lm_intent lm_errand_steer(lm_errand *errand, const lm_body *body)
{
    lm_intent intent = {.speed = errand->speed};
    lm_index goal = lm_index_of(errand->goal);
    if (goal == LM_NO_INDEX) return intent;
    const lm_body *other = lm_body_of(goal);
    route way = find_route(body, other ? other->frame.origin : lm_world.matrices[goal].origin);
    float left = way.length - errand->distance * body->size;
    if (other) left -= body->inner + other->outer * way.scale;
    /* It presses on into a body, so that the two touch. */
    float near = (other ? 1e-3f : NEAR) * body->inner;
    errand->has_arrived = left < (errand->has_arrived ? SLACK * body->inner : near);
    if (errand->has_arrived) return intent;
    lm_vec3 local = lm_matrix_project(&body->frame, lm_sub(way.aim, body->frame.origin));
    float angle = local.x * local.x + local.y * local.y > LM_TINY ? atan2f(-local.x, local.y) : 0;
    intent.turn = lm_clamp(angle, -TURN_SPEED * LM_STEP, TURN_SPEED * LM_STEP);
    float braking = lm_max(BRAKING * errand->speed * body->size, 1e-6f);
    float facing = lm_max(cosf(angle - intent.turn), 0);
    intent.forward = facing * facing * lm_clamp(left / braking, CRAWL, 1);
    return intent;
}
