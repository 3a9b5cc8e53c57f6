/* Shock propagation, after Guendelman, Bridson and Fedkiw (2003). The few passes that the console
 * can afford leave a tall stack springy, and let a heavy body sink through a light one. So what
 * they leave undone is finished from the scenery outward: each body in turn gives way to those that
 * support it, and then becomes immovable for those that it supports.
 *
 * By itself that would hold up any overhang, since no support feels its load. So a second sweep,
 * from the top down, hands the loads on. It moves nothing, but the next step starts from its
 * impulses, and a body that they tip over supports nothing.
 *
 * A body supports another if something backs it up against that one's push. That is usually the
 * floor, but a wall or a ceiling does as well, so gravity plays no part. */
#include "support.h"

#include "../base/arena.h"
#include "impulses.h"
#include "solver.h"

#define BACKED 0.5f       /* the cosine of the widest angle between a push and what backs it up */
#define TIPPING 0.02f     /* slops a step, at a box's corners */
#define TOPPLING_STEPS 20 /* after its load has tipped a body, so that it gathers speed */
#define MOST_SUPPORTS 12  /* that are solved together */
#define NONE UINT16_MAX

typedef struct {
    lm_vec3 backing;  /* the sum of the normals of its supports that touch it */
    uint16_t first;   /* of the contacts that support it */
    uint16_t rank;    /* its place in the upward sweep, or NONE until then */
    uint8_t toppling; /* steps for which the passes alone move it */
    bool shared;      /* some of its load also rests on others, so that its part is only a guess */
    bool firm;        /* it is not tipping */
    float inverse_mass; /* its own, while it is immovable */
    lm_vec3 inverse_inertia;
    lm_vec3 velocity, spin; /* as the passes left them */
    lm_wrench load;         /* from those that it supports, beyond what the passes gave it */
} node;

static struct {
    node *nodes;      /* by body */
    lm_body **ranked; /* by rank */
    uint16_t *next;   /* by contact: the same body's next support, or itself if it is no support */
    lm_contact *const *contacts;
} graph;

