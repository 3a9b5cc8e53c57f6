/* The debug view of the rules, as lines of text. */
#ifndef LM_INSPECTOR_H
#define LM_INSPECTOR_H

#include <stddef.h>

/* Appends to `text`, which has room for `size` bytes, as many variables as fit, those
 * that are not zero first, and then the rules that have just started. */
void lm_inspector_append(char *text, size_t size);

#endif
