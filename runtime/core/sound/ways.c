/* A survey gives each doorway one route from the ear, by the centres of the doorways on it. That
 * is close to the length of any way through it, so a sound has to trace only the few that could
 * win.
 *
 * A way runs straight to the sound's image beyond a doorway, and bends at the doorway's rim if it
 * must. So it is the same just before a crossing as just after. */
#include "ways.h"

#include "../base/arena.h"
#include "../physics/crossing.h"
#include "../scene/sounds.h"

#define NO_ROUTE 1e15f
#define HAIR 1e-3f /* of the way that is left */
#define MOST_GROWTH (LM_LARGEST_SIZE / LM_SMALLEST_SIZE)

typedef struct doorway {
    const lm_portal *portal;
    const lm_matrix *entry, *exit;
    float radius;                 /* round the aperture, in its own space */
    float entry_size, exit_size;  /* the scales of its two ends */
    float growth;                 /* of what goes through */
    float straight;               /* from the ear to its centre, or NO_ROUTE if the ear is behind */
    float route;                  /* the same, by the best route */
    const struct doorway *before; /* on that route, or NULL */
} doorway;

static struct {
    doorway *doorways; /* those that can be entered */
    uint32_t count;
    lm_vec3 ear;
} survey;

#define EACH_DOORWAY(d) for (doorway *d = survey.doorways; d < survey.doorways + survey.count; d++)

const char *lm_ways_open(void)
{
    if (!lm_sounds.count) return NULL;
    LM_ADOPT(survey);
    return LM_TAKE(survey.doorways, lm_scene.portal_count) ? NULL : LM_OUT_OF_MEMORY;
}

static float apart(lm_vec3 a, lm_vec3 b) { return lm_length(lm_sub(a, b)); }

/* A portal's front is toward its -Y. */
static float depth_behind(const lm_matrix *end, float size, lm_vec3 point)
{
    return lm_dot(end->y, lm_sub(point, end->origin)) / size;
}

/* Routes `second` by way of `first`, if that is shorter and each has some of the other before it.
 */
static void try_route(const doorway *first, doorway *second)
{
    float spare = second->route - first->straight;
    if (spare <= 0 || second->entry == first->exit) return;
    lm_vec3 from = first->exit->origin, to = second->entry->origin;
    if (lm_square(lm_sub(to, from)) >= spare * spare ||
        depth_behind(first->exit, first->exit_size, to) > second->radius * second->entry_size ||
        depth_behind(second->entry, second->entry_size, from) > first->radius * first->exit_size)
        return;
    second->route = first->straight + apart(from, to);
    second->before = first;
}

void lm_ways_survey(lm_vec3 ear)
{
    survey.ear = ear;
    survey.count = 0;
    LM_EACH_PORTAL (portal) {
        if (portal->exit_only || !lm_mouth_is_joined(portal)) continue;
        doorway *d = &survey.doorways[survey.count++];
        d->portal = portal;
        d->entry = &lm_world.matrices[portal->object];
        d->exit = &lm_world.matrices[portal->partner->object];
        d->radius = lm_length(lm_v3(portal->half_width, 0, portal->half_height));
        d->entry_size = lm_length(d->entry->y);
        d->exit_size = lm_length(d->exit->y);
        d->growth = lm_clamp(d->exit_size / d->entry_size, 1 / MOST_GROWTH, MOST_GROWTH);
        bool faces_ear = lm_dot(d->entry->y, lm_sub(ear, d->entry->origin)) <= 0;
        d->route = d->straight = faces_ear ? apart(ear, d->entry->origin) : NO_ROUTE;
        d->before = NULL;
    }
    EACH_DOORWAY (first)
        if (first->straight < NO_ROUTE)
            EACH_DOORWAY (second) try_route(first, second);
}

/* Between the spaces of an entry and its exit, either way. */
static lm_vec3 turned(lm_vec3 local) { return lm_v3(-local.x, -local.y, local.z); }

