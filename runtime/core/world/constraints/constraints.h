/* The objects' constraint stacks: linked lists in one pool. solver.h carries them out. */
#ifndef LM_CONSTRAINTS_H
#define LM_CONSTRAINTS_H

#include "../world.h"

#define LM_ALL_CHANNELS (LM_POSITION | LM_SCALE | LM_ROTATION)

typedef struct {
    uint8_t type : 3, channels : 3;
    uint8_t uses_camera : 1;             /* it follows the camera of each view, and has no target */
    uint8_t upright : 1;                 /* a Look At's, as are the axes */
    uint8_t track_axis : 3, up_axis : 2; /* lm_axis */
    lm_index target;                     /* LM_NO_INDEX once the target is gone */
    lm_index next;
} lm_constraint;

typedef struct {
    lm_constraint *items;
    lm_transform *offsets; /* by constraint */
    uint32_t capacity;
    lm_index spare; /* the head of the free list */
} lm_constraint_pool;

extern lm_constraint_pool lm_constraints;

/* Runs `c` through the numbers of an object's constraints, in order. */
#define LM_EACH_CONSTRAINT(c, owner)                                                               \
    for (lm_index c = lm_world.slots[owner].constraint; c != LM_NO_INDEX;                          \
         c = lm_constraints.items[c].next)

const char *lm_constraints_open(void);

uint32_t lm_constraints_count(lm_index owner);
bool lm_constraints_have_room(uint32_t count);
/* The number of the constraint at `position` in a stack, or LM_NO_INDEX. */
lm_index lm_constraints_at(lm_index owner, uint32_t position);
/* Appends to an object's stack. False if the pool is empty. */
bool lm_constraints_append(lm_index owner, lm_constraint constraint, const lm_transform *offset);
/* There must be a constraint at `position`. */
void lm_constraints_remove(lm_index owner, uint32_t position);
/* Call it after changing a stack in play. The owner starts again from its own transform, even if
 * it then lies still. */
void lm_constraints_changed(lm_index owner);
/* Frees the object's stack, and cuts loose every constraint that targets it. */
void lm_constraints_destroy(lm_index index);

/* Carries out constraint `c` on its owner's matrix. With no `camera`, one that uses it is left
 * out. */
void lm_constraints_apply(lm_index c, lm_matrix *owner, const lm_matrix *camera);

/* Whether the constraint gives its owner the target's whole matrix, shear and all. */
static inline bool lm_constraint_copies_matrix(const lm_constraint *constraint)
{
    return constraint->type != LM_RELATIVE_OFFSET && constraint->channels == LM_ALL_CHANNELS;
}

#endif
