#include "response.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "../world/events.h"
#include "impulses.h"
#include "solver.h"
#include "support.h"
#include "touching.h"

#define ROLLING 0.02f /* resistance to rolling, as a part of the load */

/* The island's contacts, from its top down, so that one pass carries weight to the ground. */
static struct {
    lm_contact **items;
    uint32_t count;
} active;

const char *lm_response_open(void)
{
    LM_ADOPT(active);
    return LM_TAKE(active.items, lm_contacts_capacity()) ? NULL : LM_OUT_OF_MEMORY;
}

LM_HOT_SOLVER static void activate(lm_contact *list)
{
    for (lm_contact *c = list; c; c = c->next) {
        if (c->is_scenery && lm_contact_gap(c) >= c->a->reach) continue; /* it was found early */
        lm_contact_measure(c);
        if (lm_contact_load(c) == 0) lm_contact_clear(c);
        active.items[active.count++] = c;
    }
}

static bool are_slack_but(const lm_contact *bearer)
{
    for (uint32_t i = 0; i < active.count; i++)
        if (active.items[i] != bearer && !lm_contact_is_slack(active.items[i])) return false;
    return true;
}

/* Solves the one contact that bears a lone body, and returns it. NULL if that takes passes. */
static const lm_contact *solve_bearer(const lm_body *body)
{
    bool ball = body->shape == LM_SPHERE;
    lm_contact *bearer = NULL;
    for (uint32_t i = 0; i < active.count; i++) {
        if (lm_contact_load(active.items[i]) == 0 && !(ball && active.count == 1)) continue;
        if (bearer) return NULL;
        bearer = active.items[i];
    }
    if (!bearer) return NULL;
    if (ball) lm_contact_roll(bearer);
    return ball || lm_contact_hold_afresh(bearer) ? bearer : NULL;
}

static void solve_alone(lm_body *body)
{
    const lm_contact *bearer = solve_bearer(body);
    if (bearer) {
        if (!are_slack_but(bearer)) lm_solver_solve(active.items, active.count, body);
    } else if (!are_slack_but(NULL)) {
        for (uint32_t i = 0; i < active.count; i++) lm_contact_apply(active.items[i]);
        lm_solver_solve_one(body, active.items, active.count);
    }
    for (uint32_t i = 0; i < active.count; i++) lm_contact_separate(active.items[i]);
}

LM_APART static void solve_heap(const lm_island *island)
{
    for (uint32_t i = 0; i < active.count; i++) lm_contact_apply(active.items[i]);
    if (active.count > LM_SOLVER_BATCH) lm_budget_hit(LM_BUDGET_HEAP);
    for (uint32_t done = 0; done < active.count; done += LM_SOLVER_BATCH) {
        uint32_t left = active.count - done;
        lm_solver_solve(active.items + done, left < LM_SOLVER_BATCH ? left : LM_SOLVER_BATCH, NULL);
    }
    lm_support_solve(island, active.items, active.count);
}

LM_HOT_SOLVER static void resist_rolling(lm_body *body, float load)
{
    float most = ROLLING * load * body->inner * body->inverse_inertia.x;
    body->spin = lm_sub(body->spin, lm_limit(body->spin, most));
}

LM_HOT_SOLVER void lm_response_solve(const lm_island *island)
{
    active.count = 0;
    for (uint32_t i = island->count; i-- > 0;) {
        const lm_contact_lists *own = lm_contact_lists_of(island->bodies[i]);
        island->bodies[i]->move = LM_ZERO;
        if (own->pairs) activate(own->pairs);
        if (own->walls) activate(own->walls);
        activate(own->scenery);
    }
    if (active.count == 0) return;
    if (island->count == 1 && active.count <= LM_SOLVER_BATCH)
        solve_alone(island->bodies[0]);
    else
        solve_heap(island);
    for (uint32_t i = 0; i < active.count; i++) {
        const lm_contact *c = active.items[i];
        float load = lm_contact_load(c);
        if (load == 0) continue;
        if (c->a->shape == LM_SPHERE) resist_rolling(c->a, load);
        if (c->b && c->b->shape == LM_SPHERE) resist_rolling(c->b, load);
    }
}

LM_APART static void report(const lm_contact *c, float closing)
{
    bool wall = c->other >= LM_FIRST_WALL;
    lm_vec3 point = lm_add(c->a->frame.origin, c->points[0].arm);
    lm_hit hit = {wall ? LM_NO_OBJECT : lm_handle_of(c->other),
                  wall ? c->other - LM_FIRST_WALL : -1,
                  lm_step_by(point, c->normal, -c->points[0].gap),
                  c->normal,
                  0,
                  closing};
    lm_touching_note(c->a, &hit);
    const lm_body *other = wall ? NULL : lm_body_of(c->other);
    if (!other) return;
    hit.object = lm_handle_of(c->a->object);
    hit.normal = lm_negate(hit.normal);
    lm_touching_note(other, &hit);
}

LM_HOT_SOLVER void lm_response_conclude(void)
{
    for (uint32_t i = 0; i < active.count; i++) {
        lm_contact *c = active.items[i];
        if (lm_events_are_wanted(LM_EVENT_TOUCH) &&
            (lm_contact_load(c) > 0 ||
             lm_contact_gap(c) + lm_dot(c->drift, c->normal) * LM_STEP < c->a->slop))
            report(c, lm_contact_closing(c));
        if (c->restitution > 0) lm_solver_bounce(c);
        if (lm_contact_is_blow(c)) lm_contact_clear(c); /* the next step must not start from it */
    }
}
