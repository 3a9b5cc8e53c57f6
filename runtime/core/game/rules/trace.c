#include "trace.h"

#include "../../base/arena.h"
#include "../../world/world.h"

void (*lm_trace_listener)(const lm_rule_record *rule);

static lm_trace_entry latest[LM_TRACE_LENGTH];

const char *lm_trace_open(void)
{
    LM_ADOPT(latest);
    return NULL;
}

/* A rule moves to the front, so that a quick timer does not crowd out the rest. */
void lm_trace_add(const lm_rule_record *rule)
{
    uint32_t at = 0;
    while (at < LM_TRACE_LENGTH - 1 && latest[at].rule != rule) at++;
    for (; at > 0; at--) latest[at] = latest[at - 1];
    latest[0] = (lm_trace_entry){rule, lm_world.step};
    if (lm_trace_listener) lm_trace_listener(rule);
}

const lm_trace_entry *lm_trace_latest(void) { return latest; }
