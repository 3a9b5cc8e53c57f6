/* Pairs of bodies are tested in every step. A body's contacts with still scenery are found a little
 * ahead of need, and are then moved along with it until it has used up that margin. */
#include "contacts.h"

#include "../base/arena.h"
#include "crossing.h"
#include "patches.h"
#include "scenery.h"
#include "walls.h"

#define LASTING_STEPS 3    /* of travel that a body looks further, so that its contacts last */
#define LASTING_REACH 0.4f /* the most that this may be, in radii */
#define SPARE_REACH 6      /* slops, beyond what a body travels in one step */

/* The player's place counts too, and a spawned body takes it once the player is destroyed. */
#define MOST_BODIES (LM_MAX_BODIES + 1)

/* A body's contacts. Those that last stay where they are in memory, since copying is dear. */
typedef struct {
    lm_contact *now, *last;
} contact_lists;

/* When a body's contacts with scenery were last brought up to date. */
typedef struct {
    uint32_t step, version;
    float margin; /* how much further the body can go before they must be found afresh */
    float outer;
    lm_vec3 origin;
    lm_quat rotation;
} scenery_cache;

static struct {
    contact_lists *lists;  /* by body */
    scenery_cache *caches; /* by body */
    lm_contact *spare;
    uint32_t count, capacity; /* of this step's contacts */
} pool;

const char *lm_contacts_open(void)
{
    LM_ADOPT(pool);
    pool.capacity = LM_CONTACTS_A_BODY * (lm_bodies.capacity - lm_physics.player_count);
    if (!LM_TAKE(pool.spare, 2 * pool.capacity) || !LM_TAKE(pool.lists, lm_bodies.capacity) ||
        !LM_TAKE(pool.caches, lm_bodies.capacity))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 1; i < 2 * pool.capacity; i++) pool.spare[i - 1].next = &pool.spare[i];
    return NULL;
}

lm_contact *lm_contacts_of(const lm_body *body) { return pool.lists[lm_body_number(body)].now; }

/* Moves the first of one list to the front of another. */
static lm_contact *transfer(lm_contact **from, lm_contact **to)
{
    lm_contact *contact = *from;
    *from = contact->next;
    contact->next = *to;
    return *to = contact;
}

static void release(lm_contact **list)
{
    while (*list) transfer(list, &pool.spare);
}

static void inherit_impulses(lm_contact *contact)
{
    const lm_contact *old = pool.lists[lm_body_number(contact->a)].last;
    while (old && (old->other != contact->other || lm_dot(old->normal, contact->normal) < 0.98f))
        old = old->next;
    if (!old) return;
    contact->grip = old->grip;
    contact->twist = old->twist;
    float close = 0.1f * contact->a->outer * contact->a->outer;
    for (int i = 0; i < old->count; i++) {
        for (int j = 0; j < contact->count; j++) {
            int at = i + j < contact->count ? i + j : (i + j) % contact->count;
            if (lm_square(lm_sub(contact->points[at].arm, old->points[i].arm)) > close) continue;
            contact->impulses[at] += old->impulses[i];
            break;
        }
    }
}

static lm_contact *add(lm_body *body, lm_index other, lm_touch *touch, float friction,
                       float restitution)
{
    if (pool.count == pool.capacity) {
        body->pressed = true;
        return NULL;
    }
    const lm_collider_record *own = lm_collider_of(body->object);
    lm_touch_reduce(touch);
    lm_contact *contact = transfer(&pool.spare, &pool.lists[lm_body_number(body)].now);
    pool.count++;
    contact->a = body;
    contact->b = NULL;
    contact->other = other;
    contact->count = (uint8_t)touch->count;
    contact->is_scenery = false;
    contact->normal = touch->normal;
    contact->drift = contact->grip = LM_ZERO;
    contact->friction = lm_min(own->friction * friction, 10);
    contact->restitution = lm_min(own->restitution * restitution, 1);
    contact->twist = 0;
    for (int i = 0; i < touch->count; i++) {
        contact->points[i] = touch->points[i];
        contact->impulses[i] = 0;
    }
    inherit_impulses(contact);
    return contact;
}

static lm_contact *add_object(lm_body *body, lm_index other, lm_touch *touch)
{
    const lm_collider_record *collider = lm_collider_of(other);
    return add(body, other, touch, collider->friction, collider->restitution);
}

static void set_reach(lm_body *body)
{
    float speed = lm_length(body->velocity);
    if (body->shape == LM_BOX) speed += lm_length(body->spin) * body->outer;
    body->pace = lm_min(speed * LM_STEP, body->outer);
    body->reach = body->pace + SPARE_REACH * body->slop;
}

static void meet_body(lm_body *body, lm_body *other)
{
    static lm_touch touch;
    float margin = body->reach + (other->state == LM_AWAKE ? other->reach : 0);
    lm_box box = lm_box_grow(&body->box, margin);
    if (!lm_boxes_meet(&box, &other->box)) return;
    bool player = other->state == LM_WALKING;
    if (player && body->object == lm_carried_index()) return;
    if (!lm_touch_body(body, other, margin, &touch)) return;
    if (player && lm_dot(touch.normal, other->frame.z) < -0.7f) return; /* it is stood on */

    float closing = lm_max(-lm_dot(body->velocity, touch.normal), 0) * LM_STEP;
    if (other->state == LM_ASLEEP && body->rest == 0 &&
        lm_touch_gap(&touch) < closing + 2 * body->slop) {
        lm_body_rouse(other);
        set_reach(other);
    }
    lm_contact *contact =
        pool.count < pool.capacity / 2 ? add_object(body, other->object, &touch) : NULL;
    if (contact && other->state == LM_AWAKE) contact->b = other;
}

