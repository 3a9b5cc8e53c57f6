/* Runs tasks' actions from top to bottom, until one waits.
 *
 * An action never starts a rule. It can only change what a later event finds, and an event gives
 * each task one turn at most. So no set of rules can hang a step. */
#ifndef LM_RUNNER_H
#define LM_RUNNER_H

#include "tasks.h"

const char *lm_runner_open(void);

/* An event first calls each task that it is for, and then runs them all. So a task that one of them
 * spawns does not hear of it, and one that they destroy does not run. */
void lm_runner_call(lm_task *task, lm_object visitor);
/* Starts each task that has been called, unless it is waiting or spent, or its conditions fail. */
void lm_runner_run(void);
/* Lets the tasks go on whose wait is over. */
void lm_runner_resume(void);

#endif
