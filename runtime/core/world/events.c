#include "events.h"

#include "../base/arena.h"
#include "../base/hot.h"

/* The events of one type. */
typedef struct {
    lm_event *events;
    uint16_t popped, count, capacity;
} lane;

static struct {
    uint32_t wanted; /* a bit for each type */
    uint32_t pending;
    lane lanes[LM_EVENT_TYPES];
} queue;

const char *lm_events_open(const uint32_t rooms[LM_EVENT_TYPES])
{
    LM_ADOPT(queue);
    for (int type = 0; type < LM_EVENT_TYPES; type++) {
        if (!LM_TAKE(queue.lanes[type].events, rooms[type])) return LM_OUT_OF_MEMORY;
        queue.lanes[type].capacity = (uint16_t)rooms[type];
    }
    return NULL;
}

void lm_events_want(lm_event_type type) { queue.wanted |= 1u << type; }
LM_HOT_SOLVER bool lm_events_are_wanted(lm_event_type type) { return queue.wanted & 1u << type; }

bool lm_events_push(const lm_event *event)
{
    lane *l = &queue.lanes[event->type];
    if (l->count == l->capacity) return false;
    l->events[l->count++] = *event;
    queue.pending++;
    return true;
}

bool lm_events_pop(lm_event *event)
{
    if (queue.pending == 0) return false;
    lane *l = queue.lanes;
    while (l->count == 0) l++;
    *event = l->events[l->popped++];
    if (l->popped == l->count) l->popped = l->count = 0;
    queue.pending--;
    return true;
}
