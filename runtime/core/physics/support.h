/* Makes the bodies of a heap rest firmly on each other, whatever their number and their masses. */
#ifndef LM_PHYSICS_SUPPORT_H
#define LM_PHYSICS_SUPPORT_H

#include "contacts.h"
#include "islands.h"

const char *lm_support_open(void);
/* Call it once the solver has had its passes over the island's contacts, which are listed from the
 * top down. It also adds to the bodies' `move` what takes them out of any overlap. */
void lm_support_solve(const lm_island *island, lm_contact *const *contacts, uint32_t count);

#endif
