/* Which trigger volumes each body is in. */
#ifndef LM_PHYSICS_TRIGGERS_H
#define LM_PHYSICS_TRIGGERS_H

#include "body.h"

/* How far a pass over the bodies and the triggers has got. Start with all zeros. */
typedef struct {
    uint32_t body, turn;
    lm_object visitor;
    bool begun;
} lm_trigger_scan;

const char *lm_triggers_open(void);
/* A new body is in no trigger. */
void lm_triggers_forget(const lm_body *body);
/* The object is about to be destroyed. Nothing hears that its visitors have left. */
void lm_triggers_destroy(lm_index index);
/* Whether the body is in the trigger, as far as the events so far have said. */
bool lm_triggers_holds(const lm_body *body, lm_index volume);
/* Whether any part of the body is in the trigger now. The body need not be one of the pool's. */
bool lm_triggers_overlap(const lm_body *body, lm_index volume);
/* Queues the next body's leaving or entering of a trigger, or returns false if there are no more.
 * It finds one at a time, since the game's answer to one may move or destroy the rest. */
bool lm_triggers_find_next(lm_trigger_scan *scan);

#endif