const char *lm_support_open(void)
{
    LM_ADOPT(graph);
    bool taken = LM_TAKE(graph.nodes, lm_bodies.capacity) &&
                 LM_TAKE(graph.ranked, lm_bodies.capacity) &&
                 LM_TAKE(graph.next, lm_contacts_capacity());
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static node *node_of(const lm_body *body) { return &graph.nodes[lm_body_number(body)]; }

/* Makes contact `number` a support of `body`. */
static void attach(const lm_body *body, const lm_contact *c, uint16_t number)
{
    node *n = node_of(body);
    graph.next[number] = n->first;
    n->first = number;
    if (lm_contact_load(c) > 0 || lm_contact_gap(c) < lm_contact_slop(c))
        n->backing = lm_step_by(n->backing, c->normal, body == c->a ? 1 : -1);
}

/* Going up the list takes one round for a heap on a floor, and more for one on a ceiling. */
static void link_supports(lm_contact *const *contacts, uint16_t count)
{
    for (uint16_t i = count; i-- > 0;) {
        graph.next[i] = i;
        if (!contacts[i]->b) attach(contacts[i]->a, contacts[i], i);
    }
    for (bool more = true; more;) {
        more = false;
        for (uint16_t i = count; i-- > 0;) {
            if (graph.next[i] != i) continue;
            const lm_contact *c = contacts[i];
            bool b_backed = lm_dot(node_of(c->b)->backing, c->normal) > BACKED;
            bool a_backed = lm_dot(node_of(c->a)->backing, c->normal) < -BACKED;
            if (!a_backed && !b_backed) continue;
            attach(b_backed ? c->a : c->b, c, i);
            more = true;
        }
    }
}

static const lm_body *supporter(const lm_contact *c, const lm_body *body)
{
    return c->a == body ? c->b : c->a;
}

static bool is_ready(const lm_body *body)
{
    for (uint16_t i = node_of(body)->first; i != NONE; i = graph.next[i]) {
        const lm_body *other = supporter(graph.contacts[i], body);
        if (other && node_of(other)->rank == NONE) return false;
    }
    return true;
}

/* Lists the body's next few firm supports, from `*at` on, and returns how many. */
static uint32_t gather(const lm_body *body, uint16_t *at, lm_contact *found[MOST_SUPPORTS])
{
    uint32_t count = 0;
    if (node_of(body)->toppling) *at = NONE;
    for (; *at != NONE && count < MOST_SUPPORTS; *at = graph.next[*at]) {
        const lm_body *other = supporter(graph.contacts[*at], body);
        if (!other || (node_of(other)->firm && node_of(other)->rank < node_of(body)->rank))
            found[count++] = graph.contacts[*at];
    }
    return count;
}

static bool bears_on_a_face(const lm_contact *c)
{
    int bearing = 0;
    for (int i = 0; i < c->count; i++) bearing += c->points[i].impulse > 0;
    return bearing > 2;
}

static bool is_tilting(const lm_body *body)
{
    lm_vec3 backing = node_of(body)->backing;
    float least = TIPPING * body->slop / (body->outer * LM_STEP);
    return body->shape == LM_BOX &&
           lm_square(lm_cross(body->spin, backing)) > least * least * lm_square(backing);
}

static void settle(lm_body *body, uint16_t rank)
{
    node *n = node_of(body);
    graph.ranked[n->rank = rank] = body;
    n->velocity = body->velocity;
    n->spin = body->spin;
    /* Copies, since nothing is given these impulses in return. */
    static lm_contact copies[MOST_SUPPORTS];
    lm_contact *supports[MOST_SUPPORTS];
    bool rests = false, flat = false;
    for (uint16_t at = n->first; at != NONE;) {
        uint32_t count = gather(body, &at, supports);
        for (uint32_t i = 0; i < count; i++) {
            copies[i] = *supports[i];
            supports[i] = &copies[i];
        }
        lm_solver_solve_one(body, supports, count);
        rests |= count > 0;
        for (uint32_t i = 0; i < count; i++) flat |= bears_on_a_face(supports[i]);
    }
    for (uint16_t i = n->first; i != NONE; i = graph.next[i])
        lm_contact_separate(graph.contacts[i]);
    n->firm = flat || (rests && !is_tilting(body));
    n->inverse_mass = body->inverse_mass;
    n->inverse_inertia = body->inverse_inertia;
    body->inverse_mass = 0;
    body->inverse_inertia = LM_ZERO;
}

/* Where bodies support each other in a ring, the lowest goes first. */
static void sweep_up(const lm_island *island)
{
    bool stuck = false;
    for (uint16_t rank = 0; rank < island->count;) {
        uint16_t before = rank;
        for (uint32_t i = 0; i < island->count; i++) {
            lm_body *body = island->bodies[i];
            if (node_of(body)->rank != NONE || !(stuck || is_ready(body))) continue;
            settle(body, rank++);
            stuck = false;
        }
        stuck = rank == before;
    }
}

/* Adds what the supports' contacts give them, times `sign`, to their loads. */
static void charge(const lm_body *body, lm_contact *const *supports, uint32_t count, float sign)
{
    for (uint32_t i = 0; i < count; i++) {
        const lm_body *other = supporter(supports[i], body);
        if (!other) continue;
        node_of(other)->shared |= count > 1 || node_of(body)->shared;
        lm_wrench w = lm_contact_wrench(supports[i], other), *load = &node_of(other)->load;
        *load = (lm_wrench){lm_step_by(load->linear, w.linear, sign),
                            lm_step_by(load->angular, w.angular, sign)};
    }
}

/* Between several bodies that support one, friction could pull against itself by any amount, and
 * would kick a table's legs away. So they are handed its weight alone. */
static void share_weight(lm_body *body, lm_contact *const *supports, uint32_t count)
{
    float frictions[MOST_SUPPORTS];
    for (uint32_t i = 0; i < count; i++) {
        frictions[i] = supports[i]->friction;
        if (count > 1 && supports[i]->b) supports[i]->friction = 0;
    }
    lm_solver_solve_one(body, supports, count);
    for (uint32_t i = 0; i < count; i++) supports[i]->friction = frictions[i];
}

static void hand_on_load(lm_body *body)
{
    node *n = node_of(body);
    lm_vec3 velocity = body->velocity, spin = body->spin;
    body->velocity = n->velocity;
    body->spin = n->spin;
    lm_wrench_apply(&n->load, body);
    lm_contact *supports[MOST_SUPPORTS];
    bool flat = false;
    for (uint16_t at = n->first; at != NONE;) {
        uint32_t count = gather(body, &at, supports);
        charge(body, supports, count, -1);
        share_weight(body, supports, count);
        charge(body, supports, count, 1);
        for (uint32_t i = 0; i < count; i++) flat |= bears_on_a_face(supports[i]);
    }
    if (n->firm && !n->shared && !flat && is_tilting(body)) n->toppling = TOPPLING_STEPS;
    body->velocity = velocity;
    body->spin = spin;
}

void lm_support_solve(const lm_island *island, lm_contact *const *contacts, uint32_t count)
{
    graph.contacts = contacts;
    for (uint32_t i = 0; i < island->count; i++) {
        node *n = node_of(island->bodies[i]);
        *n = (node){
            .first = NONE, .rank = NONE, .toppling = (uint8_t)(n->toppling - (n->toppling > 0))};
    }
    link_supports(contacts, (uint16_t)count);
    bool struck = false;
    for (uint32_t i = 0; i < count; i++) {
        if (graph.next[i] == i) lm_contact_separate(contacts[i]);
        struck |= lm_contact_is_blow(contacts[i]);
    }
    sweep_up(island);
    for (uint32_t rank = island->count; rank-- > 0;) {
        lm_body *body = graph.ranked[rank];
        body->inverse_mass = node_of(body)->inverse_mass;
        body->inverse_inertia = node_of(body)->inverse_inertia;
        if (!struck) hand_on_load(body);
    }
}
