/* Whether a rule's conditions hold, and which rules' conditions have just become true. */
#ifndef LM_CONDITIONS_H
#define LM_CONDITIONS_H

#include "../../scene/rules.h"

/* Notes which conditions hold from the start. */
const char *lm_conditions_open(void);
/* A rule with no conditions always may run. */
bool lm_conditions_hold(const lm_rule_record *rule);
/* Finds the BECOMES_TRUE rules whose conditions hold, and did not at the last call. Returns how
 * many, and points `numbers` at them, in ascending order. */
uint32_t lm_conditions_newly_true(const uint16_t **numbers);

#endif
