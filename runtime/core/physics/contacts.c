#include "contacts.h"

#include "../memory.h"
#include "../physics.h"
#include "crossing.h"
#include "patches.h"
#include "scenery.h"
#include "walls.h"

typedef struct {
    lm_contact *contacts;
    lm_contact **firsts; /* by body */
} generation;

static generation now, last;
static uint32_t count, capacity;

const char *lm_contacts_open(void)
{
    capacity = LM_CONTACTS_A_BODY * (lm_body_capacity - lm_physics.player_count);
    bool taken = LM_TAKE(now.contacts, capacity) && LM_TAKE(now.firsts, lm_body_capacity) &&
                 LM_TAKE(last.contacts, capacity) && LM_TAKE(last.firsts, lm_body_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

lm_contact *lm_contacts_of(const lm_body *body) { return now.firsts[body - lm_bodies]; }

static void inherit_impulses(lm_contact *contact)
{
    const lm_contact *old = last.firsts[contact->a - lm_bodies];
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
    if (count == capacity) {
        body->pressed = true;
        return NULL;
    }
    const lm_collider_record *own = lm_collider_of(body->object);
    lm_touch_reduce(touch);
    lm_contact *contact = &now.contacts[count++], **first = &now.firsts[body - lm_bodies];
    contact->a = body;
    contact->b = NULL;
    contact->next = *first;
    contact->other = other;
    contact->count = (uint16_t)touch->count;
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
    return *first = contact;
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
    body->reach = lm_min(speed * LM_STEP, body->outer) + 6 * body->slop;
}

static void meet_body(lm_body *body, lm_body *other)
{
    static lm_touch touch;
    float margin = body->reach + (other->state == LM_AWAKE ? other->reach : 0);
    lm_box box = lm_box_grow(&body->box, margin);
    if (!lm_boxes_meet(&box, &other->box)) return;
    bool player = other->state == LM_WALKING;
    if (player && body->object == lm_player_load()) return;
    if (!lm_touch_body(body, other, margin, &touch)) return;
    if (player && lm_dot(touch.normal, other->frame.z) < -0.7f) return; /* it is stood on */

    float closing = lm_max(-lm_dot(body->velocity, touch.normal), 0) * LM_STEP;
    if (other->state == LM_ASLEEP && body->rest == 0 &&
        lm_touch_gap(&touch) < closing + 2 * body->slop) {
        lm_body_rouse(other);
        set_reach(other);
    }
    lm_contact *contact = count < capacity / 2 ? add_object(body, other->object, &touch) : NULL;
    if (contact && other->state == LM_AWAKE) contact->b = other;
}

static void meet_bodies(void)
{
    /* Those that wake on the way have their turn in the next step. */
    static lm_body *awake[LM_MAX_BODIES], *others[LM_MAX_BODIES + 1];
    uint32_t awake_count = 0, other_count = 0;
    LM_EACH_BODY (body) {
        now.firsts[body - lm_bodies] = NULL;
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

static void meet_scenery(lm_body *body)
{
    lm_mouth_update(body, body->reach, 0);
    lm_patch *patches;
    for (int i = lm_patches_find(body, &patches); i-- > 0;) {
        lm_patch *patch = &patches[i];
        lm_contact *contact = add_object(body, patch->object, &patch->touch);
        if (!contact || patch->beyond) continue;
        lm_vec3 point = lm_add(body->frame.origin, contact->points[0].arm);
        if (contact->count > 2)
            point = lm_step_by(body->frame.origin, contact->normal, -body->inner);
        contact->drift = lm_mul(lm_scenery_travel(patch->object, point), 1 / LM_STEP);
    }
}

static void meet_walls(lm_body *body, const lm_plane *planes)
{
    static lm_touch touch;
    const lm_walls_record *walls = lm_physics.walls;
    for (int i = 0; i < LM_WALL_COUNT; i++)
        if (lm_touch_plane(body, &planes[i], body->reach, &touch))
            add(body, (lm_index)(LM_FIRST_WALL + i), &touch, walls->friction, walls->restitution);
}

void lm_contacts_find(void)
{
    generation spent = last;
    last = now;
    now = spent;
    count = 0;
    meet_bodies();
    const lm_plane *planes = lm_walls_standing();
    LM_EACH_BODY (body) {
        if (body->state != LM_AWAKE) continue;
        meet_scenery(body);
        if (planes) meet_walls(body, planes);
    }
}
