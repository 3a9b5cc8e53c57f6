/* Rules: turns what happens in the game into the tasks that it starts. */
#ifndef LM_RULES_H
#define LM_RULES_H

#include "../../world/events.h"

const char *lm_rules_open(void);
/* Runs the START rules. */
void lm_rules_start(void);
/* Runs the rules for one event from the queue. */
void lm_rules_answer(const lm_event *event);
/* Comes once the queue is empty. Runs the rules of triggers that have filled or emptied, those that
 * were waiting, the timers, and last those whose conditions have become true. */
void lm_rules_step(void);

#endif
