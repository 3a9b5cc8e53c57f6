/* A binary heap, so that a step in which nothing is due looks at one number. An alarm is that
 * number: its step, its type and its task, from the highest bits down. */
#include "schedule.h"

#include "../../base/arena.h"
#include "../../world/clock.h"
#include "../../world/world.h"

static struct {
    uint64_t *alarms;
    uint32_t count;
} heap;

const char *lm_schedule_open(uint32_t tasks)
{
    LM_ADOPT(heap);
    return LM_TAKE(heap.alarms, 2 * tasks) ? NULL : LM_OUT_OF_MEMORY;
}

static uint32_t label(lm_alarm_type type, uint16_t task) { return (uint32_t)type << 16 | task; }

/* Puts `alarm` into the heap, starting from the hole at `at`. */
static void settle(uint32_t at, uint64_t alarm)
{
    uint64_t *alarms = heap.alarms;
    for (; at > 0 && alarms[(at - 1) / 2] > alarm; at = (at - 1) / 2)
        alarms[at] = alarms[(at - 1) / 2];
    for (uint32_t child; (child = 2 * at + 1) < heap.count; at = child) {
        if (child + 1 < heap.count && alarms[child + 1] < alarms[child]) child++;
        if (alarms[child] >= alarm) break;
        alarms[at] = alarms[child];
    }
    alarms[at] = alarm;
}

static void take_off(uint32_t at)
{
    uint64_t last = heap.alarms[--heap.count];
    if (at < heap.count) settle(at, last);
}

void lm_schedule_set(lm_alarm_type type, uint16_t task, float seconds)
{
    uint64_t step = lm_world.step + (uint64_t)lm_steps_in(seconds);
    heap.count++;
    settle(heap.count - 1, step << 17 | label(type, task));
}

void lm_schedule_cancel(lm_alarm_type type, uint16_t task)
{
    for (uint32_t at = 0; at < heap.count; at++) {
        if ((heap.alarms[at] & 0x1FFFF) != label(type, task)) continue;
        take_off(at);
        return;
    }
}

bool lm_schedule_next(lm_alarm_type type, uint16_t *task)
{
    if (heap.count == 0 || heap.alarms[0] >> 16 > ((uint64_t)lm_world.step << 1 | type))
        return false;
    *task = (uint16_t)heap.alarms[0];
    take_off(0);
    return true;
}
