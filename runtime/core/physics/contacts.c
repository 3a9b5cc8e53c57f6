/* A contact that is found again keeps its place in memory, since a fresh one would miss the cache.
 * When the pool is full, the contact that matters least gives way. */
#include "contacts.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "patches.h"

#define TOUCHING 1e-3f /* metres; below this, size counts for more than the gap */
#define PAIR_RANK 1e3f /* a body in another is better than a body through the floor */

lm_contact_lists *lm_contacts;

static struct {
    lm_contact *spare;
    lm_contact **list; /* the one that is being found afresh */
    lm_contact *stale; /* what it held, and has not been found again */
} pool;

uint32_t lm_contacts_capacity(void)
{
    return LM_CONTACTS_A_BODY * (lm_bodies.capacity - lm_physics.player_count);
}

const char *lm_contacts_open(void)
{
    LM_ADOPT(pool);
    LM_ADOPT(lm_contacts);
    uint32_t capacity = lm_contacts_capacity();
    if (!LM_TAKE(pool.spare, capacity) || !LM_TAKE(lm_contacts, lm_bodies.capacity))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 1; i < capacity; i++) pool.spare[i - 1].next = &pool.spare[i];
    return NULL;
}

static lm_contact *unlink_first(lm_contact **list)
{
    lm_contact *contact = *list;
    *list = contact->next;
    return contact;
}

static void link_first(lm_contact **list, lm_contact *contact)
{
    contact->next = *list;
    *list = contact;
}

static void release(lm_contact **list)
{
    while (*list) link_first(&pool.spare, unlink_first(list));
}

void lm_contacts_release(lm_body *body)
{
    lm_contact_lists *own = lm_contact_lists_of(body);
    release(&own->scenery);
    release(&own->pairs);
    release(&own->walls);
    body->margin = -1;
}

void lm_contacts_begin(lm_contact **list)
{
    pool.list = list;
    pool.stale = *list;
    *list = NULL;
}

void lm_contacts_end(void) { release(&pool.stale); }

/* Grows with the gap, and as the smaller of the bodies shrinks. */
static float expendability(const lm_body *body, lm_index other, float gap)
{
    const lm_body *second = other < LM_FIRST_WALL ? lm_body_of(other) : NULL;
    float size = second ? lm_min(body->outer, second->outer) / PAIR_RANK : body->outer;
    return (lm_max(gap, 0) + TOUCHING) / size;
}

/* Takes the most expendable contact out of its list, if it is more so than `least`. */
static lm_contact *evict(float least)
{
    lm_budget_hit(LM_BUDGET_CONTACTS);
    lm_contact **found = NULL;
    for (lm_contact_lists *own = lm_contacts; own < lm_contacts + lm_bodies.count; own++) {
        lm_contact **lists[] = {&own->scenery, &own->pairs, &own->walls};
        for (int i = 0; i < 3; i++) {
            for (lm_contact **at = lists[i]; *at; at = &(*at)->next) {
                float score = expendability((*at)->a, (*at)->other, lm_contact_gap(*at));
                if (score <= least) continue;
                least = score;
                found = at;
            }
        }
    }
    if (!found) return NULL;
    if ((*found)->is_scenery) (*found)->a->margin = -1;
    return unlink_first(found);
}

/* Gives each of the old contact's impulses to a point of the touch that is near it. */
static void inherit(const lm_contact *old, const lm_touch *touch, float *impulses)
{
    float close = 0.1f * old->a->outer * old->a->outer;
    for (const lm_contact_point *p = old->points; p < old->points + old->count; p++) {
        if (p->impulse == 0) continue;
        int nearest = -1;
        float least = close;
        for (int i = 0; i < touch->count; i++) {
            float squared = lm_square(lm_sub(touch->points[i].arm, p->arm));
            if (squared > least) continue;
            least = squared;
            nearest = i;
        }
        if (nearest >= 0) impulses[nearest] += p->impulse;
    }
}

lm_contact *lm_contacts_add(lm_body *body, lm_index other, lm_touch *touch, float friction,
                            float restitution)
{
    lm_touch_reduce(touch);
    lm_contact **old = &pool.stale, *contact;
    while (*old && ((*old)->other != other || lm_dot((*old)->normal, touch->normal) < 0.98f))
        old = &(*old)->next;
    float impulses[LM_CONTACT_POINTS] = {0};
    if (*old) {
        contact = unlink_first(old);
        inherit(contact, touch, impulses);
    } else {
        contact = pool.spare   ? unlink_first(&pool.spare)
                  : pool.stale ? unlink_first(&pool.stale)
                               : evict(expendability(body, other, lm_touch_gap(touch)));
        if (!contact) return NULL;
        contact->grip = LM_ZERO;
        contact->twist = 0;
    }
    link_first(pool.list, contact);
    const lm_collider_record *own = lm_collider_of(body->object);
    contact->a = body;
    contact->b = NULL;
    contact->other = other;
    contact->count = (uint8_t)touch->count;
    contact->is_scenery = false;
    contact->normal = touch->normal;
    contact->drift = LM_ZERO;
    contact->friction = lm_min(own->friction * friction, 10);
    contact->restitution = lm_min(own->restitution * restitution, 1);
    for (int i = 0; i < touch->count; i++)
        contact->points[i] =
            (lm_contact_point){touch->points[i].arm, touch->points[i].gap, impulses[i], 0};
    return contact;
}
