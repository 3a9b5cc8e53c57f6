/* A body's contacts with still scenery are found a little ahead of need, and then move along with
 * it until it has used up that margin. Finding them is the dearest part of a step, and several
 * bodies often need it at once, so a step has an allowance. The bodies that have least margin left
 * go first. The others may wait, but never for so long that their centres could pass a surface. */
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

#define GRACE 0.5f /* radii beyond that, which a body may go while it waits for its turn */

/* Work is counted as in lm_patches, so that it is the same on every machine. One unit takes about 8
 * microseconds on the console. */
#define SEARCH_WORK 10
#define REFILL_WORK 110 /* of a body's cache of triangles */
#define WORK_A_BODY 14  /* the allowance, for each that is awake */
#define LEAST_BODIES 16

typedef struct {
    lm_body *body;
    float steps; /* until its contacts are due to be found, which is negative once it is waiting */
} ticket;

static struct {
    ticket *queue;
    uint16_t *work;   /* by body: what its last search took */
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
    return body->reach + lm_min(LASTING_STEPS * body->pace, LASTING_REACH * body->inner);
}

static lm_vec3 drift_of(const lm_contact *contact)
{
    const lm_body *body = contact->a;
    lm_vec3 arm =
        contact->count > 2 ? lm_mul(contact->normal, -body->inner) : contact->points[0].arm;
    return lm_mul(lm_scenery_travel(contact->other, lm_add(body->frame.origin, arm)), 1 / LM_STEP);
}

/* Returns the work that it took. */
static int find_scenery(lm_body *body, bool still)
{
    bool lasting = still && !body->mouth;
    float reach = lasting ? lasting_reach(body) : body->reach;
    lm_patches patches = lm_patches_find(body, reach);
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
    if (!lasting || body->pressed) body->margin = -1;
    return surfaces.work[lm_body_number(body)] = (uint16_t)(SEARCH_WORK + patches.work);
}

static void find_walls(lm_body *body)
{
    lm_touch touch;
    const lm_plane *planes = lm_walls_round(body);
    const lm_walls_record *walls = lm_physics.walls;
    lm_contact **list = &lm_contact_lists_of(body)->walls;
    if (!planes && !*list) return;
    lm_contacts_begin(list);
    for (int i = 0; planes && i < LM_WALL_COUNT; i++) {
        if (!lm_touch_plane(body, &planes[i], body->reach, &touch)) continue;
        lm_contact *contact = lm_contacts_add(body, (lm_index)(LM_FIRST_WALL + i), &touch,
                                              walls->friction, walls->restitution);
        if (contact) contact->drift = lm_mul(contact->normal, lm_walls_speed(body, i));
    }
    lm_contacts_end();
}

/* Has the body's triangles ready, if that is urgent or fits in the work that is `left`. */
static bool prefetch(const lm_body *body, int *left, bool urgent)
{
    lm_box box = lm_box_grow(&body->box, lasting_reach(body));
    if (lm_nearby_is_ready(body, &box)) return true;
    int work = body->shape == LM_BOX ? REFILL_WORK : REFILL_WORK / 2;
    if (work > *left && !urgent) return false;
    lm_nearby_prefetch(body, &box);
    *left -= work;
    return true;
}

static void enqueue(lm_body *body, uint32_t *count)
{
    float left = body->margin - GRACE * body->inner - body->pace;
    if (left >= body->pace) return;
    ticket own = {body, left / lm_max(body->pace, body->slop)}, *at = surfaces.queue + (*count)++;
    for (; at > surfaces.queue && at[-1].steps > own.steps; at--) *at = at[-1];
    *at = own;
}

/* Whether waiting has let the body sink. If none has had to wait, something else has pushed it in.
 */
static bool has_sunk(const lm_body *body)
{
    if (!surfaces.refusals) return false;
    for (const lm_contact *c = lm_contacts_of(body); c; c = c->next)
        if (lm_contact_gap(c) < -body->inner / 8) return true;
    return false;
}

/* A body whose turn is a step away goes early only in a quiet step. */
static void take_turns(uint32_t count, int left, int allowance)
{
    for (const ticket *t = surfaces.queue; t < surfaces.queue + count; t++) {
        if (t->steps >= 0 && left < allowance / 2) return;
        if (!prefetch(t->body, &left, false) ||
            (left < allowance && surfaces.work[lm_body_number(t->body)] > left)) {
            surfaces.refusals |= 1;
            continue;
        }
        left -= find_scenery(t->body, true);
        if (t->steps < -1 && has_sunk(t->body)) lm_budget_hit(LM_BUDGET_SEARCHES);
    }
}

void lm_surfaces_find(lm_body *const *bodies, uint32_t count)
{
    bool changed = surfaces.version != lm_scenery_version;
    surfaces.version = lm_scenery_version;
    surfaces.refusals = (uint8_t)(surfaces.refusals << 1);
    int allowance = WORK_A_BODY * (count > LEAST_BODIES ? (int)count : LEAST_BODIES),
        left = allowance;
    uint32_t queued = 0;
    for (uint32_t i = 0; i < count; i++) {
        lm_body *body = bodies[i];
        float furthest = body->reach + LASTING_REACH * body->inner;
        lm_box box = lm_box_grow(&body->box, furthest);
        if (lm_scene.portal_count) lm_mouth_update(body, furthest, 0);
        bool still = lm_scenery_is_still(&box);
        if (!still || body->mouth) {
            find_scenery(body, still);
        } else if (changed || body->pace > body->margin) {
            bool waited = body->margin >= 0 && body->margin < GRACE * body->inner;
            prefetch(body, &left, true);
            left -= find_scenery(body, true);
            if (waited && has_sunk(body)) lm_budget_hit(LM_BUDGET_SEARCHES);
        } else {
            enqueue(body, &queued);
        }
        find_walls(body);
    }
    take_turns(queued, left, allowance);
}

void lm_surfaces_follow(lm_body *body, float margin, const lm_vec3 *move, const lm_vec3 *turn)
{
    bool turns = body->shape == LM_BOX;
    if (margin <= 0) return;
    body->margin = margin - lm_length(*move) - (turns ? lm_length(*turn) * body->outer : 0);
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
