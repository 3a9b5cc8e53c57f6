#include "tasks.h"

#include "../../base/arena.h"
#include "schedule.h"

#define MAX_TASKS 0xFFFF

typedef struct {
    uint16_t first, count;
} rule_range;

static struct {
    lm_task *tasks, *spare;
    uint32_t capacity, spare_count;
    lm_task **of_owner; /* by slot */
    lm_task **of_rule;
    rule_range *rules_of; /* by object's record */
    uint32_t *broods;     /* by slot */
    uint32_t last_brood;
    uint16_t *by_event; /* the rules' numbers, sorted by event */
    uint16_t event_ends[LM_EVENTS];
} pool;

uint32_t lm_tasks_capacity(void) { return pool.capacity; }
uint16_t lm_task_number(const lm_task *task) { return (uint16_t)(task - pool.tasks); }
lm_task *lm_task_at(uint16_t number) { return &pool.tasks[number]; }
lm_task *lm_tasks_of_rule(uint32_t rule) { return pool.of_rule[rule]; }

lm_task *lm_tasks_of_owner(lm_index owner)
{
    return pool.capacity && owner != LM_NO_INDEX ? pool.of_owner[owner] : NULL;
}

static void release(lm_task *task)
{
    *task = (lm_task){.next_of_owner = pool.spare};
    pool.spare = task;
    pool.spare_count++;
}

/* The link of its rule's list that leads to `task`. With NULL, the one that ends the list. */
static lm_task **link_to(const lm_rule_record *rule, const lm_task *task)
{
    lm_task **link = &pool.of_rule[rule - lm_rules.rules];
    while (*link != task) link = &(*link)->next_of_rule;
    return link;
}

/* Makes a task for each of `rules`, and returns the first. */
static lm_task *add_tasks(rule_range rules, lm_task model)
{
    lm_task *first = NULL, **link = &first;
    for (uint32_t i = 0; i < rules.count; i++) {
        lm_task *task = *link = pool.spare;
        pool.spare = task->next_of_owner;
        pool.spare_count--;
        *task = model;
        task->rule = &lm_rules.rules[rules.first + i];
        *link_to(task->rule, NULL) = task;
        link = &task->next_of_owner;
        if (task->rule->event == LM_ON_TIMER)
            lm_schedule_set(LM_ALARM_TIMER, lm_task_number(task), task->rule->seconds);
    }
    return first;
}

/* Fills in `rules_of`, and returns the scene's own rules. */
static rule_range sort_by_owner(void)
{
    rule_range of_scene = {0, 0};
    for (uint16_t number = 0; number < lm_rules.rule_count; number++) {
        uint32_t owner = lm_rules.rules[number].owner;
        rule_range *range = owner == LM_NONE ? &of_scene : &pool.rules_of[owner];
        if (range->count++ == 0) range->first = number;
    }
    return of_scene;
}

static void sort_by_event(void)
{
    uint16_t count = 0;
    for (uint32_t event = 0; event < LM_EVENTS; pool.event_ends[event++] = count)
        for (uint16_t number = 0; number < lm_rules.rule_count; number++)
            if (lm_rules.rules[number].event == event) pool.by_event[count++] = number;
}

/* Every spare object may be a copy of the one with the most rules. */
static uint32_t tasks_needed(void)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < lm_scene.object_count; i++)
        if (pool.rules_of[i].count > most) most = pool.rules_of[i].count;
    uint32_t needed = lm_rules.rule_count + most * lm_scene.settings->spare_objects;
    return needed < MAX_TASKS ? needed : MAX_TASKS;
}

const char *lm_tasks_open(void)
{
    LM_ADOPT(pool);
    if (lm_rules.rule_count == 0) return NULL;
    if (!LM_TAKE(pool.rules_of, lm_scene.object_count) ||
        !LM_TAKE(pool.of_owner, lm_world.slot_capacity) ||
        !LM_TAKE(pool.broods, lm_world.slot_capacity) ||
        !LM_TAKE(pool.of_rule, lm_rules.rule_count) || !LM_TAKE(pool.by_event, lm_rules.rule_count))
        return LM_OUT_OF_MEMORY;
    rule_range of_scene = sort_by_owner();
    sort_by_event();
    pool.capacity = tasks_needed();
    if (!LM_TAKE(pool.tasks, pool.capacity)) return LM_OUT_OF_MEMORY;
    const char *error = lm_schedule_open(pool.capacity);
    if (error) return error;
    for (uint32_t i = pool.capacity; i-- > 0;) release(&pool.tasks[i]);
    add_tasks(of_scene, (lm_task){.owner = LM_NO_OBJECT});
    for (lm_index i = 0; i < lm_scene.object_count; i++)
        pool.of_owner[i] = add_tasks(pool.rules_of[i], (lm_task){.owner = lm_handle_of(i)});
    return NULL;
}

uint32_t lm_tasks_rules_on(uint32_t event, const uint16_t **numbers)
{
    uint32_t first = event ? pool.event_ends[event - 1] : 0;
    uint32_t count = pool.event_ends[event] - first;
    if (numbers && count) *numbers = pool.by_event + first;
    return count;
}

lm_index lm_tasks_listener(lm_index object, uint32_t event)
{
    for (; object != LM_NO_INDEX; object = lm_world.slots[object].parent)
        for (const lm_task *task = lm_tasks_of_owner(object); task; task = task->next_of_owner)
            if (task->rule->event == event) return object;
    return LM_NO_INDEX;
}

static rule_range rules_of(lm_index index) { return pool.rules_of[lm_world.slots[index].record]; }

bool lm_tasks_have_room(const lm_index *originals, uint32_t count)
{
    uint32_t needed = 0;
    for (uint32_t i = 0; pool.capacity && i < count; i++) needed += rules_of(originals[i]).count;
    return needed <= pool.spare_count;
}

void lm_tasks_spawn(const lm_index *copies, uint32_t count)
{
    lm_task model = {.brood = ++pool.last_brood, .root = lm_world.slots[copies[0]].record};
    for (uint32_t i = 0; pool.capacity && i < count; i++) {
        model.owner = lm_handle_of(copies[i]);
        pool.broods[copies[i]] = model.brood;
        pool.of_owner[copies[i]] = add_tasks(rules_of(copies[i]), model);
    }
}

void lm_tasks_destroy(lm_index owner)
{
    for (lm_task *task; (task = lm_tasks_of_owner(owner));) {
        pool.of_owner[owner] = task->next_of_owner;
        *link_to(task->rule, task) = task->next_of_rule;
        if (task->rule->event == LM_ON_TIMER)
            lm_schedule_cancel(LM_ALARM_TIMER, lm_task_number(task));
        if (task->flags & LM_TASK_BUSY)
            task->flags = LM_TASK_BUSY | LM_TASK_ORPHANED;
        else
            release(task);
    }
}

void lm_task_finish(lm_task *task)
{
    task->flags &= ~LM_TASK_BUSY;
    if (task->flags & LM_TASK_ORPHANED) release(task);
}

static bool descends(uint32_t record, uint32_t root)
{
    while (record != LM_NONE && record != root) record = lm_scene.objects[record].parent;
    return record == root;
}

lm_object lm_task_resolve(const lm_task *task, uint32_t record)
{
    if (record == LM_NONE) return LM_NO_OBJECT;
    if (task->brood == 0 || !descends(record, task->root)) return lm_handle_of_record(record);
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (pool.broods[i] == task->brood && lm_world.slots[i].record == record)
            return lm_handle_of(i);
    return LM_STALE_OBJECT;
}
