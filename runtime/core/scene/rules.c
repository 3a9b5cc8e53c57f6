/* sections.c checks each field by itself. These are the checks between the rules' fields. */
#include "rules.h"

#include <string.h>

#include "../base/arena.h"
#include "sections.h"

lm_rule_sections lm_rules;

static bool variables_ascend(void)
{
    const uint32_t *names = lm_rules.variables;
    for (uint32_t i = 1; i < lm_rules.variable_count; i++)
        if (strcmp(lm_scene.text + names[i - 1], lm_scene.text + names[i]) >= 0) return false;
    return true;
}

/* Each rule's conditions follow those of the last, so that none is listed twice. Adding 1 puts
 * LM_NONE, the scene, before every other owner. */
static bool rules_ascend(void)
{
    uint32_t owner = LM_NONE, condition = 0;
    for (const lm_rule_record *r = lm_rules.rules; r < lm_rules.rules + lm_rules.rule_count; r++) {
        if (r->owner + 1 < owner + 1 || r->conditions.first != condition) return false;
        owner = r->owner;
        condition += r->conditions.count;
    }
    return true;
}

static bool action_ok(const lm_action_record *r)
{
    switch (r->type) {
    case LM_DO_SET:
    case LM_DO_ADD: return r->variable != LM_NONE;
    case LM_DO_WAIT_UNTIL: return r->variable != LM_NONE && r->option < LM_TESTS;
    case LM_DO_CHOOSE: return r->variable != LM_NONE;
    case LM_DO_SAY:
    case LM_DO_SHOW_IMAGE: return r->option <= LM_BOTTOM_RIGHT;
    default: return true;
    }
}

const char *lm_rules_read(void)
{
    LM_ADOPT(lm_rules);
    LM_SECTION(VARS, lm_rules.variables, &lm_rules.variable_count);
    LM_SECTION(RULE, lm_rules.rules, &lm_rules.rule_count);
    LM_SECTION(COND, lm_rules.conditions, &lm_rules.condition_count);
    LM_SECTION(ACTN, lm_rules.actions, &lm_rules.action_count);
    if (!variables_ascend()) return lm_section_damaged(LM_SECTION_VARS);
    if (!rules_ascend()) return lm_section_damaged(LM_SECTION_RULE);
    for (uint32_t i = 0; i < lm_rules.action_count; i++)
        if (!action_ok(&lm_rules.actions[i])) return lm_section_damaged(LM_SECTION_ACTN);
    return NULL;
}
