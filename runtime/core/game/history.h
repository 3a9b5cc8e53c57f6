/* Records the bodies on the timeline, and takes the player to another time. */
#ifndef LM_HISTORY_H
#define LM_HISTORY_H

#include "../world/portal.h"

/* Call it after every step, and once before the first. */
void lm_history_record(void);
/* The player has gone into `entry`. If the pair has a time offset, this sets the clock and puts the
 * bodies back as they were then. The player, and what it carries, stay at the exit. */
void lm_history_travel(const lm_portal *entry);

#endif
