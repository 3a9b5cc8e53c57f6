/* Variables: whole numbers that belong to the game, and so outlast each level.
 *
 * Those that the level's rules name have a number, their place in lm_rules.variables. */
#ifndef LM_VARIABLES_H
#define LM_VARIABLES_H

#include "../../scene/rules.h"

/* The variables that the runtime sets. They are not saved, and a new game keeps them. */
#define LM_HAS_SAVE "has_save"
#define LM_CAN_SAVE "can_save"

/* Makes a variable exist, before any level that names it has been opened. */
void lm_variables_declare(const char *name);
const char *lm_variables_open(void);
void lm_variables_close(void);
/* Sets every variable of the game back to zero. */
void lm_variables_reset(void);
/* Frees them all. No level may be open. */
void lm_variables_forget(void);

int32_t lm_variables_get(uint32_t number);
void lm_variables_set(uint32_t number, int32_t value);
/* These take any name. A variable exists once a rule names it or C code has set it. */
bool lm_variables_exist(const char *name);
int32_t lm_variables_get_named(const char *name);
void lm_variables_set_named(const char *name, int32_t value);

/* Goes up whenever a variable is set, even to the value that it had. */
uint32_t lm_variables_revision(void);
/* Likewise, but only for those that some rule has waited for. */
uint32_t lm_variables_awaited_revision(void);
void lm_variables_await(uint32_t number);
/* Gives, once, each numbered variable whose value has changed. LM_NONE when there are no more. */
uint32_t lm_variables_next_changed(void);
void lm_variables_each(void (*visit)(const char *name, int32_t value));

/* A save knows a variable by the lm_short_hash of its name, and leaves out those that are zero. One
 * that the game has not named since it was loaded may be its code's or be gone, and comes last. */
void lm_variables_each_saved(void (*visit)(uint32_t hash, int32_t value, bool is_named));
void lm_variables_restore(uint32_t hash, int32_t value);

/* `test` is an lm_test. */
bool lm_variables_test(uint32_t number, uint32_t test, int32_t value);

/* A sum that stops at the ends of the range, and does not wrap. */
static inline int32_t lm_saturated_sum(int32_t a, int32_t b)
{
    int64_t sum = (int64_t)a + b;
    return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

#endif
