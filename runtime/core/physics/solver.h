/* Finds the impulses that keep bodies out of what they touch. */
#ifndef LM_PHYSICS_SOLVER_H
#define LM_PHYSICS_SOLVER_H

#include "contacts.h"

#define LM_SOLVER_BATCH 96

const char *lm_solver_open(void);
/* Changes the bodies' velocities and spins, and adds to their `move` what takes them out of any
 * overlap. There may be up to LM_SOLVER_BATCH contacts, and later ones prevail. */
void lm_solver_solve(lm_contact *const *contacts, uint32_t count);
/* Once their moves are settled, makes the bodies of the contacts just solved rebound. */
void lm_solver_bounce(void);

#endif
