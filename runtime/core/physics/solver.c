/* Sequential impulses. A contact may still have a gap, which the bodies are allowed to close in
 * this step and no more. Friction acts once for each contact, at its middle. Overlap is mended by
 * moving the bodies and not by speeding them up, so that it never flings them. */
#include "solver.h"

#include "../base/arena.h"
#include "../world/events.h"
#include "touching.h"

#define MIN_PASSES 5
#define MAX_PASSES 10
#define EFFORT 120 /* passes times contacts, so that a heap does not take the whole step */
/* A pass ends the work if it changes no body's step by more than these parts of its slop and pace.
 */
#define SETTLED 0.03f
#define SETTLED_PACE 0.02f
#define MENDING 0.4f  /* the part of an overlap that one step takes away */
#define ROLLING 0.02f /* resistance to rolling, as a part of the load */
#define SOFTEST 0.5f  /* metres a second, below which nothing bounces */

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
    float radius, gap;
    bool grips; /* friction is prepared only once there is a load */
    float closing[LM_CONTACT_POINTS];
    row slides[2], twist, pushes[LM_CONTACT_POINTS];
} manifold;

static struct {
    manifold *manifolds;
    uint32_t count;
} batch;

const char *lm_solver_open(void)
{
    LM_ADOPT(batch);
    uint32_t most = LM_CONTACTS_A_BODY * (lm_bodies.capacity - lm_physics.player_count);
    return LM_TAKE(batch.manifolds, most < LM_SOLVER_BATCH ? most : LM_SOLVER_BATCH)
               ? NULL
               : LM_OUT_OF_MEMORY;
}

static inline lm_vec3 spin_from(const lm_body *body, lm_vec3 lever)
{
    lm_vec3 k = body->inverse_inertia;
    return k.x == k.y && k.y == k.z ? lm_mul(lever, k.x) : lm_body_spin_from(body, lever);
}

/* Finishes a row whose levers are set. `linear` is 0 if it only turns, and otherwise 1. */
static void weigh(row *r, const lm_contact *c, float linear)
{
    r->spin_a = spin_from(c->a, r->lever_a);
    float give = linear * c->a->inverse_mass + lm_dot(r->lever_a, r->spin_a);
    if (c->b) {
        r->spin_b = spin_from(c->b, r->lever_b);
        give += linear * c->b->inverse_mass + lm_dot(r->lever_b, r->spin_b);
    }
    r->mass = give > LM_TINY ? 1 / give : 0;
}

static void set_row(row *r, const lm_contact *c, const lm_vec3 *arm, const lm_vec3 *direction)
{
    r->lever_a = lm_cross(*arm, *direction);
    if (c->b) {
        lm_vec3 apart = lm_sub(c->a->frame.origin, c->b->frame.origin);
        r->lever_b = lm_cross(lm_add(*arm, apart), *direction);
    }
    r->target = lm_dot(c->drift, *direction);
    weigh(r, c, 1);
}

static float speed_of(const row *r, const lm_contact *c, const lm_vec3 *direction)
{
    float speed = lm_dot(c->a->velocity, *direction) + lm_dot(c->a->spin, r->lever_a);
    if (c->b) speed -= lm_dot(c->b->velocity, *direction) + lm_dot(c->b->spin, r->lever_b);
    return speed;
}

static void apply(const row *r, const lm_contact *c, const lm_vec3 *direction, float impulse)
{
    lm_body *a = c->a, *b = c->b;
    a->velocity = lm_step_by(a->velocity, *direction, impulse * a->inverse_mass);
    a->spin = lm_step_by(a->spin, r->spin_a, impulse);
    if (!b) return;
    b->velocity = lm_step_by(b->velocity, *direction, -impulse * b->inverse_mass);
    b->spin = lm_step_by(b->spin, r->spin_b, -impulse);
}

static inline float wanted(const row *r, const lm_contact *c, const lm_vec3 *direction)
{
    return r->impulse + (r->target - speed_of(r, c, direction)) * r->mass;
}

