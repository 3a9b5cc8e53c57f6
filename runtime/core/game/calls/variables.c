/* The calls that read and set variables. */
#include "../rules/variables.h"
#include "calls.h"

int32_t lm_variable_get(const char *name) { return name ? lm_variables_get_named(name) : 0; }

void lm_variable_set(const char *name, int32_t value)
{
    if (name) lm_variables_set_named(name, value);
}

void lm_variable_add(const char *name, int32_t amount)
{
    lm_variable_set(name, lm_saturated_sum(lm_variable_get(name), amount));
}
