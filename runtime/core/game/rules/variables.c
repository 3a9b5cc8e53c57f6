/* The game's variables are in a list on the heap. While a level is open, those that its rules name
 * are in an array in the arena instead, from which they go back to the list when it closes. */
#include "variables.h"

#include <stdlib.h>
#include <string.h>

#include "../../base/arena.h"
#include "../../base/assertion.h"
#include "../../base/hash.h"

typedef struct stored {
    struct stored *next;
    int32_t value;
    uint32_t hash;   /* the lm_short_hash of its name */
    uint32_t number; /* in the open level, or LM_NONE */
    char name[];     /* empty for one from a save, until the game names it */
} stored;

enum { LISTED = 1 /* in `changed` */, AWAITED = 2 };

static stored *list;

static struct {
    uint32_t count, revision, awaited_revision, changed_count;
    int32_t *values;
    uint16_t *changed;
    uint8_t *flags; /* by variable */
} level;

static const char *name_of(uint32_t number) { return lm_scene.text + lm_rules.variables[number]; }

/* The link that leads to the variable, or else the one that ends the list. With no `name`, any
 * variable with the hash will do. */
static stored **link_to(uint32_t hash, const char *name)
{
    stored **link = &list;
    for (const stored *each; (each = *link); link = &(*link)->next)
        if (each->hash == hash && (!name || !*each->name || strcmp(each->name, name) == 0)) break;
    return link;
}

/* Finds a variable, or makes it. NULL if memory has run out. */
static stored *obtain(uint32_t hash, const char *name)
{
    stored **link = link_to(hash, name);
    if (*link && (!name || *(*link)->name)) return *link;
    stored *made = realloc(*link, sizeof *made + (name ? strlen(name) : 0) + 1);
    LM_ASSERT(made, "There is no memory for another variable. Use fewer names");
    if (!made) return NULL;
    if (!*link) *made = (stored){.hash = hash, .number = LM_NONE};
    strcpy(made->name, name ? name : "");
    return *link = made;
}

static int32_t value_of(const stored *variable)
{
    return variable->number == LM_NONE ? variable->value : level.values[variable->number];
}

static void assign(stored *variable, int32_t value)
{
    level.revision++;
    if (variable && variable->number != LM_NONE)
        lm_variables_set(variable->number, value);
    else if (variable)
        variable->value = value;
}

void lm_variables_declare(const char *name) { obtain(lm_short_hash(name), name); }

const char *lm_variables_open(void)
{
    LM_ADOPT(level);
    uint32_t count = lm_rules.variable_count;
    if (!LM_TAKE(level.values, count) || !LM_TAKE(level.changed, count) ||
        !LM_TAKE(level.flags, count))
        return LM_OUT_OF_MEMORY;
    for (; level.count < count; level.count++) {
        stored *variable = obtain(lm_short_hash(name_of(level.count)), name_of(level.count));
        if (!variable) return LM_OUT_OF_MEMORY;
        level.values[level.count] = variable->value;
        variable->number = level.count;
    }
    return NULL;
}

void lm_variables_close(void)
{
    for (stored *variable = list; variable; variable = variable->next) {
        variable->value = value_of(variable);
        variable->number = LM_NONE;
    }
}

static bool is_built_in(const stored *variable)
{
    return strcmp(variable->name, LM_HAS_SAVE) == 0 || strcmp(variable->name, LM_CAN_SAVE) == 0;
}

void lm_variables_reset(void)
{
    for (stored *variable = list; variable; variable = variable->next)
        if (!is_built_in(variable)) assign(variable, 0);
}

void lm_variables_forget(void)
{
    for (stored *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

int32_t lm_variables_get(uint32_t number) { return level.values[number]; }

void lm_variables_set(uint32_t number, int32_t value)
{
    level.revision++;
    if (level.flags[number] & AWAITED) level.awaited_revision++;
    if (level.values[number] == value) return;
    level.values[number] = value;
    if (!(level.flags[number] & LISTED)) level.changed[level.changed_count++] = (uint16_t)number;
    level.flags[number] |= LISTED;
}

bool lm_variables_exist(const char *name) { return *link_to(lm_short_hash(name), name) != NULL; }

int32_t lm_variables_get_named(const char *name)
{
    const stored *variable = *link_to(lm_short_hash(name), name);
    return variable ? value_of(variable) : 0;
}

void lm_variables_set_named(const char *name, int32_t value)
{
    assign(obtain(lm_short_hash(name), name), value);
}

void lm_variables_restore(uint32_t hash, int32_t value) { assign(obtain(hash, NULL), value); }

uint32_t lm_variables_revision(void) { return level.revision; }

void lm_variables_await(uint32_t number) { level.flags[number] |= AWAITED; }
uint32_t lm_variables_awaited_revision(void) { return level.awaited_revision; }

uint32_t lm_variables_next_changed(void)
{
    if (level.changed_count == 0) return LM_NONE;
    uint32_t number = level.changed[--level.changed_count];
    level.flags[number] &= (uint8_t)~LISTED;
    return number;
}

void lm_variables_each(void (*visit)(const char *name, int32_t value))
{
    for (const stored *variable = list; variable; variable = variable->next)
        if (*variable->name) visit(variable->name, value_of(variable));
}

void lm_variables_each_saved(void (*visit)(uint32_t hash, int32_t value, bool is_named))
{
    for (int named = 1; named >= 0; named--)
        for (const stored *each = list; each; each = each->next)
            if ((*each->name != 0) == named && value_of(each) != 0 && !is_built_in(each))
                visit(each->hash, value_of(each), named);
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
