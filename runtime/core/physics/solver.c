/* Sequential impulses. A contact may still have a gap, which the bodies are allowed to close in
 * this step and no more. Friction acts once for each contact, at its middle. Overlap is mended by
 * moving the bodies and not by speeding them up, so that it never flings them. */
#include "solver.h"

#include "../base/arena.h"
#include "impulses.h"

#define MIN_PASSES 5
#define MAX_PASSES 10
#define EFFORT 120 /* passes times contacts, so that a heap does not take the whole step */
/* A pass ends the work if it changes no body's step by more than these parts of its slop, and of
 * what a blow would close. */
#define SETTLED 0.06f
#define SETTLED_BLOW 0.03f
#define UNWEIGHED (-1.0f) /* the mass of a row that has not yet had to push */
#define SOFTEST 0.5f      /* metres a second, below which nothing bounces */

/* One direction at one point. */
typedef struct {
    lm_vec3 lever_a, spin_a; /* arm x direction, and the spin that a unit impulse gives */
    float mass, target, impulse;
    lm_vec3 lever_b, spin_b;
} row;

/* The rows of one contact. */
typedef struct {
    lm_contact *contact;
    lm_vec3 tangents[2];
    float radius;
    float tolerance;                          /* a change of impulse that does not matter */
    uint8_t count, points[LM_CONTACT_POINTS]; /* those of the contact that have a row */
    bool grips;                               /* friction is prepared only once there is a load */
    row slides[2], twist, pushes[LM_CONTACT_POINTS];
} manifold;

/* A contact's bodies while it is solved. The first is copied, so that it stays in registers. */
typedef struct {
    lm_vec3 velocity, spin;
    float inverse_mass;
    lm_body *second;
} pair;

static manifold *manifolds;

const char *lm_solver_open(void)
{
    LM_ADOPT(manifolds);
    uint32_t most = lm_contacts_capacity();
    return LM_TAKE(manifolds, most < LM_SOLVER_BATCH ? most : LM_SOLVER_BATCH) ? NULL
                                                                               : LM_OUT_OF_MEMORY;
}

/* Finishes a row whose levers are set. `linear` is 0 if it only turns, and otherwise 1. */
LM_HOT_SOLVER static void weigh(row *r, const lm_contact *c, float linear)
{
    r->spin_a = lm_body_spin_from(c->a, &r->lever_a);
    float give = linear * c->a->inverse_mass + lm_dot(r->lever_a, r->spin_a);
    if (c->b) {
        r->spin_b = lm_body_spin_from(c->b, &r->lever_b);
        give += linear * c->b->inverse_mass + lm_dot(r->lever_b, r->spin_b);
    }
    r->mass = give > LM_TINY ? 1 / give : 0;
}

LM_HOT_SOLVER static void set_row(row *r, const lm_contact *c, const lm_vec3 *arm,
                                  const lm_vec3 *direction)
{
    r->lever_a = lm_cross(*arm, *direction);
    if (c->b) {
        lm_vec3 apart = lm_sub(c->a->frame.origin, c->b->frame.origin);
        r->lever_b = lm_cross(lm_add(*arm, apart), *direction);
    }
    r->target = lm_dot(c->drift, *direction);
    r->mass = UNWEIGHED;
}

/* What the second body adds to a row's speed, and takes of its impulse. */
LM_HOT_SOLVER LM_APART static float speed_of_second(const row *r, const lm_body *b,
                                                    const lm_vec3 *direction)
{
    return lm_dot(b->velocity, *direction) + lm_dot(b->spin, r->lever_b);
}

LM_HOT_SOLVER LM_APART static void apply_to_second(const row *r, lm_body *b,
                                                   const lm_vec3 *direction, float impulse)
{
    b->velocity = lm_step_by(b->velocity, *direction, -impulse * b->inverse_mass);
    b->spin = lm_step_by(b->spin, r->spin_b, -impulse);
}

static inline pair load_pair(const lm_contact *c)
{
    return (pair){c->a->velocity, c->a->spin, c->a->inverse_mass, c->b};
}

