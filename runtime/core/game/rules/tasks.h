/* A task is one rule on one object, or on the scene, with how far it has got. A spawned copy has
 * tasks of its own. */
#ifndef LM_TASKS_H
#define LM_TASKS_H

#include "../../scene/rules.h"
#include "../../world/world.h"

enum lm_task_flag {
    LM_TASK_SPENT = 1 << 0,    /* its rule runs once, and has */
    LM_TASK_BUSY = 1 << 1,     /* it is running or waiting */
    LM_TASK_ORPHANED = 1 << 2, /* its owner has been destroyed, and it only runs on to its end */
    LM_TASK_CALLED = 1 << 3,   /* the event in hand is for it, and it has not had its turn */
    LM_TASK_OCCUPIED = 1 << 4, /* its trigger has a visitor that counts */
};

typedef struct lm_task {
    struct lm_task *next_of_owner, *next_of_rule;
    const lm_rule_record *rule;
    lm_object owner;        /* LM_NO_OBJECT for the scene */
    lm_object visitor;      /* who caused the run that is in hand */
    lm_object last_visitor; /* who last entered or left its trigger */
    uint32_t brood;         /* the spawn that made its owner, or 0 */
    lm_index root;          /* the record of the object that that spawn copied */
    uint16_t next_action;
    uint8_t flags;
    uint8_t selves; /* how many of the player's earlier selves are in its trigger */
} lm_task;

const char *lm_tasks_open(void);
uint32_t lm_tasks_capacity(void);
uint16_t lm_task_number(const lm_task *task);
lm_task *lm_task_at(uint16_t number);

/* The heads of the lists of an object's tasks and of a rule's. Each is in the order of its making.
 */
lm_task *lm_tasks_of_owner(lm_index owner);
lm_task *lm_tasks_of_rule(uint32_t rule);
/* Returns how many rules have the lm_event, and points `numbers` at them, in ascending order. */
uint32_t lm_tasks_rules_on(uint32_t event, const uint16_t **numbers);
/* The object or its nearest ancestor that has a rule for the event, or LM_NO_INDEX. */
lm_index lm_tasks_listener(lm_index object, uint32_t event);

/* Whether there are tasks enough for copies of `count` objects. */
bool lm_tasks_have_room(const lm_index *originals, uint32_t count);
/* Gives tasks to `count` objects that have been spawned together, the first of them the root. */
void lm_tasks_spawn(const lm_index *copies, uint32_t count);
/* The object is about to be destroyed. */
void lm_tasks_destroy(lm_index owner);
/* The task has run to its end. */
void lm_task_finish(lm_task *task);

/* The object that a reference in the task's rule stands for. Within what was spawned together, that
 * is the copy. LM_NO_OBJECT for LM_NONE. */
lm_object lm_task_resolve(const lm_task *task, uint32_t record);

#endif
