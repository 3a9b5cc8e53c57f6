/* Poses the objects of lm_world's order: keyframes first, then the parent, then each constraint. */
#ifndef LM_CONSTRAINT_SOLVER_H
#define LM_CONSTRAINT_SOLVER_H

#include "../world.h"

const char *lm_constraint_solver_open(void);
/* Poses the whole order from scratch, with no camera. Call it whenever the order is rebuilt. */
void lm_constraint_solver_compile(float frame);
/* Poses the objects that have any of the derived flags in `mask`. With no `camera`, constraints
 * that use it are left out. */
void lm_constraint_solver_run(uint16_t mask, float frame, const lm_matrix *camera);

#endif
