/* Carries out one object's constraint stack.
 *
 * On the console a constraint's time goes mostly in cache misses. So whenever the order changes,
 * the common kinds are each given a shortcut that reads as little as it can. */
#ifndef LM_STACK_H
#define LM_STACK_H

#include "../world.h"

enum lm_shortcut {
    LM_SHORTCUT_NONE,
    LM_SHORTCUT_ORIGIN, /* the target's origin */
    LM_SHORTCUT_SHIFT,  /* that plus the reach, since the target never turns or grows */
    LM_SHORTCUT_POINT,  /* the reach, as a point in the target's space */
    LM_SHORTCUT_MATRIX, /* the target's whole matrix */
    LM_SHORTCUT_AXES,   /* the turn, in the target's space, since neither object warps */
    LM_SHORTCUT_RIGID   /* that and the point */
};

/* lm_world's matrices lie on cache lines, and so can be copied in double words. */
typedef struct {
    _Alignas(8) lm_matrix matrix;
} lm_aligned_matrix;

/* Carries out a stack in full, without Copy Camera, and chooses its shortcuts. The object must be
 * at its own transform, and all that it depends on settled. */
void lm_stack_settle(lm_index index);
/* Carries out any constraint. `camera` may be NULL, to leave Copy Camera out. */
void lm_stack_apply_one(lm_matrix *owner, lm_index constraint, const lm_matrix *camera);

static inline void lm_stack_turn(lm_matrix *restrict owner, const lm_matrix *restrict target,
                                 const lm_axes *restrict turn)
{
    owner->x = lm_matrix_vector(target, turn->x);
    owner->y = lm_matrix_vector(target, turn->y);
    owner->z = lm_matrix_vector(target, turn->z);
}

/* `first` is the head of the stack. `world` may be a copy, which can stay in registers. */
static inline void lm_stack_apply(const lm_world_state *world, lm_matrix *owner, lm_index first,
                                  const lm_matrix *camera)
{
    for (uint32_t c = first; c != LM_NO_INDEX;) {
        const lm_constraint *constraint = &world->constraints[c];
        uint32_t shortcut = constraint->shortcut, next = constraint->next;
        if (shortcut == LM_SHORTCUT_NONE) {
            lm_stack_apply_one(owner, (lm_index)c, camera);
        } else {
            const lm_matrix *target = &world->matrices[constraint->target];
            if (shortcut == LM_SHORTCUT_POINT)
                owner->origin = lm_matrix_point(target, world->reaches[c]);
            else if (shortcut == LM_SHORTCUT_MATRIX)
                *(lm_aligned_matrix *)owner = *(const lm_aligned_matrix *)target;
            else if (shortcut == LM_SHORTCUT_SHIFT)
                owner->origin = lm_add(target->origin, world->reaches[c]);
            else if (shortcut == LM_SHORTCUT_ORIGIN)
                owner->origin = target->origin;
            else {
                lm_stack_turn(owner, target, &world->turns[c]);
                if (shortcut == LM_SHORTCUT_RIGID)
                    owner->origin = lm_matrix_point(target, world->reaches[c]);
            }
        }
        c = next;
    }
}

#endif
