/* Bodies are kept sorted by height. That decides which of a pair owns their contact and in which
 * order a heap is solved, so that neither depends on names or on the order of the objects. */
#include "islands.h"

#include "../base/arena.h"
#include "contacts.h"
#include "patches.h"

/* Height is taken a little askew, so that the bodies of one row keep their order. */
#define UP lm_v3(0.013f, 0.029f, 1)

/* What the search for pairs reads of a body. */
typedef struct {
    float low, high; /* along X, with its reach */
    float height;
    uint16_t body;
    uint8_t state;
} entry;

typedef struct {
    uint16_t leader; /* leads, in the end, to the island's lowest body */
    uint16_t next;   /* the island's next body, or 0 */
} link;

static struct {
    entry *entries;
    uint32_t count;
    link *links;      /* by entry */
    lm_body **listed; /* the bodies that were last handed out */
    uint32_t next;    /* the entry at which to look for an island */
} islands;

const char *lm_islands_open(void)
{
    LM_ADOPT(islands);
    uint32_t n = lm_bodies.capacity;
    bool taken =
        LM_TAKE(islands.entries, n) && LM_TAKE(islands.links, n) && LM_TAKE(islands.listed, n);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static lm_body *body_at(const entry *e) { return &lm_bodies.items[e->body]; }

/* An insertion sort, since the order hardly changes in a step. Returns whether any body sleeps. */
static bool sort(void)
{
    for (; islands.count < lm_bodies.count; islands.count++)
        islands.entries[islands.count].body = (uint16_t)islands.count;
    bool sleepers = false;
    for (entry *e = islands.entries; e < islands.entries + islands.count; e++) {
        const lm_body *body = body_at(e);
        float x = body->box.center.x, range = body->box.half.x + body->reach;
        entry own = {x - range, x + range, lm_dot(body->box.center, UP), e->body, body->state};
        entry *at = e;
        for (; at > islands.entries && at[-1].height > own.height; at--) *at = at[-1];
        *at = own;
        sleepers |= own.state == LM_ASLEEP;
    }
    return sleepers;
}

static inline bool overlap(const entry *a, const entry *b)
{
    return a->low <= b->high && b->low <= a->high;
}

static bool touches(const lm_body *body, const lm_body *other, lm_touch *touch)
{
    float margin = body->reach + other->reach;
    lm_box box = lm_box_grow(&body->box, margin);
    return lm_boxes_meet(&box, &other->box) && lm_touch_body(body, other, margin, touch);
}

static bool runs_into(const lm_body *body, const lm_body *other)
{
    lm_touch touch;
    if (!touches(body, other, &touch)) return false;
    float closing = lm_max(-lm_dot(body->velocity, touch.normal), 0) * LM_STEP;
    return lm_touch_gap(&touch) < closing + 2 * body->slop;
}

/* A pile wakes as one, or its sleepers would take the first blow as scenery does. */
static void wake_sleepers(void)
{
    entry *end = islands.entries + islands.count;
    link *stack = islands.links, *top = stack;
    for (entry *e = islands.entries; e < end; e++)
        if (e->state == LM_AWAKE && body_at(e)->rest == 0)
            top++->next = (uint16_t)(e - islands.entries);
    while (top > stack) {
        const entry *mover = &islands.entries[(--top)->next];
        for (entry *e = islands.entries; e < end; e++) {
            lm_body *body = body_at(e);
            if (e->state != LM_ASLEEP || !overlap(e, mover) || !runs_into(body_at(mover), body))
                continue;
            lm_body_rouse(body);
            lm_body_set_reach(body);
            *e = (entry){e->low - body->reach, e->high + body->reach, e->height, e->body, LM_AWAKE};
            top++->next = (uint16_t)(e - islands.entries);
        }
    }
}

static uint16_t leader_of(uint16_t at)
{
    link *links = islands.links;
    while (links[at].leader != at) at = links[at].leader = links[links[at].leader].leader;
    return at;
}

/* Returns whether both give way at a contact. */
static bool meet(lm_body *body, lm_body *other)
{
    lm_touch touch;
    bool player = other->state == LM_WALKING;
    if ((other->object == lm_player_index() && body->object == lm_carried_index()) ||
        !touches(body, other, &touch))
        return false;
    if (player && lm_dot(touch.normal, other->frame.z) < -0.7f) return false; /* it is stood on */
    const lm_collider_record *collider = lm_collider_of(other->object);
    lm_contact *contact =
        lm_contacts_add(body, other->object, &touch, collider->friction, collider->restitution);
    if (!contact || other->state != LM_AWAKE) return false;
    contact->b = other;
    return true;
}

/* A body owns its contacts with those that are lower, and with all that are not awake. */
static void find_pairs_of(uint16_t at, uint32_t candidates)
{
    const entry own = islands.entries[at];
    islands.links[at] = (link){at, 0};
    lm_contacts_begin(&lm_contacts[own.body].pairs);
    for (uint16_t i = 0; i < candidates; i++) {
        const entry *e = &islands.entries[i];
        if (!overlap(e, &own) || e->state <= LM_DORMANT || (i >= at && e->state == LM_AWAKE) ||
            !meet(body_at(&own), body_at(e)))
            continue;
        uint16_t a = leader_of(at), b = leader_of(i);
        islands.links[a > b ? a : b].leader = a > b ? b : a;
    }
    lm_contacts_end();
}

lm_island lm_islands_find_pairs(void)
{
    bool sleepers = sort();
    if (sleepers) wake_sleepers();
    uint32_t awake = 0;
    for (uint16_t i = 0; i < islands.count; i++) {
        if (islands.entries[i].state != LM_AWAKE) continue;
        find_pairs_of(
            i, sleepers || lm_physics.player_count || lm_physics.walker_count ? islands.count : i);
        islands.listed[awake++] = body_at(&islands.entries[i]);
    }
    for (uint16_t i = (uint16_t)islands.count; i-- > 0;) {
        uint16_t leader = islands.entries[i].state == LM_AWAKE ? leader_of(i) : i;
        if (leader == i) continue;
        islands.links[i].next = islands.links[leader].next;
        islands.links[leader].next = i;
    }
    islands.next = 0;
    return (lm_island){islands.listed, awake};
}

LM_HOT_SOLVER bool lm_islands_next(lm_island *island)
{
    while (islands.next < islands.count) {
        uint32_t at = islands.next++, count = 0;
        if (islands.entries[at].state != LM_AWAKE || islands.links[at].leader != at) continue;
        do islands.listed[count++] = body_at(&islands.entries[at]);
        while ((at = islands.links[at].next));
        *island = (lm_island){islands.listed, count};
        return true;
    }
    return false;
}