/* Brings the row's impulse to `total`, and returns the size of the change. */
static inline float settle(row *r, const lm_contact *c, const lm_vec3 *direction, float total)
{
    float change = total - r->impulse;
    r->impulse = total;
    if (change != 0) apply(r, c, direction, change);
    return fabsf(change);
}

static void prepare_friction(manifold *m)
{
    const lm_contact *c = m->contact;
    float deepest = m->gap - lm_dot(c->drift, c->normal) * LM_STEP;
    m->grips = true;
    lm_vec3 middle = LM_ZERO, first = LM_ZERO;
    int bearing = 0;
    for (int i = 0; i < c->count; i++) {
        if (c->points[i].gap > deepest + 2 * c->a->slop) continue;
        first = c->points[i].arm;
        middle = lm_add(middle, first);
        bearing++;
    }
    m->radius = 0;
    if (bearing > 1) {
        middle = lm_mul(middle, 1.0f / (float)bearing);
        m->radius = 0.6f * lm_length(lm_sub(first, middle));
    } else if (c->a->shape == LM_SPHERE) {
        m->radius = 0.1f * c->a->inner;
    }
    m->tangents[0] = lm_perpendicular(c->normal);
    m->tangents[1] = lm_cross(c->normal, m->tangents[0]);
    for (int i = 0; i < 2; i++) {
        set_row(&m->slides[i], c, &middle, &m->tangents[i]);
        m->slides[i].impulse = 0;
    }
    m->twist.lever_a = m->twist.lever_b = c->normal;
    m->twist.target = m->twist.impulse = 0;
    weigh(&m->twist, c, 0);
}

static void prepare(manifold *m, lm_contact *c)
{
    m->contact = c;
    float drift = lm_dot(c->drift, c->normal), deepest = c->points[0].gap;
    for (int i = 0; i < c->count; i++) {
        row *r = &m->pushes[i];
        set_row(r, c, &c->points[i].arm, &c->normal);
        m->closing[i] = drift - speed_of(r, c, &c->normal);
        /* Scenery has made its move already, so the gap is put back as it was. */
        r->target -= lm_max(c->points[i].gap / LM_STEP + drift, 0);
        r->impulse = 0;
        deepest = lm_min(deepest, c->points[i].gap);
    }
    m->gap = deepest + drift * LM_STEP;
    m->grips = false;
}

static void resume(manifold *m)
{
    const lm_contact *c = m->contact;
    for (int i = 0; i < c->count; i++) settle(&m->pushes[i], c, &c->normal, c->impulses[i]);
    if (c->twist == 0 && lm_square(c->grip) == 0) return;
    prepare_friction(m);
    for (int i = 0; i < 2; i++)
        settle(&m->slides[i], c, &m->tangents[i], lm_dot(c->grip, m->tangents[i]));
    settle(&m->twist, c, &LM_ZERO, c->twist);
}

/* Applies friction of up to `limit`, and returns the size of the change. */
static float apply_friction(manifold *m, float limit)
{
    const lm_contact *c = m->contact;
    float u = wanted(&m->slides[0], c, &m->tangents[0]);
    float v = wanted(&m->slides[1], c, &m->tangents[1]);
    float squared = u * u + v * v, k = squared > limit * limit ? limit / sqrtf(squared) : 1;
    float change = settle(&m->slides[0], c, &m->tangents[0], u * k) +
                   settle(&m->slides[1], c, &m->tangents[1], v * k);
    limit *= m->radius;
    settle(&m->twist, c, &LM_ZERO, lm_clamp(wanted(&m->twist, c, &LM_ZERO), -limit, limit));
    return change;
}

/* Returns whether it made a change that matters. */
static bool improve(manifold *m)
{
    const lm_contact *c = m->contact;
    float change = 0, load = 0;
    for (row *r = m->pushes; r < m->pushes + c->count; r++) {
        change += settle(r, c, &c->normal, lm_max(wanted(r, c, &c->normal), 0));
        load += r->impulse;
    }
    if (load > 0 && !m->grips) prepare_friction(m);
    if (m->grips) change += apply_friction(m, c->friction * load);
    return change * c->a->inverse_mass * LM_STEP > SETTLED * c->a->slop + SETTLED_PACE * c->a->pace;
}

