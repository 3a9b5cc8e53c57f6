/* Bodies share one pool of touches, so a large one can touch many small ones. */
#include "touching.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "../world/events.h"

#define TOUCHES_A_BODY 12 /* on average. That many equal balls fit round another */
#define SPARE_TOUCHES 52
#define TOUCH_STEPS 4 /* a touch is over once it has been broken for this long */

typedef struct {
    lm_object other; /* a wall is one more than its number, in the upper half */
    uint16_t next;
    uint8_t steps_left;
} touch;

/* Lists link by place in the pool. Place 0 is never used, and ends them. */
static struct {
    touch *pool;
    uint16_t *lists; /* by body */
    uint16_t spare;
} touches;

const char *lm_touching_open(void)
{
    LM_ADOPT(touches);
    uint32_t count = lm_bodies.capacity ? TOUCHES_A_BODY * lm_bodies.capacity + SPARE_TOUCHES : 0;
    if (!LM_TAKE(touches.pool, count + 1) || !LM_TAKE(touches.lists, lm_bodies.capacity))
        return LM_OUT_OF_MEMORY;
    for (; touches.spare < count; touches.spare++)
        touches.pool[touches.spare + 1].next = touches.spare;
    return NULL;
}

/* Moves the first of one list to the front of another. */
static touch *transfer(uint16_t *from, uint16_t *to)
{
    uint16_t place = *from;
    *from = touches.pool[place].next;
    touches.pool[place].next = *to;
    *to = place;
    return &touches.pool[place];
}

void lm_touching_step(void)
{
    if (!lm_events_are_wanted(LM_EVENT_TOUCH)) return;
    LM_EACH_BODY (body) {
        if (body->state == LM_ASLEEP || body->state == LM_DORMANT) continue;
        for (uint16_t *link = &touches.lists[lm_body_number(body)]; *link;) {
            if (--touches.pool[*link].steps_left > 0)
                link = &touches.pool[*link].next;
            else
                transfer(link, &touches.spare);
        }
    }
}

void lm_touching_forget(const lm_body *body)
{
    for (uint16_t *list = &touches.lists[lm_body_number(body)]; *list;)
        transfer(list, &touches.spare);
}

void lm_touching_note(const lm_body *body, const lm_hit *hit)
{
    if (!lm_events_are_wanted(LM_EVENT_TOUCH)) return;
    uint16_t *list = &touches.lists[lm_body_number(body)];
    lm_object other = hit->wall < 0 ? hit->object : (lm_object)(hit->wall + 1) << 16;
    for (uint16_t place = *list; place; place = touches.pool[place].next) {
        if (touches.pool[place].other != other) continue;
        touches.pool[place].steps_left = TOUCH_STEPS;
        return;
    }
    if (!touches.spare ||
        !lm_events_push(&(lm_event){LM_EVENT_TOUCH, lm_handle_of(body->object), .hit = *hit})) {
        lm_budget_hit(LM_BUDGET_TOUCHES);
        return;
    }
    touch *added = transfer(&touches.spare, list);
    added->other = other;
    added->steps_left = TOUCH_STEPS;
}
