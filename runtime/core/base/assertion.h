/* Stops a debug build at a call that cannot be right. NDEBUG takes the checks out. */
#ifndef LM_ASSERTION_H
#define LM_ASSERTION_H

#include <assert.h>

/* `remedy` is a string literal that says how to mend the call. It is shown with the condition. */
#define LM_ASSERT(condition, remedy) assert((condition) && remedy)

#endif
