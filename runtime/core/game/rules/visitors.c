#include "visitors.h"

#include "../../base/arena.h"
#include "../../base/budget.h"
#include "../../physics/triggers.h"
#include "../../world/clock.h"

#define MAX_SELVES 4
#define SIZE_SLACK 1e-3f /* so that a size that rounding has put just past a limit still counts */

/* The earlier selves, as bodies that physics knows nothing of. */
static struct {
    lm_body *bodies;
    uint32_t count;
} selves;

const char *lm_visitors_open(void)
{
    LM_ADOPT(selves);
    bool may_meet = lm_rules.rule_count > 0 && lm_scene.settings->history > 0;
    return LM_TAKE(selves.bodies, may_meet ? MAX_SELVES : 0) ? NULL : LM_OUT_OF_MEMORY;
}

bool lm_visitor_counts(const lm_rule_record *rule, const lm_body *body)
{
    if (!body) return false;
    bool is_player = body->object == lm_player_index();
    if (rule->visitor == (is_player ? LM_VISITOR_BODY : LM_VISITOR_PLAYER)) return false;
    const char *tag = lm_scene.text + rule->tag;
    return (!*tag || lm_world_has_tag(body->object, tag)) &&
           body->size >= rule->min_size * (1 - SIZE_SLACK) &&
           body->size <= rule->max_size * (1 + SIZE_SLACK);
}

bool lm_visitors_any_body(const lm_task *task)
{
    LM_EACH_BODY (body)
        if (body->state != LM_VACANT && lm_triggers_holds(body, lm_index_of(task->owner)) &&
            lm_visitor_counts(task->rule, body))
            return true;
    return false;
}

bool lm_visitors_find_selves(void)
{
    uint32_t before = selves.count;
    lm_matrix matrix;
    selves.count = 0;
    for (uint32_t age = 0; lm_timeline_next_self(lm_clock.time, &age, &matrix);) {
        if (selves.count == MAX_SELVES) {
            lm_budget_hit(LM_BUDGET_SELVES);
            break;
        }
        lm_body *self = &selves.bodies[selves.count++];
        *self = *lm_body_of(lm_player_index());
        lm_body_read_from(self, &matrix);
    }
    return before + selves.count > 0;
}

uint8_t lm_visitors_selves(const lm_task *task)
{
    uint8_t count = 0;
    for (uint32_t i = 0; task->rule->visitor == LM_VISITOR_ANY && i < selves.count; i++)
        count += lm_visitor_counts(task->rule, &selves.bodies[i]) &&
                 lm_triggers_overlap(&selves.bodies[i], lm_index_of(task->owner));
    return count;
}
