#include "runner.h"

#include "../../base/arena.h"
#include "../characters/walkers.h"
#include "actions.h"
#include "conditions.h"
#include "schedule.h"
#include "trace.h"
#include "variables.h"

/* Tasks' numbers. */
typedef struct {
    uint16_t *items;
    uint32_t count;
} task_list;

static struct {
    task_list called;
    task_list blocked; /* on an action's `is_over`, in the order in which they began to wait */
    uint32_t revision; /* of the variables and the walkers, when those were last asked */
} runner;

const char *lm_runner_open(void)
{
    LM_ADOPT(runner);
    /* Each blocked task may block again before its old entry has been cleared away. */
    bool taken = LM_TAKE(runner.called.items, lm_tasks_capacity()) &&
                 LM_TAKE(runner.blocked.items, 2 * lm_tasks_capacity());
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static const lm_action_record *action_at(const lm_task *task, uint32_t position)
{
    return &lm_rules.actions[task->rule->actions.first + position];
}

static lm_object target_of(const lm_task *task, const lm_action_record *record)
{
    if (record->flags & LM_ACTION_ON_VISITOR) return task->visitor;
    return record->target == LM_NONE ? task->owner : lm_task_resolve(task, record->target);
}

static lm_action action_of(const lm_task *task, const lm_action_record *record)
{
    return (lm_action){record, task, target_of(task, record), lm_task_resolve(task, record->place)};
}

static uint32_t revision(void) { return lm_variables_awaited_revision() + lm_walkers_revision(); }

static void proceed(lm_task *task)
{
    while (task->next_action < task->rule->actions.count) {
        const lm_action_record *record = action_at(task, task->next_action++);
        const lm_action_kind *kind = &lm_action_kinds[record->type];
        lm_action action = action_of(task, record);
        if (kind->begin) kind->begin(&action);
        if (kind->takes_time) {
            lm_schedule_set(LM_ALARM_WAKE, lm_task_number(task), record->seconds);
            return;
        }
        if (kind->is_over && !kind->is_over(&action)) {
            if (record->variable != LM_NONE) lm_variables_await(record->variable);
            runner.blocked.items[runner.blocked.count++] = lm_task_number(task);
            return;
        }
    }
    lm_task_finish(task);
}

void lm_runner_call(lm_task *task, lm_object visitor)
{
    if (task->flags & (LM_TASK_SPENT | LM_TASK_BUSY | LM_TASK_CALLED)) return;
    task->flags |= LM_TASK_CALLED;
    task->visitor = visitor;
    runner.called.items[runner.called.count++] = lm_task_number(task);
}

void lm_runner_run(void)
{
    for (uint32_t i = 0; i < runner.called.count; i++) {
        lm_task *task = lm_task_at(runner.called.items[i]);
        if (!(task->flags & LM_TASK_CALLED)) continue;
        task->flags &= ~LM_TASK_CALLED;
        if (!lm_conditions_hold(task->rule)) continue;
        task->flags |= LM_TASK_BUSY | (task->rule->flags & LM_RULE_ONCE ? LM_TASK_SPENT : 0);
        task->next_action = 0;
        lm_trace_add(task->rule);
        proceed(task);
    }
    runner.called.count = 0;
}

static void unblock(void)
{
    task_list *blocked = &runner.blocked;
    uint32_t kept = 0, asked = blocked->count;
    runner.revision = revision();
    for (uint32_t i = 0; i < blocked->count; i++) {
        lm_task *task = lm_task_at(blocked->items[i]);
        const lm_action_record *record = action_at(task, task->next_action - 1u);
        lm_action action = action_of(task, record);
        if (i < asked && lm_action_kinds[record->type].is_over(&action))
            proceed(task);
        else
            blocked->items[kept++] = blocked->items[i];
    }
    blocked->count = kept;
}

void lm_runner_resume(void)
{
    for (uint16_t number; lm_schedule_next(LM_ALARM_WAKE, &number);) proceed(lm_task_at(number));
    if (runner.revision != revision()) unblock();
}
