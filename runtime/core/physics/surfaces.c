/* A body's contacts with still scenery are found a little ahead of need, and then move along with
 * it until it has used up that margin. Finding them is the dearest part of a step, and several
 * bodies often need it at once, so a step has an allowance. A body may wait, but only until its
 * deadline, after which its centre could pass a surface. The nearest deadlines go first. */
#include "surfaces.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "contacts.h"
#include "crossing.h"
#include "nearby.h"
#include "patches.h"
#include "scenery.h"
#include "walls.h"

#define LASTING_STEPS 4    /* of travel that a body looks further, so that its contacts last */
#define LASTING_REACH 0.5f /* the most that this may be, in radii */
#define MAKING_DO 0.4f     /* the part of that which is enough for a body that has waited */
#define GRACE 0.5f         /* radii beyond its contacts that a body may go while it waits */

/* Work is counted as in lm_patches, so that it is the same on every machine. One unit takes about 6
 * microseconds on the console. */
#define SEARCH_WORK 10
#define DEAR_WORK 200  /* after a search that took more, a body looks ahead half as far */
#define WORK_A_BODY 16 /* the allowance, for each that is awake */
#define LEAST_BODIES 16
/* The room that a box's job needs in the allowance, and twice a sphere's. These are on the high
 * side, since a job's work is known only once it is partly done. */
#define REFILL_ROOM 200 /* of its cache of triangles */
#define SEARCH_ROOM 150
#define OVERRUN 30 /* beyond the allowance, at which a search is put off after all */
#define NO_LIMIT UINT32_MAX

#define PRESSING_STEPS 4 /* before a deadline, within which the allowance is a quarter larger */

typedef struct {
    lm_body *body;
    float due;      /* steps until its contacts should be found; negative once it is waiting */
    float deadline; /* steps until they must be */
} ticket;

static struct {
    ticket *queue;
    uint16_t *work;   /* by body: what its last search took */
    uint32_t spent;   /* the work of this step so far */
    uint32_t version; /* of the scenery that the contacts were found in */
    uint8_t refusals; /* a bit for each recent step in which a body was made to wait */
} surfaces;