static inline void store_pair(const pair *p, const lm_contact *c)
{
    c->a->velocity = p->velocity;
    c->a->spin = p->spin;
}

/* By how much the row's speed falls short of its target. */
static inline float shortfall_of(const row *r, const pair *p, const lm_vec3 *direction)
{
    float speed = lm_dot(p->velocity, *direction) + lm_dot(p->spin, r->lever_a);
    return r->target - (p->second ? speed - speed_of_second(r, p->second, direction) : speed);
}

static inline float wanted(const row *r, const pair *p, const lm_vec3 *direction)
{
    return r->impulse + shortfall_of(r, p, direction) * r->mass;
}

/* Brings the row's impulse to `total`, and returns the size of the change. */
static inline float settle(row *r, pair *p, const lm_vec3 *direction, float total)
{
    float change = total - r->impulse;
    if (change == 0) return 0;
    r->impulse = total;
    p->velocity = lm_step_by(p->velocity, *direction, change * p->inverse_mass);
    p->spin = lm_step_by(p->spin, r->spin_a, change);
    if (p->second) apply_to_second(r, p->second, direction, change);
    return fabsf(change);
}

/* Keeps a point from closing faster than its target. Returns the size of the change. */
static inline float push(row *r, pair *p, const lm_contact *c)
{
    float shortfall = shortfall_of(r, p, &c->normal);
    if (shortfall <= 0 && r->impulse == 0) return 0;
    if (r->mass == UNWEIGHED) weigh(r, c, 1);
    return settle(r, p, &c->normal, lm_max(r->impulse + shortfall * r->mass, 0));
}

/* A point has no width with which to resist a twist. */
static inline bool is_twisting(const manifold *m) { return m->radius > 0 || m->twist.impulse != 0; }

LM_HOT_SOLVER static void prepare_friction(manifold *m)
{
    const lm_contact *c = m->contact;
    lm_footprint footprint = lm_contact_footprint(c);
    m->grips = true;
    m->radius = footprint.radius;
    m->tangents[0] = lm_perpendicular(c->normal);
    m->tangents[1] = lm_cross(c->normal, m->tangents[0]);
    for (int i = 0; i < 2; i++) {
        set_row(&m->slides[i], c, &footprint.arm, &m->tangents[i]);
        weigh(&m->slides[i], c, 1);
        m->slides[i].impulse = lm_dot(c->grip, m->tangents[i]);
    }
    m->twist.impulse = c->twist;
    if (!is_twisting(m)) return;
    m->twist.lever_a = m->twist.lever_b = c->normal;
    m->twist.target = 0;
    weigh(&m->twist, c, 0);
}

static void prepare(manifold *m, lm_contact *c)
{
    m->contact = c;
    float drift = lm_dot(c->drift, c->normal);
    m->count = 0;
    for (uint8_t i = 0; i < c->count; i++) {
        if (c->is_scenery && c->points[i].gap >= c->a->reach && c->points[i].impulse == 0) continue;
        m->points[m->count] = i;
        row *r = &m->pushes[m->count++];
        set_row(r, c, &c->points[i].arm, &c->normal);
        /* Scenery has made its move already, so the gap is put back as it was. */
        r->target -= lm_max(c->points[i].gap * (1 / LM_STEP) + drift, 0);
        r->impulse = c->points[i].impulse;
    }
    const lm_body *light = c->b && c->b->inverse_mass > c->a->inverse_mass ? c->b : c->a;
    m->tolerance = (SETTLED * light->slop + SETTLED_BLOW * LM_STEP * lm_contact_closing(c)) /
                   (light->inverse_mass * LM_STEP);
    m->grips = false;
    if (lm_contact_load(c) > 0) prepare_friction(m);
}

