/* Each variable has a list of the BECOMES_TRUE rules that read it, so a rule costs nothing until
 * one of its own variables changes. */
#include "conditions.h"

#include <stdlib.h>

#include "../../base/arena.h"
#include "variables.h"

enum { HELD = 1, STALE = 2 };

static struct {
    uint16_t *ends;    /* by variable: where its readers end */
    uint16_t *readers; /* rules' numbers */
    uint8_t *states;   /* by rule */
    uint16_t *found;
} watch;

static const lm_condition_record *condition_of(const lm_rule_record *rule, uint32_t i)
{
    return &lm_rules.conditions[rule->conditions.first + i];
}

bool lm_conditions_hold(const lm_rule_record *rule)
{
    bool any = rule->flags & LM_RULE_ANY && rule->conditions.count > 0;
    for (uint32_t i = 0; i < rule->conditions.count; i++) {
        const lm_condition_record *c = condition_of(rule, i);
        if (lm_variables_test(c->variable, c->test, c->value) == any) return any;
    }
    return !any;
}

/* Moves each variable's end on by one for each reader. If `lists`, the reader is put there first.
 */
static void add_readers(bool lists)
{
    for (uint16_t number = 0; number < lm_rules.rule_count; number++) {
        const lm_rule_record *rule = &lm_rules.rules[number];
        for (uint32_t i = 0; rule->event == LM_ON_BECOMES_TRUE && i < rule->conditions.count; i++) {
            uint16_t at = watch.ends[condition_of(rule, i)->variable]++;
            if (lists) watch.readers[at] = number;
        }
    }
}

const char *lm_conditions_open(void)
{
    LM_ADOPT(watch);
    if (!LM_TAKE(watch.ends, lm_rules.variable_count) ||
        !LM_TAKE(watch.readers, lm_rules.condition_count) ||
        !LM_TAKE(watch.states, lm_rules.rule_count) || !LM_TAKE(watch.found, lm_rules.rule_count))
        return LM_OUT_OF_MEMORY;
    add_readers(false);
    for (uint16_t variable = 0, start = 0; variable < lm_rules.variable_count; variable++) {
        uint16_t count = watch.ends[variable];
        watch.ends[variable] = start;
        start += count;
    }
    add_readers(true);
    for (uint32_t number = 0; number < lm_rules.rule_count; number++)
        watch.states[number] = lm_conditions_hold(&lm_rules.rules[number]) ? HELD : 0;
    return NULL;
}

static int ascending(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

uint32_t lm_conditions_newly_true(const uint16_t **numbers)
{
    uint32_t stale = 0, count = 0;
    for (uint32_t variable; (variable = lm_variables_next_changed()) != LM_NONE;) {
        for (uint32_t i = variable ? watch.ends[variable - 1] : 0; i < watch.ends[variable]; i++) {
            uint16_t number = watch.readers[i];
            if (!(watch.states[number] & STALE)) watch.found[stale++] = number;
            watch.states[number] |= STALE;
        }
    }
    for (uint32_t i = 0; i < stale; i++) {
        uint16_t number = watch.found[i];
        bool holds = lm_conditions_hold(&lm_rules.rules[number]);
        if (holds && !(watch.states[number] & HELD)) watch.found[count++] = number;
        watch.states[number] = holds ? HELD : 0;
    }
    if (count > 1) qsort(watch.found, count, sizeof *watch.found, ascending);
    *numbers = watch.found;
    return count;
}