static void meet_bodies(void)
{
    /* Those that wake on the way have their turn in the next step. */
    static lm_body *awake[MOST_BODIES], *others[MOST_BODIES];
    uint32_t awake_count = 0, other_count = 0;
    LM_EACH_BODY (body) {
        contact_lists *own = &pool.lists[lm_body_number(body)];
        *own = (contact_lists){NULL, own->now};
        if (body->state == LM_AWAKE) {
            set_reach(awake[awake_count++] = body);
            body->pressed = false;
        } else if (body->state > LM_DORMANT) {
            body->reach = 0;
            others[other_count++] = body;
        }
    }
    for (uint32_t i = 0; i < awake_count; i++) {
        lm_body *body = awake[i];
        float x = body->box.center.x, range = body->box.half.x + body->reach;
        for (uint32_t j = i + 1; j < awake_count + other_count; j++) {
            lm_body *other = j < awake_count ? awake[j] : others[j - awake_count];
            if (fabsf(other->box.center.x - x) <= range + other->box.half.x + other->reach)
                meet_body(body, other);
        }
    }
}

/* Takes over the last step's contacts with scenery, if the body has hardly moved since they were
 * found. Returns whether it could. */
static bool keep_scenery(lm_body *body, scenery_cache *s)
{
    if (s->step + 1 != lm_world.step || s->version != lm_scenery_version || s->outer != body->outer)
        return false;
    lm_vec3 move = lm_sub(body->frame.origin, s->origin), turn = LM_ZERO;
    s->margin -= lm_length(move);
    if (body->shape == LM_BOX && s->margin > 0) {
        lm_quat q = lm_quat_mul(body->rotation, lm_quat_invert(s->rotation));
        turn = lm_mul(lm_v3(q.x, q.y, q.z), q.w < 0 ? -2 : 2);
        s->margin -= lm_length(turn) * body->outer;
    }
    if (body->pace > s->margin) return false;

    contact_lists *own = &pool.lists[lm_body_number(body)];
    for (lm_contact **old = &own->last; *old;) {
        if (!(*old)->is_scenery) {
            old = &(*old)->next;
            continue;
        }
        if (pool.count == pool.capacity) return body->pressed = true;
        lm_contact *contact = transfer(old, &own->now);
        pool.count++;
        for (lm_touch_point *p = contact->points; p < contact->points + contact->count; p++) {
            lm_vec3 swing = lm_cross(turn, p->arm);
            p->arm = lm_add(p->arm, swing);
            p->gap += lm_dot(lm_add(move, swing), contact->normal);
        }
    }
    return true;
}

static void find_scenery(lm_body *body, float reach, bool still)
{
    lm_patch *patches;
    for (int i = lm_patches_find(body, reach, &patches); i-- > 0;) {
        lm_patch *patch = &patches[i];
        lm_contact *contact = add_object(body, patch->object, &patch->touch);
        if (contact) contact->is_scenery = true;
        if (!contact || still || patch->beyond) continue;
        lm_vec3 arm =
            contact->count > 2 ? lm_mul(contact->normal, -body->inner) : contact->points[0].arm;
        lm_vec3 travel = lm_scenery_travel(patch->object, lm_add(body->frame.origin, arm));
        contact->drift = lm_mul(travel, 1 / LM_STEP);
    }
}

static void meet_scenery(lm_body *body)
{
    scenery_cache *s = &pool.caches[lm_body_number(body)];
    float furthest = body->reach + LASTING_REACH * body->inner;
    lm_box box = lm_box_grow(&body->box, furthest);
    if (lm_scene.portal_count) lm_mouth_update(body, furthest, 0);
    bool still = lm_scenery_is_still(&box), lasting = still && !body->mouth;
    if (!lasting || !keep_scenery(body, s)) {
        float ahead = lasting ? lm_min(LASTING_STEPS * body->pace, LASTING_REACH * body->inner) : 0;
        find_scenery(body, body->reach + ahead, still);
        s->margin =
            lasting ? lm_min(body->reach + ahead - body->slop, 1.5f * LASTING_REACH * body->inner)
                    : -1;
    }
    *s = (scenery_cache){lm_world.step, lm_scenery_version, body->pressed ? -1 : s->margin,
                         body->outer,   body->frame.origin, body->rotation};
}

static void meet_walls(lm_body *body)
{
    static lm_touch touch;
    const lm_plane *planes = lm_walls_round(body);
    const lm_walls_record *walls = lm_physics.walls;
    for (int i = 0; planes && i < LM_WALL_COUNT; i++) {
        if (!lm_touch_plane(body, &planes[i], body->reach, &touch)) continue;
        lm_contact *contact =
            add(body, (lm_index)(LM_FIRST_WALL + i), &touch, walls->friction, walls->restitution);
        if (contact) contact->drift = lm_mul(contact->normal, lm_walls_speed(body, i));
    }
}

void lm_contacts_find(void)
{
    pool.count = 0;
    meet_bodies();
    LM_EACH_BODY (body) {
        if (body->state == LM_AWAKE) {
            meet_scenery(body);
            meet_walls(body);
        }
        release(&pool.lists[lm_body_number(body)].last);
    }
}