/* Where a point before the exit is, in the entry's own space. */
static lm_vec3 image_of(const doorway *d, lm_vec3 point)
{
    return turned(lm_mouth_local(d->portal->partner, point));
}

/* Where the line from `point` to `image` passes the aperture, or the nearest point on its rim. */
static lm_vec3 passage(const doorway *d, lm_vec3 point, lm_vec3 image)
{
    const lm_portal *portal = d->portal;
    lm_vec3 from = lm_mouth_local(portal, point);
    float before = fabsf(from.y), beyond = fabsf(image.y);
    lm_vec3 at = lm_lerp(from, image, before / (before + beyond + 1e-9f));
    float x = at.x / portal->half_width, z = at.z / portal->half_height;
    float outside = portal->ellipse ? lm_max(sqrtf(x * x + z * z), 1) : 1;
    return lm_v3(lm_clamp(x / outside, -1, 1) * portal->half_width, 0,
                 lm_clamp(z / outside, -1, 1) * portal->half_height);
}

/* A way, as far as it has been followed from the ear. */
typedef struct {
    lm_way way;
    lm_vec3 at;
    float length; /* the plain sum of its parts */
} trail;

/* Goes on through a doorway, toward `image`. It stops a hair beyond, so that an ear in the doorway
 * itself still has a direction. */
static void go_through(trail *t, const doorway *d, lm_vec3 image)
{
    lm_vec3 local = lm_lerp(passage(d, t->at, image), image, HAIR);
    lm_vec3 part = lm_sub(lm_matrix_point(d->entry, local), t->at);
    float length = lm_length(part);
    if (t->length == 0) t->way.arrival = lm_mul(part, 1 / (length + 1e-12f));
    t->length += length;
    t->way.distance = (t->way.distance + length) * d->growth;
    t->way.growth *= d->growth;
    t->at = lm_matrix_point(d->exit, turned(local));
}

static trail trace(const doorway *last, lm_vec3 source)
{
    trail t = {.way.growth = 1, .at = survey.ear};
    lm_vec3 image = image_of(last, source);
    if (last->before)
        go_through(&t, last->before, image_of(last->before, lm_matrix_point(last->entry, image)));
    go_through(&t, last, image);
    t.way.departure = lm_sub(t.at, source);
    float rest = lm_length(t.way.departure);
    t.length += rest;
    t.way.distance += rest;
    return t;
}

/* What has just come through may still trail its speaker behind the exit. */
static bool is_before_exit(const doorway *d, lm_vec3 source)
{
    float depth = lm_dot(d->exit->y, lm_sub(source, d->exit->origin));
    return depth <= 0 || (depth < d->radius / 2 * d->exit_size * d->exit_size &&
                          lm_portal_contains(d->portal, image_of(d, source)));
}

/* How much shorter a way may be than one through the doorway's centre. */
static float slack_of(const doorway *d) { return d->radius * (d->entry_size + d->exit_size); }

/* Whether the source is heard from the doorway's exit, and is less than `distance` from it. */
static bool is_within(const doorway *d, lm_vec3 source, float distance)
{
    return distance > 0 && lm_square(lm_sub(source, d->exit->origin)) < distance * distance &&
           is_before_exit(d, source);
}

lm_way lm_ways_find(lm_vec3 source)
{
    lm_vec3 straight = lm_sub(source, survey.ear);
    float length = lm_length(straight), bound = length;
    trail best = {{length, 1, lm_mul(straight, 1 / (length + 1e-12f)), lm_negate(straight)},
                  .length = length};
    EACH_DOORWAY (d)
        if (is_within(d, source, bound - d->route))
            bound = d->route + apart(source, d->exit->origin);
    EACH_DOORWAY (d) {
        float slack = slack_of(d) + (d->before ? slack_of(d->before) : 0);
        if (!is_within(d, source, bound - d->route + slack)) continue;
        trail t = trace(d, source);
        if (t.length < best.length) best = t;
    }
    return best.way;
}
