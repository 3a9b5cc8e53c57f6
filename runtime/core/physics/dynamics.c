/* Bodies that touch form an island, which is solved, moved and put to sleep as one. Finishing each
 * before the next keeps its numbers in the console's small data cache. */
#include "dynamics.h"

#include "../base/budget.h"
#include "burial.h"
#include "carry.h"
#include "crossing.h"
#include "islands.h"
#include "ray.h"
#include "response.h"
#include "solver.h"
#include "support.h"
#include "surfaces.h"
#include "walls.h"

#define SLEEP_STEPS 30
#define SLEEP_SPEED 0.15f /* slops a step */
#define STILL_SPEED 0.001f
#define BOX_SPIN 40.0f /* radians a second, at most */
#define SPHERE_SPIN 400.0f
#define LOST 1e5f /* metres from the origin, at which a body stops */

const char *lm_dynamics_open(void)
{
    const char *(*const parts[])(void) = {lm_contacts_open, lm_islands_open, lm_surfaces_open,
                                          lm_solver_open,   lm_support_open, lm_response_open};
    const char *error = NULL;
    for (size_t i = 0; !error && i < sizeof parts / sizeof *parts; i++) error = parts[i]();
    return error;
}

static bool is_in_play(const lm_body *body)
{
    return lm_world.slots[body->object].flags & LM_FREE && lm_collides(body->object);
}

/* Damps a body and lets it fall. Returns whether it is awake. */
static bool begin(lm_body *body)
{
    if (body->shape == LM_CAPSULE) return false;
    if (body->state != LM_VACANT && is_in_play(body) == (body->state == LM_DORMANT)) {
        body->state = body->state == LM_DORMANT ? LM_AWAKE : LM_DORMANT;
        lm_bodies_wake_near(&body->box);
    }
    if (body->state != LM_AWAKE) {
        if (body->reach > 0) lm_contacts_release(body);
        body->pace = body->reach = 0;
        return false;
    }
    body->velocity = lm_limit(lm_mul(body->velocity, body->record->velocity_kept), LM_TOP_SPEED);
    body->spin = lm_limit(lm_mul(body->spin, body->record->spin_kept),
                          body->shape == LM_BOX ? BOX_SPIN : SPHERE_SPIN);
    if (body->object != lm_carried_index()) lm_body_fall(body);
    lm_body_set_reach(body);
    return true;
}

/* The square of how far its surface goes in this step, roughly. */
static float motion_of(const lm_body *body)
{
    return lm_square(body->move) + lm_square(body->turn) * body->inner * body->outer;
}

/* Settles the body's move. Returns whether it has been at rest for long enough to sleep. */
static bool decide_move(lm_body *body, bool alone)
{
    if (body->mouth) lm_mouth_expel(body);
    body->move = lm_step_by(body->move, body->velocity, LM_STEP);
    body->turn = lm_mul(body->spin, LM_STEP);
    float motion = motion_of(body);
    float least = SLEEP_SPEED * body->slop;
    /* Only what is held may sleep. Otherwise a large body or a weak gravity would leave it asleep
     * in the air. */
    const lm_contact_lists *own = lm_contact_lists_of(body);
    if (motion >= least * least ||
        (alone && !own->scenery && !own->pairs && !own->walls && lm_square(body->gravity) > 0))
        body->rest = 0;
    else if (body->rest < SLEEP_STEPS)
        body->rest++;
    return body->rest == SLEEP_STEPS;
}

/* Ends the path short of a hit. The next step's contacts deal with the body's speed. */
static void stop_short(const lm_body *body, lm_path *path, const lm_ray *ray)
{
    lm_vec3 along = lm_sub(path->to, path->from), direction = lm_normalize(along);
    float distance = lm_length(along) * ray->fraction;
    float back = body->inner / lm_max(fabsf(lm_dot(direction, ray->normal)), 0.01f);
    back = lm_min(back, lm_max(body->inner, distance / 2));
    path->to = lm_step_by(path->from, direction, lm_max(distance - back, 0));
}

