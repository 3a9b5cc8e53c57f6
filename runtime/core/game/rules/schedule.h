/* The steps at which timers are due, and at which waiting rules go on. */
#ifndef LM_SCHEDULE_H
#define LM_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

/* Within a step, alarms go off in this order, and then in that of their tasks. */
typedef enum { LM_ALARM_WAKE, LM_ALARM_TIMER } lm_alarm_type;

/* Makes room for one alarm of each type for each of `tasks`. */
const char *lm_schedule_open(uint32_t tasks);
/* Sets an alarm for the step that is nearest to `seconds` from now, or for the next at least. */
void lm_schedule_set(lm_alarm_type type, uint16_t task, float seconds);
void lm_schedule_cancel(lm_alarm_type type, uint16_t task);
/* Takes off the next alarm of this type that is due, and gives its task. False if there is none. */
bool lm_schedule_next(lm_alarm_type type, uint16_t *task);

#endif
