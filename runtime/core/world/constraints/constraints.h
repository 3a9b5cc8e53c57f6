/* The objects' constraint stacks: linked lists in one pool. pose.c carries them out. */
#ifndef LM_CONSTRAINTS_H
#define LM_CONSTRAINTS_H

#include "../world.h"

const char *lm_constraints_open(void);
/* Appends to an object's stack. LM_NO_INDEX if the pool is empty. */
lm_index lm_constraints_append(lm_index owner, lm_constraint constraint,
                               const lm_transform *offset);
/* Frees the object's stack, and cuts loose every constraint that targets it. */
void lm_constraints_destroy(lm_index index);

#endif