const char *lm_surfaces_open(void)
{
    LM_ADOPT(surfaces);
    bool taken =
        LM_TAKE(surfaces.queue, lm_bodies.capacity) && LM_TAKE(surfaces.work, lm_bodies.capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static float lasting_reach(const lm_body *body)
{
    float ahead = lm_min(LASTING_STEPS * body->pace, LASTING_REACH * body->inner);
    return body->reach + (surfaces.work[lm_body_number(body)] > DEAR_WORK ? ahead / 2 : ahead);
}

static lm_vec3 drift_of(const lm_contact *contact)
{
    const lm_body *body = contact->a;
    lm_vec3 arm =
        contact->count > 2 ? lm_mul(contact->normal, -body->inner) : contact->points[0].arm;
    return lm_mul(lm_scenery_travel(contact->other, lm_add(body->frame.origin, arm)), 1 / LM_STEP);
}

/* Returns false if it has given up, because the work would be more than `limit`. */
static bool find_scenery(lm_body *body, float reach, bool still, uint32_t limit)
{
    lm_patches patches;
    bool found = lm_patches_find(body, reach, limit, &patches);
    surfaces.work[lm_body_number(body)] = (uint16_t)(SEARCH_WORK + patches.whole_work);
    if (still && !body->mouth) surfaces.spent += SEARCH_WORK + patches.work;
    if (!found) return false;
    body->margin = lm_min(patches.reach - body->slop, 1.5f * LASTING_REACH * body->inner) +
                   GRACE * body->inner;
    lm_contacts_begin(&lm_contact_lists_of(body)->scenery);
    for (int i = patches.count; i-- > 0;) {
        lm_patch *patch = &patches.items[i];
        const lm_collider_record *collider = lm_collider_of(patch->object);
        lm_contact *contact = lm_contacts_add(body, patch->object, &patch->touch,
                                              collider->friction, collider->restitution);
        body->pressed |= !contact;
        if (!contact) continue;
        contact->is_scenery = true;
        if (!still && !patch->beyond) contact->drift = drift_of(contact);
    }
    lm_contacts_end();
    if (!still || body->mouth || body->pressed) body->margin = -1;
    return true;
}

static void find_walls(lm_body *body)
{
    lm_touch touch;
    const lm_plane *planes = lm_walls_round(body);
    const lm_walls_record *walls = lm_physics.walls;
    lm_contact **list = &lm_contact_lists_of(body)->walls;
    lm_contacts_begin(list);
    for (int i = 0; planes && i < LM_WALL_COUNT; i++) {
        if (!lm_touch_plane(body, &planes[i], body->reach, &touch)) continue;
        lm_contact *contact = lm_contacts_add(body, (lm_index)(LM_FIRST_WALL + i), &touch,
                                              walls->friction, walls->restitution);
        if (contact) contact->drift = lm_mul(contact->normal, lm_walls_speed(body, i));
    }
    lm_contacts_end();
}

/* How far the body's cache lets it look, or 0 if it must be refilled. The body makes do with `part`
 * of the distance by which it would like to look ahead. */
static float cached_reach(const lm_body *body, float part)
{
    float wanted = lasting_reach(body), room = lm_nearby_room(body);
    if (room >= wanted) return wanted;
    return room >= body->reach + part * (wanted - body->reach) ? room : 0;
}

/* Returns how far the body can then look. */
static float refill(const lm_body *body)
{
    float reach = lasting_reach(body);
    lm_box box = lm_box_grow(&body->box, reach);
    surfaces.spent += lm_nearby_prefetch(body, &box);
    return reach;
}

static void enqueue(lm_body *body, uint32_t *count)
{
    float left = body->margin - GRACE * body->inner - body->pace;
    if (left >= body->pace) return;
    float k = 1 / lm_max(body->pace, body->slop);
    ticket own = {body, left * k, body->margin * k}, *at = surfaces.queue + (*count)++;
    for (; at > surfaces.queue && at[-1].deadline > own.deadline; at--) *at = at[-1];
    *at = own;
}

/* Whether waiting has let the body sink. If none has waited, something else has pushed it in. */
static bool has_sunk(const lm_body *body)
{
    if (!surfaces.refusals) return false;
    for (const lm_contact *c = lm_contacts_of(body); c; c = c->next)
        if (lm_contact_gap(c) < -body->inner / 8) return true;
    return false;
}

/* The step's first job is done whatever it takes. */
static bool fits(uint32_t work, uint32_t allowance)
{
    return surfaces.spent == 0 || surfaces.spent + work <= allowance;
}

/* Returns whether the allowance had room. A body that has waited makes do with a cache that is a
 * little short, or it might leave each new one before there was room to search it. */
static bool take_turn(const ticket *t, uint32_t allowance)
{
    lm_body *body = t->body;
    bool waited = t->due < -1;
    uint32_t share = body->shape == LM_BOX ? 1 : 2;
    float reach = cached_reach(body, waited ? MAKING_DO : 1);
    if (reach == 0 && fits(REFILL_ROOM / share, allowance)) reach = refill(body);
    uint32_t expected = lm_most(surfaces.work[lm_body_number(body)], SEARCH_ROOM / share);
    if (reach == 0 || !fits(expected, allowance)) return false;
    uint32_t limit = surfaces.spent ? allowance - surfaces.spent + OVERRUN : NO_LIMIT;
    if (!find_scenery(body, reach, true, limit)) return false;
    if (waited && has_sunk(body)) lm_budget_hit(LM_BUDGET_SEARCHES);
    return true;
}

/* A body whose turn is a step away goes early only in a quiet step. One whose deadline is near may
 * go beyond the allowance, since several that reached theirs together would take far more. */
static void take_turns(uint32_t count, uint32_t allowance)
{
    for (const ticket *t = surfaces.queue; t < surfaces.queue + count; t++) {
        if (t->due >= 0 && surfaces.spent > allowance / 2) continue;
        if (!take_turn(t, t->deadline < PRESSING_STEPS ? allowance + allowance / 4 : allowance))
            surfaces.refusals |= 1;
    }
}

/* For a body that is new, has been moved, or has reached its deadline. */
static void find_at_once(lm_body *body)
{
    bool waited = body->margin >= 0 && body->margin < GRACE * body->inner;
    float reach = cached_reach(body, waited ? 0 : 1);
    if (reach == 0) reach = refill(body);
    find_scenery(body, reach, true, NO_LIMIT);
    if (waited && has_sunk(body)) lm_budget_hit(LM_BUDGET_SEARCHES);
}

static bool is_among_still_scenery(const lm_body *body, float reach)
{
    lm_box box = lm_box_grow(&body->box, reach);
    return lm_scenery_is_still(&box);
}

void lm_surfaces_find(lm_body *const *bodies, uint32_t count)
{
    bool changed = surfaces.version != lm_scenery_version;
    surfaces.version = lm_scenery_version;
    surfaces.refusals = (uint8_t)(surfaces.refusals << 1);
    surfaces.spent = 0;
    uint32_t queued = 0;
    bool walled = lm_walls_are_up(), moving = lm_scenery_is_moving();
    for (uint32_t i = 0; i < count; i++) {
        lm_body *body = bodies[i];
        float furthest = body->reach + LASTING_REACH * body->inner;
        if (lm_scene.portal_count) lm_mouth_update(body, furthest, 0);
        bool still = !moving || is_among_still_scenery(body, furthest);
        if (!still || body->mouth) {
            find_scenery(body, body->reach, still, NO_LIMIT);
        } else if (changed || body->pace > body->margin) {
            find_at_once(body);
        } else {
            enqueue(body, &queued);
        }
        if (walled || lm_contact_lists_of(body)->walls) find_walls(body);
    }
    take_turns(queued, WORK_A_BODY * lm_most(count, LEAST_BODIES));
}

LM_HOT_SOLVER void lm_surfaces_follow(lm_body *body, float margin, const lm_vec3 *move,
                                      const lm_vec3 *turn)
{
    if (margin <= 0) return;
    float turning = body->shape == LM_BOX ? lm_square(*turn) : 0;
    bool turns = turning > 0;
    body->margin = margin - lm_length(*move) - (turns ? sqrtf(turning) * body->outer : 0);
    for (lm_contact *c = lm_contacts_of(body); c; c = c->next) {
        float gain = lm_dot(*move, c->normal);
        for (lm_contact_point *p = c->points; p < c->points + c->count; p++) {
            p->gap += gain;
            if (!turns) continue;
            lm_vec3 swing = lm_cross(*turn, p->arm);
            p->arm = lm_add(p->arm, swing);
            p->gap += lm_dot(swing, c->normal);
        }
    }
}
