/* Bodies whose Animated or Dynamic box is keyed. Each is scenery while it follows its keys, and is
 * then let go with their velocity. */
#ifndef LM_PHYSICS_RELEASE_H
#define LM_PHYSICS_RELEASE_H

const char *lm_release_open(void);
/* Call it once the clock has advanced, and before objects are posed. */
void lm_release_step(void);

#endif
