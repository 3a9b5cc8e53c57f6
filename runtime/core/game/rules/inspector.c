#include "inspector.h"

#include <stdio.h>
#include <string.h>

#include "../../world/world.h"
#include "trace.h"
#include "variables.h"

#define RECENT_STEPS 180
#define MOST_VARIABLES 14 /* with the rules and the figures, they fill the screen */

static struct {
    char *text;
    size_t size;
    uint32_t variables;
    bool zeros; /* whether this pass lists those that are zero, or the others */
} page;

static void add_line(const char *format, const char *name, long number)
{
    size_t end = strlen(page.text);
    snprintf(page.text + end, page.size - end, format, name, number);
}

static void add_variable(const char *name, int32_t value)
{
    if ((value == 0) == page.zeros && page.variables++ < MOST_VARIABLES)
        add_line("\n%.22s = %ld", name, value);
}

void lm_inspector_append(char *text, size_t size)
{
    page.text = text;
    page.size = size;
    page.variables = 0;
    for (int zeros = 0; zeros < 2; zeros++) {
        page.zeros = zeros;
        lm_variables_each(add_variable);
    }
    if (page.variables > MOST_VARIABLES)
        add_line("\n%s %ld more", "and", page.variables - MOST_VARIABLES);
    for (const lm_trace_entry *e = lm_trace_latest(); e < lm_trace_latest() + LM_TRACE_LENGTH;
         e++) {
        if (!e->rule || lm_world.step - e->step > RECENT_STEPS) break;
        uint32_t owner = e->rule->owner;
        add_line("\n> %.22s, rule %ld",
                 owner == LM_NONE ? "Scene" : lm_scene.text + lm_scene.objects[owner].name,
                 e->rule->number);
    }
}