static void separate(const manifold *m)
{
    const lm_contact *c = m->contact;
    float depth = -m->gap - c->a->slop;
    if (c->other >= LM_FIRST_WALL) depth = lm_min(depth, 0); /* the walls mend their own */
    lm_vec3 moved = c->b ? lm_sub(c->a->move, c->b->move) : c->a->move;
    depth = depth > 0 ? lm_min(MENDING * depth, c->a->inner / 4) : depth;
    depth -= lm_dot(moved, c->normal);
    if (depth <= 0) return;
    float share = c->b ? c->a->inverse_mass / (c->a->inverse_mass + c->b->inverse_mass) : 1;
    c->a->move = lm_step_by(c->a->move, c->normal, depth * share);
    if (c->b) c->b->move = lm_step_by(c->b->move, c->normal, depth * (share - 1));
}

static void resist_rolling(lm_body *body, float load)
{
    if (!body || body->shape != LM_SPHERE) return;
    float most = ROLLING * load * body->inner * body->inverse_inertia.x;
    body->spin = lm_sub(body->spin, lm_limit(body->spin, most));
}

static void report(const lm_contact *c, float closing)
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

static void finish(const manifold *m)
{
    lm_contact *c = m->contact;
    float load = 0, closing = 0;
    for (int i = 0; i < c->count; i++) {
        load += c->impulses[i] = m->pushes[i].impulse;
        closing = lm_max(closing, m->closing[i]);
    }
    if (m->grips) {
        c->grip = lm_step_by(lm_mul(m->tangents[0], m->slides[0].impulse), m->tangents[1],
                             m->slides[1].impulse);
        c->twist = m->twist.impulse;
        resist_rolling(c->a, load);
        resist_rolling(c->b, load);
    }
    if (lm_events_are_wanted(LM_EVENT_TOUCH) && (load > 0 || m->gap < c->a->slop))
        report(c, closing);

    /* A blow is over in one step, so the next must not start from it. */
    float blow = closing / 2 - c->a->slop / LM_STEP;
    if (blow <= 0 || blow * blow < LM_STEP * LM_STEP * lm_square(c->a->gravity)) return;
    for (int i = 0; i < c->count; i++) c->impulses[i] = 0;
    c->grip = LM_ZERO;
    c->twist = 0;
}

void lm_solver_solve(lm_contact *const *contacts, uint32_t count)
{
    batch.count = count;
    manifold *end = batch.manifolds + count;
    for (uint32_t i = 0; i < count; i++) prepare(&batch.manifolds[i], contacts[i]);
    /* A sphere's rows at a single contact do not disturb each other, so one pass is exact. */
    bool exact = count == 1 && !contacts[0]->b && contacts[0]->a->shape == LM_SPHERE, busy = true;
    for (manifold *m = batch.manifolds; !exact && m < end; m++) resume(m);
    for (uint32_t pass = 0; busy && pass < (exact ? 1 : MAX_PASSES); pass++) {
        if (pass >= MIN_PASSES && pass * count >= EFFORT) break;
        busy = false;
        for (manifold *m = batch.manifolds; m < end; m++) busy |= improve(m);
    }
    for (manifold *m = batch.manifolds; m < end; m++) {
        separate(m);
        finish(m);
    }
}

void lm_solver_bounce(void)
{
    for (manifold *m = batch.manifolds; m < batch.manifolds + batch.count; m++) {
        const lm_contact *c = m->contact;
        if (c->restitution == 0) continue;
        float drift = lm_dot(c->drift, c->normal), softest = SOFTEST * c->a->size;
        bool struck[LM_CONTACT_POINTS];
        for (int i = 0; i < c->count; i++) {
            struck[i] = m->closing[i] > softest && m->pushes[i].impulse > 0;
            m->pushes[i].target = drift + c->restitution * m->closing[i];
        }
        for (int pass = 0; pass < c->count; pass++) {
            for (int i = 0; i < c->count; i++) {
                row *r = &m->pushes[i];
                if (struck[i]) settle(r, c, &c->normal, lm_max(wanted(r, c, &c->normal), 0));
            }
        }
    }
    batch.count = 0;
}
