#include "rules.h"

#include "../../base/arena.h"
#include "../levels/travel.h"
#include "conditions.h"
#include "runner.h"
#include "schedule.h"
#include "trace.h"
#include "visitors.h"

static struct {
    bool has_selves;   /* some trigger's rule counts the player's earlier selves */
    bool recount;      /* a trigger may have filled or emptied */
    uint32_t revision; /* the world's at the last count; it changes when a visitor is destroyed */
} rules;

static bool is_trigger_event(uint32_t event)
{
    return event >= LM_ON_ENTER && event <= LM_ON_EMPTIED;
}

const char *lm_rules_open(void)
{
    static const char *(*const stages[])(void) = {lm_tasks_open, lm_conditions_open, lm_runner_open,
                                                  lm_visitors_open, lm_trace_open};
    LM_ADOPT(rules);
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        const char *error = stages[i]();
        if (error) return error;
    }
    for (const lm_rule_record *r = lm_rules.rules; r < lm_rules.rules + lm_rules.rule_count; r++) {
        if (r->event == LM_ON_TOUCH) lm_events_want(LM_EVENT_TOUCH);
        if (!is_trigger_event(r->event)) continue;
        lm_events_want(LM_EVENT_ENTER);
        rules.has_selves |= r->visitor == LM_VISITOR_ANY && lm_scene.settings->history > 0;
    }
    return NULL;
}

static void call_rule(uint32_t rule, lm_object visitor)
{
    for (lm_task *task = lm_tasks_of_rule(rule); task; task = task->next_of_rule)
        lm_runner_call(task, visitor);
}

/* Runs the rules of an event that is for no object in particular. */
static void broadcast(uint32_t event, uint32_t buttons, lm_object visitor)
{
    const uint16_t *numbers;
    for (uint32_t i = 0, count = lm_tasks_rules_on(event, &numbers); i < count; i++)
        if (event != LM_ON_BUTTON || lm_rules.rules[numbers[i]].button & buttons)
            call_rule(numbers[i], visitor);
    lm_runner_run();
}

void lm_rules_start(void) { broadcast(LM_ON_START, 0, LM_NO_OBJECT); }

/* Runs the owner's rules for the event. Those that filter their visitors must let `visitor` pass.
 */
static void notify(lm_index owner, uint32_t event, lm_object visitor)
{
    bool filters = is_trigger_event(event) || event == LM_ON_TOUCH || event == LM_ON_CROSS;
    const lm_body *body = lm_body_of(lm_index_of(visitor));
    for (lm_task *task = lm_tasks_of_owner(owner); task; task = task->next_of_owner)
        if (task->rule->event == event && (!filters || lm_visitor_counts(task->rule, body)))
            lm_runner_call(task, visitor);
    lm_runner_run();
}

static void visit(lm_index volume, uint32_t event, lm_object visitor)
{
    for (lm_task *task = lm_tasks_of_owner(volume); task; task = task->next_of_owner) {
        if (task->rule->event != LM_ON_OCCUPIED && task->rule->event != LM_ON_EMPTIED) continue;
        if (lm_visitor_counts(task->rule, lm_body_of(lm_index_of(visitor))))
            task->last_visitor = visitor;
        rules.recount = true;
    }
    notify(volume, event, visitor);
}

void lm_rules_answer(const lm_event *event)
{
    if (lm_rules.rule_count == 0) return;
    lm_object visitor = event->subject;
    switch (event->type) {
    case LM_EVENT_BUTTON: broadcast(LM_ON_BUTTON, event->buttons, lm_player_get()); break;
    case LM_EVENT_USE: notify(lm_index_of(event->object), LM_ON_USE, visitor); break;
    case LM_EVENT_DROP: notify(lm_index_of(event->object), LM_ON_DROP, visitor); break;
    case LM_EVENT_PICK_UP: notify(lm_index_of(event->object), LM_ON_PICK_UP, visitor); break;
    case LM_EVENT_CROSS:
        rules.recount = true; /* the visitor may have changed its size within a trigger */
        notify(event->entry->object, LM_ON_CROSS, visitor);
        break;
    case LM_EVENT_TOUCH:
        notify(lm_tasks_listener(lm_index_of(event->hit.object), LM_ON_TOUCH), LM_ON_TOUCH,
               visitor);
        break;
    case LM_EVENT_CLIP_END: notify(lm_index_of(event->object), LM_ON_CLIP_END, visitor); break;
    case LM_EVENT_LEAVE: visit(lm_index_of(event->volume), LM_ON_LEAVE, visitor); break;
    case LM_EVENT_ENTER: visit(lm_index_of(event->volume), LM_ON_ENTER, visitor); break;
    case LM_EVENT_TYPES: break;
    }
}

/* Calls `check` on each task that has the event. */
static void each_task_on(uint32_t event, void (*check)(lm_task *task))
{
    const uint16_t *numbers;
    for (uint32_t i = 0, count = lm_tasks_rules_on(event, &numbers); i < count; i++)
        for (lm_task *task = lm_tasks_of_rule(numbers[i]); task; task = task->next_of_rule)
            check(task);
}

static void count_selves(lm_task *task)
{
    uint8_t before = task->selves;
    task->selves = lm_visitors_selves(task);
    if (task->selves == before) return;
    rules.recount = true;
    task->last_visitor = LM_NO_OBJECT;
    if (task->rule->event == (task->selves > before ? LM_ON_ENTER : LM_ON_LEAVE))
        lm_runner_call(task, LM_NO_OBJECT);
}

static void count_visitors(lm_task *task)
{
    bool occupied = task->selves > 0 || lm_visitors_any_body(task);
    if (occupied == !!(task->flags & LM_TASK_OCCUPIED)) return;
    task->flags ^= LM_TASK_OCCUPIED;
    if (occupied == (task->rule->event == LM_ON_OCCUPIED)) lm_runner_call(task, task->last_visitor);
}

static void step_triggers(void)
{
    if (rules.has_selves && lm_visitors_find_selves()) {
        each_task_on(LM_ON_LEAVE, count_selves);
        each_task_on(LM_ON_ENTER, count_selves);
        each_task_on(LM_ON_EMPTIED, count_selves);
        each_task_on(LM_ON_OCCUPIED, count_selves);
    }
    if (rules.recount || lm_world.reorder || rules.revision != lm_world.revision) {
        rules.recount = false;
        rules.revision = lm_world.revision;
        each_task_on(LM_ON_EMPTIED, count_visitors);
        each_task_on(LM_ON_OCCUPIED, count_visitors);
    }
    lm_runner_run();
}

static void step_timers(void)
{
    for (uint16_t number; lm_schedule_next(LM_ALARM_TIMER, &number);) {
        lm_task *task = lm_task_at(number);
        if (task->flags & LM_TASK_SPENT) continue;
        lm_schedule_set(LM_ALARM_TIMER, number, task->rule->seconds);
        lm_runner_call(task, LM_NO_OBJECT);
    }
    lm_runner_run();
}

static void step_conditions(void)
{
    const uint16_t *numbers;
    for (uint32_t i = 0, count = lm_conditions_newly_true(&numbers); i < count; i++)
        call_rule(numbers[i], LM_NO_OBJECT);
    lm_runner_run();
}

void lm_rules_step(void)
{
    static void (*const stages[])(void) = {step_triggers, lm_runner_resume, step_timers,
                                           step_conditions};
    if (lm_rules.rule_count == 0) return;
    /* A level that is being left must not answer the variables of a game that was just loaded. */
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !lm_travel_is_leaving(); i++)
        stages[i]();
}
