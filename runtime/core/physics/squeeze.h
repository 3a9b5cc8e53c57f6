/* Presses, lifts and closing doors: moving scenery that leaves a body or the player no room. */
#ifndef LM_PHYSICS_SQUEEZE_H
#define LM_PHYSICS_SQUEEZE_H

const char *lm_squeeze_open(void);
/* Call it once scenery and portals have moved, and before the player and the bodies do. */
void lm_squeeze_step(void);

#endif