/* Applies friction of up to `limit`, and returns the size of the change. */
static float apply_friction(manifold *m, pair *p, float limit)
{
    if (limit == 0 && m->slides[0].impulse == 0 && m->slides[1].impulse == 0 &&
        m->twist.impulse == 0)
        return 0;
    float u = wanted(&m->slides[0], p, &m->tangents[0]);
    float v = wanted(&m->slides[1], p, &m->tangents[1]);
    float squared = u * u + v * v, k = squared > limit * limit ? limit / sqrtf(squared) : 1;
    float change = settle(&m->slides[0], p, &m->tangents[0], u * k);
    change += settle(&m->slides[1], p, &m->tangents[1], v * k);
    if (!is_twisting(m)) return change;
    limit *= m->radius;
    settle(&m->twist, p, &LM_ZERO, lm_clamp(wanted(&m->twist, p, &LM_ZERO), -limit, limit));
    return change;
}

/* Returns whether it made a change that matters. */
static bool improve(manifold *m)
{
    const lm_contact *c = m->contact;
    pair bodies = load_pair(c);
    float change = 0, load = 0;
    for (row *r = m->pushes; r < m->pushes + m->count; r++) {
        change += push(r, &bodies, c);
        load += r->impulse;
    }
    if (load > 0 && !m->grips) prepare_friction(m);
    if (m->grips) change += apply_friction(m, &bodies, c->friction * load);
    store_pair(&bodies, c);
    return change > m->tolerance;
}

static void store(const manifold *m)
{
    lm_contact *c = m->contact;
    for (int i = 0; i < m->count; i++) c->points[m->points[i]].impulse = m->pushes[i].impulse;
    if (!m->grips) return;
    c->grip = lm_step_by(lm_mul(m->tangents[0], m->slides[0].impulse), m->tangents[1],
                         m->slides[1].impulse);
    c->twist = m->twist.impulse;
}

/* Whether the body's step differs enough to matter from the `last` one, which it then replaces. */
LM_APART static bool has_changed(const lm_body *body, lm_motion *last)
{
    float least = SETTLED / LM_STEP * body->slop;
    float turning = lm_square(lm_sub(body->spin, last->angular)) * body->outer * body->outer;
    float change = lm_square(lm_sub(body->velocity, last->linear)) + turning;
    *last = (lm_motion){body->velocity, body->spin};
    return change > least * least;
}

LM_HOT_SOLVER void lm_solver_solve(lm_contact *const *contacts, uint32_t count,
                                   const lm_body *alone)
{
    manifold *end = manifolds + count;
    for (uint32_t i = 0; i < count; i++) prepare(&manifolds[i], contacts[i]);
    const lm_body *hemmed = count > 1 ? alone : NULL;
    lm_motion last = {LM_ZERO, LM_ZERO};
    if (hemmed) last = (lm_motion){hemmed->velocity, hemmed->spin};
    bool busy = true;
    for (uint32_t pass = 0; busy && pass < MAX_PASSES; pass++) {
        if (pass >= MIN_PASSES && pass * count >= EFFORT) break;
        busy = false;
        for (manifold *m = manifolds; m < end; m++) busy |= improve(m);
        /* Contacts that hem a body in can go on trading its load, to no effect. */
        if (busy && hemmed) busy = has_changed(hemmed, &last);
    }
    for (manifold *m = manifolds; m < end; m++) store(m);
}

LM_HOT_SOLVER void lm_solver_solve_one(lm_body *body, lm_contact *const *contacts, uint32_t count)
{
    for (uint32_t i = count; i-- > 0;) {
        if (!lm_contact_hold(contacts[i], body)) continue;
        if (count == 1) return;
        break;
    }
    lm_solver_solve(contacts, count, body);
}

void lm_solver_bounce(lm_contact *c)
{
    manifold *m = manifolds;
    float drift = lm_dot(c->drift, c->normal), softest = SOFTEST * c->a->size;
    int struck = 0;
    for (const lm_contact_point *p = c->points; p < c->points + c->count; p++) {
        if (p->closing <= softest || p->impulse == 0) continue;
        row *r = &m->pushes[struck++];
        set_row(r, c, &p->arm, &c->normal);
        r->target = drift + c->restitution * p->closing;
        r->impulse = p->impulse;
    }
    pair bodies = load_pair(c);
    for (int pass = 0; pass < struck; pass++)
        for (row *r = m->pushes; r < m->pushes + struck; r++) push(r, &bodies, c);
    store_pair(&bodies, c);
}
