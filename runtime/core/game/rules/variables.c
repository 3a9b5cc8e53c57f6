/* The level's own variables are in an array in the arena. The rest, which only C code or another
 * level has named, are in a list on the heap. */
#include "variables.h"

#include <stdlib.h>
#include <string.h>

#include "../../base/arena.h"
#include "../../base/assertion.h"

typedef struct stored {
    struct stored *next;
    int32_t value;
    char name[];
} stored;

static stored *others;

static struct {
    uint32_t count, revision, changed_count;
    int32_t *values;
    uint16_t *changed;
    bool *is_listed; /* by variable: whether it is in `changed` */
} level;

static const char *name_of(uint32_t number) { return lm_scene.text + lm_rules.variables[number]; }

/* The link that leads to the variable, or else the one that ends the list. */
static stored **link_to(const char *name)
{
    stored **link = &others;
    while (*link && strcmp((*link)->name, name) != 0) link = &(*link)->next;
    return link;
}

static void discard(stored **link)
{
    stored *gone = *link;
    *link = gone->next;
    free(gone);
}

static void store(const char *name, int32_t value)
{
    stored **link = link_to(name);
    level.revision++;
    if (!*link) {
        *link = calloc(1, sizeof **link + strlen(name) + 1);
        LM_ASSERT(*link, "There is no memory for another variable. Use fewer names");
        if (!*link) return;
        strcpy((*link)->name, name);
    }
    (*link)->value = value;
}

const char *lm_variables_open(void)
{
    LM_ADOPT(level);
    uint32_t count = lm_rules.variable_count;
    if (!LM_TAKE(level.values, count) || !LM_TAKE(level.changed, count) ||
        !LM_TAKE(level.is_listed, count))
        return LM_OUT_OF_MEMORY;
    level.count = count;
    for (stored **link = &others; *link;) {
        uint32_t number = lm_variables_number((*link)->name);
        if (number == LM_NONE) {
            link = &(*link)->next;
            continue;
        }
        level.values[number] = (*link)->value;
        discard(link);
    }
    return NULL;
}

void lm_variables_close(void)
{
    for (uint32_t number = 0; number < level.count; number++)
        if (level.values[number]) store(name_of(number), level.values[number]);
}

void lm_variables_reset(void)
{
    while (others) discard(&others);
    for (uint32_t number = 0; number < level.count; number++) lm_variables_set(number, 0);
}

uint32_t lm_variables_number(const char *name)
{
    for (uint32_t low = 0, high = level.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(name, name_of(middle));
        if (order == 0) return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return LM_NONE;
}

bool lm_variables_exist(const char *name)
{
    return lm_variables_number(name) != LM_NONE || *link_to(name);
}

int32_t lm_variables_get(uint32_t number) { return level.values[number]; }

void lm_variables_set(uint32_t number, int32_t value)
{
    level.revision++;
    if (level.values[number] == value) return;
    level.values[number] = value;
    if (!level.is_listed[number]) level.changed[level.changed_count++] = (uint16_t)number;
    level.is_listed[number] = true;
}

int32_t lm_variables_get_named(const char *name)
{
    uint32_t number = lm_variables_number(name);
    if (number != LM_NONE) return level.values[number];
    const stored *other = *link_to(name);
    return other ? other->value : 0;
}

void lm_variables_set_named(const char *name, int32_t value)
{
    uint32_t number = lm_variables_number(name);
    if (number != LM_NONE)
        lm_variables_set(number, value);
    else
        store(name, value);
}

uint32_t lm_variables_revision(void) { return level.revision; }

uint32_t lm_variables_next_changed(void)
{
    if (level.changed_count == 0) return LM_NONE;
    uint32_t number = level.changed[--level.changed_count];
    level.is_listed[number] = false;
    return number;
}

void lm_variables_each(void (*visit)(const char *name, int32_t value))
{
    for (uint32_t number = 0; number < level.count; number++)
        visit(name_of(number), level.values[number]);
    for (const stored *other = others; other; other = other->next) visit(other->name, other->value);
}

bool lm_variables_test(uint32_t number, uint32_t test, int32_t value)
{
    int32_t now = level.values[number];
    switch (test) {
    case LM_TEST_EQUAL: return now == value;
    case LM_TEST_NOT_EQUAL: return now != value;
    case LM_TEST_LESS: return now < value;
    default: return now >= value;
    }
}
