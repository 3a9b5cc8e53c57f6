/* Who counts as a rule's visitor, and who is in its trigger. */
#ifndef LM_VISITORS_H
#define LM_VISITORS_H

#include "../../physics/body.h"
#include "../../world/timeline.h"
#include "tasks.h"

const char *lm_visitors_open(void);
/* Whether the body passes the rule's filters. It may be NULL. */
bool lm_visitor_counts(const lm_rule_record *rule, const lm_body *body);
/* Whether any body that counts is in the task's trigger, by the last pass over the triggers. */
bool lm_visitors_any_body(const lm_task *task);

/* Finds where the player's earlier selves are now. Returns whether there are any, or were at the
 * last call. */
bool lm_visitors_find_selves(void);
/* How many of them count, and are in the task's trigger. */
uint8_t lm_visitors_selves(const lm_task *task);

#endif
