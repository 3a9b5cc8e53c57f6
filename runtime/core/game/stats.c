#include "stats.h"

#include <stdio.h>
#include <string.h>

#include "../backend.h"
#include "../base/arena.h"
#include "../base/budget.h"
#include "../scene/rules.h"
#include "../world/world.h"
#include "rules/inspector.h"

#define LINGER 120 /* steps for which the caption goes on naming a budget */

/* What L goes through. A level with no rules has no third page. */
static enum { NOTHING, FIGURES, RULES } shown;

static struct {
    lm_budget_set logged, recent;
    uint32_t last_hit; /* the step */
} budgets;

const char *lm_stats_open(void)
{
    LM_ADOPT(budgets);
    return NULL;
}

static lm_budget_set lingering(void)
{
    return lm_world.step - budgets.last_hit < LINGER ? budgets.recent : 0;
}

void lm_stats_step(void)
{
    lm_budget_set hit = lm_budgets_take();
    if (!hit) return;
    for (lm_budget i = 0; i < LM_BUDGET_COUNT; i++)
        if (hit & ~budgets.logged & LM_BUDGET_BIT(i))
            lm_game_log("Over budget (%s): %s", lm_budget_name(i), lm_budget_remedy(i));
    budgets.logged |= hit;
    budgets.recent = lingering() | hit;
    budgets.last_hit = lm_world.step;
}

void lm_stats_press(uint32_t buttons)
{
#ifdef LM_NO_FIGURES
    (void)buttons;
#else
    if (buttons & LM_BUTTON_L) shown = (shown + 1) % (lm_rules.rule_count ? 3 : 2);
#endif
}

const char *lm_stats_caption(const lm_plan *plan, uint32_t busy_us)
{
    static char caption[960];
    if (shown == NOTHING) return NULL;
    unsigned long tenths = (busy_us + 50) / 100, kilobytes = lm_backend_memory() / 1024;
    char time[24] = "--"; /* before the first frame, or where the clock is too coarse to tell */
    if (busy_us) strcpy(time, "<0.1");
    if (tenths) snprintf(time, sizeof time, "%lu.%lu", tenths / 10, tenths % 10);
    int length = snprintf(caption, sizeof caption, "%s ms  %lu views  %lu tris", time,
                          (unsigned long)plan->views, (unsigned long)lm_plan_triangles(plan));
    if (kilobytes)
        snprintf(caption + length, sizeof caption - (size_t)length, "  %lu KB", kilobytes);
    const char *before = "  Over budget: ";
    for (lm_budget i = 0; i < LM_BUDGET_COUNT; i++) {
        if (!(lingering() & LM_BUDGET_BIT(i))) continue;
        size_t end = strlen(caption);
        snprintf(caption + end, sizeof caption - end, "%s%s", before, lm_budget_name(i));
        before = ", ";
    }
    if (shown == RULES) lm_inspector_append(caption, sizeof caption);
    return caption;
}
