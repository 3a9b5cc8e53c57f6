/* What each type of action does. Most are one call of liminal.h, so that rules and C code agree. */
#ifndef LM_ACTIONS_H
#define LM_ACTIONS_H

#include "tasks.h"

/* An action as one task carries it out. */
typedef struct {
    const lm_action_record *record;
    const lm_task *task;
    lm_object target, place; /* stale if the object is gone, and LM_NO_OBJECT if none is named */
} lm_action;

/* A type of action has any of these. */
typedef struct {
    void (*begin)(const lm_action *action);
    bool takes_time; /* the rule goes on after the record's `seconds` */
    /* The rule goes on once this is true. It is asked again whenever a variable has been set,
     * or a walk has ended. */
    bool (*is_over)(const lm_action *action);
} lm_action_kind;

extern const lm_action_kind lm_action_kinds[LM_ACTION_TYPES];

#endif
