/* The order in which objects are posed: each after its parent and its constraints' targets. */
#ifndef LM_ORDER_H
#define LM_ORDER_H

#include "world.h"

const char *lm_order_open(void);
/* Rebuilds lm_world's order, free roots, lights and derived flags. `all` puts still objects into
 * the order too. False if objects depend on each other in a cycle. */
bool lm_order_update(bool all);
/* Whether `dependant` is `index`, or is posed from it however indirectly. */
bool lm_order_depends(lm_index dependant, lm_index index);

#endif
