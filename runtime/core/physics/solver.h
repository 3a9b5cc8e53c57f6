/* Finds the impulses that keep bodies out of what they touch. A body whose inverse mass and inertia
 * are zero does not give way. */
#ifndef LM_PHYSICS_SOLVER_H
#define LM_PHYSICS_SOLVER_H

#include "contacts.h"

#define LM_SOLVER_BATCH 96

const char *lm_solver_open(void);
/* Improves the impulses of up to LM_SOLVER_BATCH contacts, which the bodies have been given
 * already, and the bodies' velocities and spins with them. Later contacts prevail. `alone` is the
 * only body that gives way, or NULL if there are several. */
void lm_solver_solve(lm_contact *const *contacts, uint32_t count, const lm_body *alone);
/* The same for a body alone, which is quicker if one face can hold it. */
void lm_solver_solve_one(lm_body *body, lm_contact *const *contacts, uint32_t count);
/* Once their moves are settled, makes the bodies of a contact rebound. */
void lm_solver_bounce(lm_contact *contact);

#endif
