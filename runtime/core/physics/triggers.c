/* A body is tested against the triggers that it is in, those that may move, and the still ones near
 * it. It keeps that last set until it has gone some way, so distant triggers cost almost nothing.
 */
#include "triggers.h"

#include <string.h>

#include "../base/arena.h"
#include "../world/events.h"
#include "scenery.h"
#include "volume.h"

#define MARGIN 2.0f /* how far a body may go before it looks round again, in its own diagonals */

typedef uint32_t *slot_set; /* a bit for each slot */

typedef struct {
    slot_set inside, near;
    lm_box here, beyond; /* what `near` covers, on each side of a portal that the body is in */
    bool knows_near;
} visits;

static struct {
    visits *by_body;
    slot_set still, live;
    uint32_t words; /* in a set */
    bool any;
    uint32_t revision; /* the world's, when `still` and `live` were made */
} triggers;

static bool has(const uint32_t *set, lm_index index) { return set[index / 32] >> index % 32 & 1; }

static void put(slot_set set, lm_index index, bool member)
{
    if (has(set, index) != member) set[index / 32] ^= 1u << index % 32;
}

const char *lm_triggers_open(void)
{
    LM_ADOPT(triggers);
    uint32_t words = triggers.words = (lm_world.slot_capacity + 31) / 32;
    if (!LM_TAKE(triggers.by_body, lm_bodies.capacity) ||
        !LM_TAKE(triggers.still, 2 * words * (1 + lm_bodies.capacity)))
        return LM_OUT_OF_MEMORY;
    triggers.live = triggers.still + words;
    for (uint32_t i = 0; i < lm_bodies.capacity; i++) {
        triggers.by_body[i].inside = triggers.still + 2 * words * (1 + i);
        triggers.by_body[i].near = triggers.by_body[i].inside + words;
    }
    return NULL;
}

static visits *visits_of(const lm_body *body) { return &triggers.by_body[lm_body_number(body)]; }

void lm_triggers_forget(const lm_body *body)
{
    memset(visits_of(body)->inside, 0, triggers.words * sizeof(uint32_t));
}

void lm_triggers_destroy(lm_index index)
{
    put(triggers.still, index, false);
    put(triggers.live, index, false);
    LM_EACH_BODY (body) put(visits_of(body)->inside, index, false);
}

bool lm_triggers_holds(const lm_body *body, lm_index volume)
{
    return has(visits_of(body)->inside, volume);
}

/* A body is never in a volume that it carries about, nor in one that follows the camera. */
static bool is_inside(const lm_visitor *visitor, lm_index volume)
{
    return visitor->body->state != LM_DORMANT && !(lm_world.slots[volume].flags & LM_PER_VIEW) &&
           lm_world.free_roots[volume] != visitor->body->object && lm_volume_holds(volume, visitor);
}

bool lm_triggers_overlap(const lm_body *body, lm_index volume)
{
    lm_visitor visitor;
    lm_visitor_locate(&visitor, body);
    return is_inside(&visitor, volume);
}

static void sort_volumes(void)
{
    triggers.revision = lm_world.revision;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!(lm_world.slots[i].flags & LM_ALIVE) ||
            lm_collider_of(i)->mode != LM_COLLIDE_TRIGGER || lm_collider_of(i)->tree == LM_NONE)
            continue;
        bool live = lm_world.slots[i].flags & LM_LIVE;
        if (!live && !has(triggers.still, i)) {
            lm_scenery_measure(i);
            LM_EACH_BODY (body) visits_of(body)->knows_near = false;
        }
        put(triggers.still, i, !live);
        put(triggers.live, i, live);
        triggers.any = true;
    }
}

static void look_around(visits *v, const lm_visitor *visitor)
{
    const lm_box *here = &visitor->body->box;
    bool is_through = visitor->portal && visitor->is_joined;
    lm_box beyond = *here;
    if (is_through) {
        lm_matrix there = lm_portal_matrix(visitor->portal);
        beyond = lm_box_transform(&there, here);
    }
    if (v->knows_near && lm_box_holds(&v->here, here) &&
        (!is_through || lm_box_holds(&v->beyond, &beyond)))
        return;
    v->here = lm_box_grow(here, MARGIN * 2 * lm_length(here->half));
    v->beyond = lm_box_grow(&beyond, MARGIN * 2 * lm_length(beyond.half));
    v->knows_near = true;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        put(v->near, i,
            has(triggers.still, i) && (lm_boxes_meet(lm_scenery_box(i), &v->here) ||
                                       lm_boxes_meet(lm_scenery_box(i), &v->beyond)));
}

/* Goes through the slots twice, so that a body leaves one volume before it enters the next. */
static bool find_change(lm_trigger_scan *scan, const lm_body *body)
{
    visits *v = visits_of(body);
    lm_visitor visitor;
    lm_visitor_locate(&visitor, body);
    look_around(v, &visitor);
    for (uint32_t slots = 32 * triggers.words; scan->turn < 2 * slots;) {
        bool leaving = scan->turn < slots;
        lm_index index = (lm_index)(leaving ? scan->turn : scan->turn - slots);
        uint32_t word = index / 32,
                 in_reach = (v->near[word] & triggers.still[word]) | triggers.live[word];
        uint32_t ahead = (leaving ? v->inside[word] : in_reach & ~v->inside[word]) >> index % 32;
        scan->turn += ahead ? 1 : 32 - index % 32;
        if (!(ahead & 1) || is_inside(&visitor, index) == leaving) continue;
        put(v->inside, index, !leaving);
        lm_event_type type = leaving ? LM_EVENT_LEAVE : LM_EVENT_ENTER;
        return lm_events_push(&(lm_event){type, scan->visitor, .volume = lm_handle_of(index)});
    }
    return false;
}

bool lm_triggers_find_next(lm_trigger_scan *scan)
{
    if (!lm_events_are_wanted(LM_EVENT_ENTER)) return false;
    if (!scan->begun && triggers.revision != lm_world.revision) sort_volumes();
    scan->begun = true;
    while (triggers.any && scan->body < lm_bodies.count) {
        const lm_body *body = &lm_bodies.items[scan->body];
        if (scan->visitor == LM_NO_OBJECT && body->state != LM_VACANT)
            scan->visitor = lm_handle_of(body->object);
        if (lm_index_of(scan->visitor) != LM_NO_INDEX && find_change(scan, body)) return true;
        *scan = (lm_trigger_scan){.body = scan->body + 1, .begun = true};
    }
    return false;
}
