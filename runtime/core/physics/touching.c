#include "touching.h"

#include "../base/arena.h"
#include "../world/events.h"

#define MAX_TOUCHES 6 /* things that one body touches at once */
#define TOUCH_STEPS 4 /* a touch is over once it has been broken for this long */

typedef struct {
    lm_object others[MAX_TOUCHES]; /* a wall is one more than its number, in the upper half */
    uint8_t steps_left[MAX_TOUCHES];
} touch_list;

static touch_list *lists; /* by body */

const char *lm_touching_open(void)
{
    LM_ADOPT(lists);
    return LM_TAKE(lists, lm_bodies.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

void lm_touching_step(void)
{
    if (!lm_events_are_wanted(LM_EVENT_TOUCH)) return;
    LM_EACH_BODY (body) {
        uint8_t *steps_left = lists[lm_body_number(body)].steps_left;
        for (int i = 0; body->state >= LM_AWAKE && i < MAX_TOUCHES; i++)
            steps_left[i] -= steps_left[i] > 0;
    }
}

void lm_touching_forget(const lm_body *body) { lists[lm_body_number(body)] = (touch_list){0}; }

void lm_touching_note(const lm_body *body, const lm_hit *hit)
{
    if (!lm_events_are_wanted(LM_EVENT_TOUCH)) return;
    touch_list *list = &lists[lm_body_number(body)];
    lm_object other = hit->wall < 0 ? hit->object : (lm_object)(hit->wall + 1) << 16;
    int vacant = -1;
    for (int i = 0; i < MAX_TOUCHES; i++) {
        if (list->steps_left[i] == 0) {
            vacant = i;
        } else if (list->others[i] == other) {
            list->steps_left[i] = TOUCH_STEPS;
            return;
        }
    }
    if (vacant < 0 ||
        !lm_events_push(&(lm_event){LM_EVENT_TOUCH, lm_handle_of(body->object), .hit = *hit}))
        return;
    list->others[vacant] = other;
    list->steps_left[vacant] = TOUCH_STEPS;
}
