#include "budget.h"

#define TEXTS(constant, name, remedy) {name, remedy},
static const struct {
    const char *name, *remedy;
} ROWS[] = {LM_BUDGETS(TEXTS)};

static lm_budget_set hit;

void lm_budget_hit(lm_budget budget) { hit |= LM_BUDGET_BIT(budget); }

lm_budget_set lm_budgets_take(void)
{
    lm_budget_set taken = hit;
    hit = 0;
    return taken;
}

const char *lm_budget_name(lm_budget budget) { return ROWS[budget].name; }
const char *lm_budget_remedy(lm_budget budget) { return ROWS[budget].remedy; }
