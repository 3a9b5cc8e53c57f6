/* The rules that have just started, for the debug view and a simulation's log. */
#ifndef LM_TRACE_H
#define LM_TRACE_H

#include "../../scene/rules.h"

#define LM_TRACE_LENGTH 6

typedef struct {
    const lm_rule_record *rule;
    uint32_t step;
} lm_trace_entry;

/* If it is set, it hears of every rule that starts. */
extern void (*lm_trace_listener)(const lm_rule_record *rule);

const char *lm_trace_open(void);
void lm_trace_add(const lm_rule_record *rule);
/* The last LM_TRACE_LENGTH different rules, latest first. A rule is NULL where there were fewer. */
const lm_trace_entry *lm_trace_latest(void);

#endif