/* Moves the body through any portals on its way. With `careful`, it stops short of scenery. */
LM_APART static void follow_path(lm_body *body, bool careful)
{
    lm_path path = {body->frame.origin, lm_add(body->frame.origin, body->move), 0, 1};
    for (int crossings = 0;; crossings++) {
        lm_ray ray = {.from = path.from, .to = path.to};
        const lm_portal *entry = lm_crossing_find(&path, &ray.fraction);
        bool blocked = careful && lm_ray_meets_scenery(&ray, LM_NO_INDEX, body->mouth);
        if (!blocked && entry && crossings == LM_MAX_CROSSINGS) lm_budget_hit(LM_BUDGET_CROSSINGS);
        if (!blocked && entry &&
            (crossings == LM_MAX_CROSSINGS || lm_mouth_radius(entry) < 0.9f * body->inner ||
             lm_burial_find(entry, lm_lerp(ray.from, ray.to, ray.fraction), NULL))) {
            ray.normal = lm_portal_plane(entry).normal;
            blocked = true;
        }
        if (blocked) stop_short(body, &path, &ray);
        if (blocked || !entry) break;
        lm_crossing_follow(&path, entry, ray.fraction);
        lm_crossing_map(body, entry);
        lm_carry_crossed(body, entry);
    }
    body->frame.origin = path.to;
}

/* Contacts alone hold a slow body. A fast or squeezed one sends its centre ahead as a ray. */
static void travel(lm_body *body)
{
    bool careful = body->pressed || lm_square(body->move) > body->inner * body->inner / 4;
    if (careful || lm_scene.portal_count)
        follow_path(body, careful);
    else
        body->frame.origin = lm_add(body->frame.origin, body->move);
}

static void advance(lm_body *body)
{
    /* The series of the tangent keeps a fast spin nearly true. */
    float squared = lm_square(body->turn) / 4;
    if (squared > 0) {
        lm_vec3 half = lm_mul(body->turn, 0.5f * (1 + squared / 3));
        body->rotation = lm_quat_mul((lm_quat){1, half.x, half.y, half.z}, body->rotation);
    }
    body->rotation = lm_quat_normalize(body->rotation);
    lm_vec3 from = body->frame.origin;
    travel(body);
    lm_vec3 move = lm_sub(body->frame.origin, from);
    float margin = body->margin;
    lm_body_turned(body);
    lm_surfaces_follow(body, margin, &move, &body->turn);
    if (lm_walls_round(body)) lm_walls_confine(body);
    lm_body_write(body);
    if (lm_square(body->frame.origin) > LOST * LOST) body->state = LM_ASLEEP;
}

/* Whether a move would be lost in rounding, and nothing else can have moved the body. */
static bool is_still(const lm_body *body)
{
    float least = STILL_SPEED * body->slop;
    return body->rest > 1 && !lm_walls_round(body) && !lm_scene.portal_count &&
           motion_of(body) < least * least;
}

static void step_island(const lm_island *island)
{
    lm_response_solve(island);
    bool resting = true;
    for (uint32_t i = 0; i < island->count; i++)
        resting &= decide_move(island->bodies[i], island->count == 1);
    lm_response_conclude();
    for (uint32_t i = 0; i < island->count; i++) {
        lm_body *body = island->bodies[i];
        if (resting) {
            body->state = LM_ASLEEP;
            body->velocity = body->spin = LM_ZERO;
        } else if (!is_still(body)) {
            advance(body);
        }
    }
}

LM_HOT_SOLVER LM_APART static void step_islands(void)
{
    for (lm_island island; lm_islands_next(&island);) step_island(&island);
}

void lm_dynamics_step(void)
{
    bool any = false;
    LM_EACH_BODY (body) any |= begin(body);
    if (!any) return;
    lm_island island = lm_islands_find_pairs();
    lm_surfaces_find(island.bodies, island.count);
    step_islands();
}
