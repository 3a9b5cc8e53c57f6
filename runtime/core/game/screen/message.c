#include "message.h"

#include <stdio.h>
#include <string.h>

#include "../../base/budget.h"
#include "../rules/variables.h"

/* Appends as many whole characters as there is room for, and returns the new length. */
static size_t append(char text[LM_MAX_TEXT], size_t length, const char *more, size_t count)
{
    if (length + count >= LM_MAX_TEXT) {
        lm_budget_hit(LM_BUDGET_TEXT);
        for (count = LM_MAX_TEXT - 1 - length; count > 0 && (more[count] & 0xC0) == 0x80;) count--;
    }
    memcpy(text + length, more, count);
    text[length + count] = 0;
    return length + count;
}

/* If `*text` begins with a variable in braces, moves past it and gives its value. */
static bool read_variable(char **text, int32_t *value)
{
    char *name = *text + 1, *end = **text == '{' ? strpbrk(name, "{}") : NULL;
    if (!end || *end != '}') return false;
    *end = 0;
    bool exists = lm_variables_exist(name);
    *value = lm_variables_get_named(name);
    *end = '}';
    if (exists) *text = end + 1;
    return exists;
}

bool lm_message_refresh(lm_message *message)
{
    char text[LM_MAX_TEXT], digits[12];
    size_t length = append(text, 0, "", 0);
    int32_t value;
    for (char *at = message->source; *at;) {
        if (read_variable(&at, &value)) {
            length = append(text, length, digits, (size_t)sprintf(digits, "%ld", (long)value));
        } else {
            size_t plain = 1 + strcspn(at + 1, "{");
            length = append(text, length, at, plain);
            at += plain;
        }
    }
    if (strcmp(text, message->shown) == 0) return false;
    strcpy(message->shown, text);
    return true;
}

bool lm_message_set(lm_message *message, const char *text)
{
    append(message->source, 0, text, strlen(text));
    return lm_message_refresh(message);
}
