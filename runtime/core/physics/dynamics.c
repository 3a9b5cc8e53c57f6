/* Bodies that touch form an island, which is solved, and falls asleep, as one. Solving each by
 * itself keeps the solver's numbers in the console's small data cache. */
#include "dynamics.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "burial.h"
#include "carry.h"
#include "crossing.h"
#include "ray.h"
#include "solver.h"
#include "walls.h"

#define SLEEP_STEPS 30
#define SLEEP_SPEED 0.15f /* slops a step */
#define STEADYING 0.15f
#define BOX_SPIN 40.0f /* radians a second, at most */
#define SPHERE_SPIN 400.0f
#define LOST 1e5f /* metres from the origin, at which a body stops */

typedef struct {
    uint16_t leader; /* leads, in the end, to the island's first body */
    uint16_t next;   /* the island's next body, or 0 */
} link;

static link *links; /* by body */

const char *lm_dynamics_open(void)
{
    LM_ADOPT(links);
    if (!LM_TAKE(links, lm_bodies.capacity)) return LM_OUT_OF_MEMORY;
    const char *error = lm_contacts_open();
    return error ? error : lm_solver_open();
}

/* Damps a body and lets it fall. Returns whether it is awake. */
static bool begin(lm_body *body)
{
    if (body->state == LM_VACANT || body->state == LM_WALKING) return false;
    bool in_play = lm_collides(body->object);
    if (in_play == (body->state == LM_DORMANT)) {
        body->state = in_play ? LM_AWAKE : LM_DORMANT;
        lm_bodies_wake_near(&body->box);
    }
    body->move = LM_ZERO;
    if (body->state != LM_AWAKE) return false;
    body->velocity = lm_limit(lm_mul(body->velocity, body->record->velocity_kept), LM_TOP_SPEED);
    body->spin = lm_limit(lm_mul(body->spin, body->record->spin_kept),
                          body->shape == LM_BOX ? BOX_SPIN : SPHERE_SPIN);
    if (body->object != lm_carried_index()) lm_body_fall(body);
    return true;
}

static uint16_t leader_of(uint16_t body)
{
    while (links[body].leader != body) body = links[body].leader = links[links[body].leader].leader;
    return body;
}

static void form_islands(void)
{
    for (uint16_t i = 0; i < lm_bodies.count; i++) links[i] = (link){i, 0};
    for (uint16_t i = 0; i < lm_bodies.count; i++) {
        for (const lm_contact *c = lm_contacts_of(&lm_bodies.items[i]); c; c = c->next) {
            if (!c->b) continue;
            uint16_t a = leader_of(i), b = leader_of((uint16_t)(lm_body_number(c->b)));
            links[a > b ? a : b].leader = a > b ? b : a;
        }
    }
    for (uint16_t i = 0; i < lm_bodies.count; i++) {
        uint16_t leader = leader_of(i);
        if (leader == i) continue;
        links[i].next = links[leader].next;
        links[leader].next = i;
    }
}

static lm_body *next_in_island(const lm_body *body)
{
    uint16_t next = links[lm_body_number(body)].next;
    return next ? &lm_bodies.items[next] : NULL;
}

/* Whether a contact was only found early, so that it would last for several steps. */
static bool is_out_of_reach(const lm_contact *contact)
{
    for (int i = 0; contact->is_scenery && i < contact->count; i++)
        if (contact->points[i].gap < contact->a->reach) return false;
    return contact->is_scenery;
}

/* Contacts with what does not give way come last, and so prevail. */
static void solve_contacts(lm_body *first)
{
    static lm_contact *batch[LM_SOLVER_BATCH];
    uint32_t count = 0;
    for (int fixed = 0; fixed < 2; fixed++) {
        for (lm_body *body = first; body; body = next_in_island(body)) {
            for (lm_contact *c = lm_contacts_of(body); c; c = c->next) {
                if ((c->b == NULL) != fixed || is_out_of_reach(c)) continue;
                if (count == LM_SOLVER_BATCH) lm_solver_solve(batch, count);
                if (count == LM_SOLVER_BATCH) count = 0;
                batch[count++] = c;
            }
        }
    }
    if (count) lm_solver_solve(batch, count);
}

/* A few passes leave a stack slightly springy, and it would sway for ever. */
static void steady(lm_body *body)
{
    float slow = body->slop / LM_STEP;
    if (body->shape != LM_BOX || lm_square(body->velocity) > slow * slow) return;
    body->velocity = lm_step_by(
        body->velocity, lm_flatten(body->velocity, lm_normalize(body->gravity)), -STEADYING);
    body->spin = lm_mul(body->spin, 1 - STEADYING);
}

static void solve_island(lm_body *first)
{
    bool alone = !next_in_island(first);
    for (lm_body *body = first; !alone && body; body = next_in_island(body)) steady(body);
    solve_contacts(first);
    bool resting = true;
    for (lm_body *body = first; body; body = next_in_island(body)) {
        if (body->mouth) lm_mouth_expel(body);
        body->move = lm_step_by(body->move, body->velocity, LM_STEP);
        body->turn = lm_mul(body->spin, LM_STEP);
        float motion = lm_square(body->move) + lm_square(body->turn) * body->inner * body->outer;
        float least = SLEEP_SPEED * body->slop;
        /* Only what is held may sleep. Otherwise a large body or a weak gravity would leave it
         * asleep in the air. */
        bool held = !alone || lm_contacts_of(body) || lm_square(body->gravity) == 0;
        if (motion >= least * least || !held)
            body->rest = 0;
        else if (body->rest < SLEEP_STEPS)
            body->rest++;
        resting &= body->rest == SLEEP_STEPS;
    }
    lm_solver_bounce();
    for (lm_body *body = first; resting && body; body = next_in_island(body)) {
        body->state = LM_ASLEEP;
        body->velocity = body->spin = LM_ZERO;
    }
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

/* Contacts alone hold a slow body. A fast or squeezed one sends its centre ahead as a ray. */
static void travel(lm_body *body)
{
    lm_path path = {body->frame.origin, lm_add(body->frame.origin, body->move), 0, 1};
    bool careful = body->pressed || lm_square(body->move) > body->inner * body->inner / 4;
    for (int crossings = 0; careful || lm_scene.portal_count; crossings++) {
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

static void advance(lm_body *body)
{
    /* The series of the tangent keeps a fast spin nearly true. */
    float squared = lm_square(body->turn) / 4;
    lm_vec3 half = lm_mul(body->turn, 0.5f * (1 + squared / 3));
    body->rotation =
        lm_quat_normalize(lm_quat_mul((lm_quat){1, half.x, half.y, half.z}, body->rotation));
    travel(body);
    lm_body_turned(body);
    if (lm_walls_round(body)) lm_walls_confine(body);
    lm_body_write(body);
    if (lm_square(body->frame.origin) > LOST * LOST) body->state = LM_ASLEEP;
}

void lm_dynamics_step(void)
{
    bool any = false;
    LM_EACH_BODY (body) any |= begin(body);
    if (!any) return;
    lm_contacts_find();
    form_islands();
    LM_EACH_BODY (body)
        if (body->state == LM_AWAKE && links[lm_body_number(body)].leader == lm_body_number(body))
            solve_island(body);
    LM_EACH_BODY (body)
        if (body->state == LM_AWAKE) advance(body);
}
